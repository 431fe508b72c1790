#include "core/match/wording.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/errors/typing.h"
#include "core/match/words.h"
#include "core/parse/name_words.h"
#include "core/similarity/abbreviation.h"
#include "core/similarity/edits.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

using WordSet = std::vector<std::string_view>;

// The words of `a` that `b` lacks, sorted.
WordSet words_only_in(std::string_view a, std::string_view b) {
  const auto sorted = [](std::string_view text) {
    WordSet words;
    for_each_word(text, [&](std::string_view word) { words.push_back(word); });
    std::ranges::sort(words);
    return words;
  };
  WordSet only;
  std::ranges::set_difference(sorted(a), sorted(b), std::back_inserter(only));
  return only;
}

template <typename Test>
std::string without(std::string_view text, const Test& test) {
  std::string kept(text);
  std::erase_if(kept, test);
  return kept;
}

std::string run_together(std::string_view words) {
  return without(words, [](char c) { return c == ' '; });
}

bool may_be_two_names(std::string_view a, std::string_view b,
                      FunctionRef<bool(std::string_view)> is_known) {
  if (a == b) return false;
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() == 1) return a[0] != b[0];
  if (parse::share_formal_name(a, b)) return false;
  if (is_known(a) && is_known(b)) return true;
  if (b.starts_with(a))
    return b.size() == a.size() + 1 && errors::is_vowel(b.back()) && !is_known(b);
  if (similarity::osa(a, b, 1) > 1) return true;
  // No list has all names, and many rhyme or differ in one letter.
  if (b.ends_with(a.substr(a.size() < b.size() ? 0 : 1))) return true;
  const auto [x, y] = std::ranges::mismatch(a, b);
  if (a.size() != b.size() || !std::equal(x + 1, a.end(), y + 1)) return false;
  return (errors::is_vowel(*x) && errors::is_vowel(*y)) || (!is_known(a) && !is_known(b));
}

bool may_stand_for(std::string_view a, std::string_view b, AreBothWords are_both_words) {
  constexpr size_t longest_code = 3;
  if (a.size() > b.size()) std::swap(a, b);
  if (is_number(a) || is_number(b) || b.size() <= longest_code) return false;
  // A prefix makes another word, as in "female" and "unsalted".
  if (b.size() > a.size() + 1 && b.ends_with(a) && a[0] != b[0]) return false;
  return similarity::is_contraction(a, b) || (may_be_slip_in_word(a, b) && !are_both_words(a, b));
}

bool is_sign(char32_t before, char32_t c, char32_t after) {
  const bool starts_number = ascii::is_digit(after) && !unicode::is_letter(before);
  const bool ends_word = unicode::is_word_part(before) && !unicode::is_word_part(after);
  switch (c) {
    case '.':
    case '/': return starts_number;
    case '-': return before == ' ' ? starts_number : ends_word && after == ' ';
    case '#':
    case '*': return ends_word;
    case '+':
    case '<':
    case '>':
    case '%':
    case U'±': return true;
    default: return unicode::in_categories(c, U_GC_SC_MASK);
  }
}

}  // namespace

bool may_be_slip_in_word(std::string_view a, std::string_view b) {
  const std::string_view longer = a.size() < b.size() ? b : a;
  const size_t letters = utf8::length(longer);
  const size_t most_edits = 1 + letters / 6;
  return a == b || (letters >= 4 && longer.size() < 3 * letters &&
                    similarity::osa(a, b, most_edits) <= most_edits);
}

bool may_be_two_given_names(std::string_view a, std::string_view b,
                            FunctionRef<bool(std::string_view)> is_known) {
  constexpr size_t most_names = 8;
  const WordSet ours = words_only_in(a, b);
  const WordSet theirs = words_only_in(b, a);
  if (ours.size() + theirs.size() > most_names) return true;
  // A space that is lost or added makes one word of two.
  if (ours.size() != theirs.size() && similarity::osa(a, b, 1) <= 1) return false;
  const auto has_a_name_of_its_own = [&](const WordSet& names, const WordSet& others) {
    return std::ranges::any_of(names, [&](std::string_view name) {
      return std::ranges::all_of(
          others, [&](std::string_view other) { return may_be_two_names(name, other, is_known); });
    });
  };
  return has_a_name_of_its_own(ours, theirs) && has_a_name_of_its_own(theirs, ours);
}

bool differ_in_generation(std::string_view a, std::string_view b) {
  const auto generation = [](std::string_view name) {
    const size_t space = name.rfind(' ');
    // The first of his name need not say so.
    return space == std::string_view::npos ? 1 : std::max(generation_of(name.substr(space + 1)), 1);
  };
  return generation(a) != generation(b);
}

bool have_other_characters(std::string_view a, std::string_view b) {
  const auto characters = [](std::string_view name) {
    std::u32string kept = utf8::decode(name);
    std::erase_if(kept, [](char32_t c) { return !errors::is_syllable(c); });
    std::ranges::sort(kept);
    return kept;
  };
  const std::u32string ours = characters(a);
  const std::u32string theirs = characters(b);
  return !ours.empty() && !theirs.empty() && ours != theirs;
}

bool have_other_words(std::string_view a, std::string_view b, AreBothWords are_both_words) {
  constexpr size_t most_words = 64;
  const WordSet ours = words_only_in(a, b);
  const WordSet theirs = words_only_in(b, a);
  if (ours.empty() || theirs.empty()) return false;
  if (ours.size() + theirs.size() > most_words) return true;
  if (run_together(a) == run_together(b)) return false;
  const auto has_a_word_of_its_own = [&](const WordSet& words, const WordSet& others) {
    return std::ranges::any_of(words, [&](std::string_view word) {
      return std::ranges::none_of(others, [&](std::string_view other) {
        return may_stand_for(word, other, are_both_words);
      });
    });
  };
  return has_a_word_of_its_own(ours, theirs) && has_a_word_of_its_own(theirs, ours);
}

bool have_other_labels(std::string_view a, std::string_view b) {
  const auto is_label = [](std::string_view word) { return word.size() == 1 || is_number(word); };
  return std::ranges::any_of(words_only_in(a, b), is_label) &&
         std::ranges::any_of(words_only_in(b, a), is_label) && run_together(a) != run_together(b);
}

std::string digits_and_signs(std::string_view text) {
  std::string kept;
  char32_t before = ' ';
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    char32_t c = utf8::next(text, at);
    // Either may be the decimal mark.
    if (c == ',') c = '.';
    if (c == U'−') c = '-';
    size_t beyond = at;
    const char32_t after = at < text.size() ? utf8::next(text, beyond) : ' ';
    if (ascii::is_digit(c) || is_sign(before, c, after)) utf8::append(kept, c);
    before = c;
  }
  return kept;
}

bool have_other_signs(std::string_view a, std::string_view b) {
  const auto is_no_digit = [](char c) { return !ascii::is_digit(c); };
  return a != b && without(a, is_no_digit) == without(b, is_no_digit);
}

bool differ_only_in_digits(std::string_view a, std::string_view b) {
  return a != b && without(a, ascii::is_digit) == without(b, ascii::is_digit);
}

}  // namespace rinse::match
