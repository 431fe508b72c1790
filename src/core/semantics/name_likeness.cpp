#include "core/semantics/name_likeness.h"

#include <algorithm>
#include <map>

#include "core/base/ascii.h"
#include "core/parse/lexicon.h"
#include "core/semantics/names.h"

namespace rinse::semantics {
namespace {

using NameWords = std::vector<std::string>;
// Each has its synonyms. One without any is that of the names that have no other.
using ContrastSides = std::vector<NameWords>;

const std::map<std::string_view, ContrastSides>& contrasts() {
  static const auto all = [] {
    std::map<std::string_view, ContrastSides> lines;
    for_each_name_entry([&](std::string_view label, std::string_view side) {
      if (label.starts_with("contrast ")) lines[label].push_back(split_words(side));
    });
    return lines;
  }();
  return all;
}

bool has_any_word(const NameWords& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::find_first_of(words, wanted) != words.end();
}

// Whether `whole` is `rest` with the word before or after it, as minprice is.
bool is_run_together(std::string_view whole, std::string_view word, std::string_view& rest) {
  rest = whole;
  return (parse::take_prefix(rest, word) || parse::take_suffix(rest, word)) && rest.size() > 2;
}

bool take_other_sides(const ContrastSides& sides, const NameWords& a, const NameWords& b) {
  const auto sides_in = [&](const NameWords& words) {
    uint32_t found = 0;
    for (size_t i = 0; i < sides.size(); ++i) {
      if (std::ranges::find_first_of(words, sides[i]) != words.end()) found |= 1U << i;
    }
    return found == 0 && sides.back().empty() ? 1U << (sides.size() - 1) : found;
  };
  if (sides_in(a) != 0 && sides_in(b) != 0 && (sides_in(a) & sides_in(b)) == 0) return true;
  if (a.size() != 1 || b.size() != 1) return false;
  for (const NameWords& side : sides) {
    std::string_view rest;
    const auto starts_or_ends = [&](const std::string& word) {
      return is_run_together(a[0], word, rest);
    };
    if (std::ranges::none_of(side, starts_or_ends)) continue;
    for (const NameWords& other : sides) {
      for (const std::string& word : other) {
        std::string_view other_rest;
        if (&other != &side && is_run_together(b[0], word, other_rest) && rest == other_rest)
          return true;
      }
    }
  }
  return false;
}

// Whether one has a word of the other behind a prefix such as un.
bool is_denial_of(const NameWords& denial, const NameWords& plain) {
  const std::string whole = run_together(denial);
  const std::string other = run_together(plain);
  for (const std::string_view prefix : {"un", "in", "im", "ir", "il", "non", "not", "dis", "de"}) {
    for (size_t at = whole.find(prefix); at != whole.npos; at = whole.find(prefix, at + 1)) {
      // "isinactive"
      if (denial.size() == 1 && at + prefix.size() + 3 < whole.size() &&
          std::string(whole).erase(at, prefix.size()) == other)
        return true;
    }
    for (std::string_view word : denial) {
      if (std::ranges::count(plain, word) > 0 || !parse::take_prefix(word, prefix)) continue;
      const auto is_denied = [&](const std::string& one) {
        return word_likeness(word, one) >= 0.8;
      };
      if (word.size() > 3 && std::ranges::any_of(plain, is_denied)) return true;
    }
  }
  return denial.size() > 1 && denial[0] == "no" && whole == "no" + other;
}

// As score_2023 and score_2024 do. The numbers of col1 and col2 only count columns.
bool differ_in_numbers(NameWords a, NameWords b) {
  if (a == b) return false;
  const auto is_number = [](const std::string& word) { return ascii::is_digit(word[0]); };
  if (std::erase_if(a, is_number) == 0 || std::erase_if(b, is_number) == 0) return false;
  if (a != b || run_together(a).size() < 3) return false;
  bool is_filler = false;
  for_each_name_entry([&](std::string_view label, std::string_view word) {
    is_filler |= label == "filler" && word != "line" && a.size() == 1 && word == a[0];
  });
  return !is_filler;
}

}  // namespace

ComparableName::ComparableName(std::string_view name) : whole_(std::make_shared<Name>(name)) {
  Name rest = *whole_;
  if (rest.words.size() > 1) unit_ = parse::find_unit(rest.written.back());
  if (unit_ != nullptr) {
    rest.words.pop_back();
    rest.written.pop_back();
  }
  without_unit_ = std::make_shared<Name>(std::move(rest));
}

double ComparableName::likeness(const ComparableName& other) const {
  return semantics::likeness(*whole_, *other.whole_);
}

double ComparableName::likeness_but_for_units(const ComparableName& other) const {
  return semantics::likeness(*without_unit_, *other.without_unit_);
}

std::string ComparableName::unit_or_currency() const {
  if (unit_ != nullptr) return std::string(unit_->symbol);
  const NameWords& words = whole_->written;
  if (words.size() < 2) return {};
  for (const std::string& word : {words.back(), words.front()}) {
    if (word.size() != 3) continue;
    const std::string sum = "1 " + word;
    const auto number = parse::read_number(sum);
    if (number && number->currency) return parse::currency_in(sum);
  }
  return {};
}

bool ComparableName::contrasts_with(const ComparableName& other) const {
  const NameWords& a = whole_->written;
  const NameWords& b = other.whole_->written;
  if (run_together(a) == run_together(b)) return false;
  return is_denial_of(a, b) || is_denial_of(b, a) || differ_in_numbers(a, b) ||
         std::ranges::any_of(contrasts(),
                             [&](const auto& line) { return take_other_sides(line.second, a, b); });
}

bool ComparableName::is_of_second_family_name() const {
  return (whole_->has("family") ||
          has_any_word(whole_->written, {"cognom", "apelido", "sobrenome"})) &&
         has_any_word(whole_->written, {"2", "second", "segundo", "segon", "materno", "maternal"});
}

bool ComparableName::is_of_name_particle() const {
  return has_any_word(whole_->written,
                      {"tussenvoegsel", "tussenv", "voorvoegsel", "infix", "particle"}) ||
         (whole_->has("family") && whole_->has("prefix"));
}

}  // namespace rinse::semantics
