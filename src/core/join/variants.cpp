#include "core/join/variants.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/join/by_characters.h"
#include "core/similarity/edits.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::join {
namespace {

bool has_letter(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    if (unicode::is_letter(utf8::next(text, at))) return true;
  }
  return false;
}

// The runs of digits, each after a space or, where one starts the word, its minus sign.
std::string numbers_in(std::string_view text) {
  std::string numbers;
  bool in_number = false;
  for (size_t at = 0; at < text.size();) {
    const bool after_minus = at == 1 ? text[0] == '-' : text.substr(0, at).ends_with(" -");
    const char32_t c = utf8::next(text, at);
    const bool digit = unicode::is_digit(c);
    if (digit && !in_number) numbers += after_minus ? '-' : ' ';
    if (digit) utf8::append(numbers, c);
    in_number = digit;
  }
  return numbers;
}

std::string letters_and_digits(std::string_view text) {
  std::string kept;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = utf8::next(text, at);
    if (unicode::is_letter(c) || unicode::is_digit(c)) utf8::append(kept, c);
  }
  return kept;
}

// Leaves out the words that both texts start or end with, and punctuation.
bool differing_words_are_near(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.starts_with(a) && b.substr(a.size()).starts_with(' '))
    return !has_letter(b.substr(a.size()));
  const size_t same_start = std::ranges::mismatch(a, b).in1 - a.begin();
  const size_t start = a.substr(0, same_start).rfind(' ') + 1;
  a.remove_prefix(start);
  b.remove_prefix(start);
  const size_t same_end =
      std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  const size_t end = a.size() - std::min(a.find(' ', a.size() - same_end), a.size());
  const std::string ours = letters_and_digits(a.substr(0, a.size() - end));
  const std::string theirs = letters_and_digits(b.substr(0, b.size() - end));
  const size_t shorter = std::min(utf8::length(ours), utf8::length(theirs));
  const size_t edits = shorter < 2 ? 0 : shorter < 6 ? 1 : 2;
  return similarity::osa(ours, theirs, edits) <= edits;
}

// By form, the form that leads its group. The forms are numbered from the commonest spelling down.
Vector<Code> leaders_of(const Dictionary& forms, Vector<std::string_view> spellings,
                        const VariantRule& rule) {
  const Condition condition{.edits = rule.edits};
  const Texts texts(std::move(spellings), condition);
  const std::unique_ptr<Finder> finder = find_by_characters(texts, texts, condition);
  Vector<Id> ids(forms.size());
  for (Id id = 0; id < texts.size(); ++id) ids[texts.origin(id)] = id;

  Vector<Code> leaders(forms.size(), null_code);
  Vector<double> merits(forms.size(), -HUGE_VAL);
  Search search(texts, std::nullopt);
  for (Code form = 0; form < forms.size(); ++form, check_interrupts()) {
    if (form % 256 == 0) report_progress("comparing values", form, forms.size());
    if (leaders[form] != null_code) continue;
    leaders[form] = form;
    if (!has_letter(forms.value(form))) continue;
    search.forget_matches();
    search.start(ids[form], condition.least_merit(), texts.size(), ids[form]);
    finder->find(search);
    const std::string numbers = numbers_in(forms.value(form));
    const double max_count = std::ceil(rule.max_ratio * static_cast<double>(forms.count(form)));
    for (const Match& match : search.matches()) {
      const size_t other = texts.origin(match.other);
      if (other > form && match.merit > merits[other] &&
          static_cast<double>(forms.count(other)) <= max_count &&
          numbers_in(forms.value(other)) == numbers &&
          (!rule.by_differing_words ||
           differing_words_are_near(forms.value(form), forms.value(other)))) {
        leaders[other] = form;
        merits[other] = match.merit;
      }
    }
  }
  return leaders;
}

}  // namespace

Vector<Code> usual_spellings(const Dictionary& values, const VariantRule& rule) {
  // A form is a folded text, counted over all its spellings.
  Dictionary forms;
  Vector<Code> form_of(values.size());
  Vector<Code> commonest;
  Vector<std::string_view> spellings;
  std::string folded;
  for (const Code code : values.codes_by_count()) {
    text::fold(values.value(code), folded);
    form_of[code] = forms.add(folded, values.count(code));
    if (form_of[code] == commonest.size()) {
      commonest.push_back(code);
      spellings.push_back(values.value(code));
    }
    check_interrupts();
  }
  const Vector<Code> leaders = leaders_of(forms, std::move(spellings), rule);
  Vector<Code> usual(values.size());
  for (Code code = 0; code < values.size(); ++code) usual[code] = commonest[leaders[form_of[code]]];
  return usual;
}

}  // namespace rinse::join
