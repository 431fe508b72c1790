#include "core/repair/variation.h"

#include <algorithm>
#include <array>

#include "core/base/ascii.h"
#include "core/format/format.h"
#include "core/parse/number.h"
#include "core/parse/plain.h"
#include "core/parse/quantity.h"
#include "core/similarity/abbreviation.h"
#include "core/similarity/edits.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::repair {
namespace {

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  parse::for_each_piece(text, " ,", [&](std::string_view word) { words.push_back(word); });
  return words;
}

// Takes off the words with which both texts start and end.
void trim_shared_words(std::string_view& a, std::string_view& b) {
  const auto start = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  const size_t front = a.substr(0, start).rfind(' ') + 1;
  a.remove_prefix(front);
  b.remove_prefix(front);
  const auto end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  const size_t back = a.size() - std::min(a.size(), a.find(' ', a.size() - end));
  a.remove_suffix(back);
  b.remove_suffix(back);
}

// Takes off the text up to the end of the next word that follows a number, and returns that word.
std::string_view take_unit(std::string_view& text) {
  const size_t start = text.find_first_of("0123456789");
  // The last letter of a code such as "form-7a" is no unit.
  const bool is_in_code = start > 1 && start < text.size() && text[start - 1] == '-' &&
                          ascii::is_letter(text[start - 2]);
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("0123456789., ", start)));
  const std::string_view word = text.substr(0, text.find_first_of(" ,;)0123456789"));
  text.remove_prefix(word.size());
  return is_in_code && word.size() == 1 ? std::string_view() : word;
}

// No list has all the units, but their symbols are too short to tell a slip from another one.
bool may_be_unit(std::string_view word) {
  if (word.empty() || word == "th" || word == "nd" || word == "rd") return false;
  constexpr std::array prefixes = {"micro", "milli", "kilo", "mega", "giga", "tera"};
  const std::string_view symbol = word.substr(0, word.find('/'));
  return (!ascii::is_letter(word[0]) ? !ascii::only(symbol) : utf8::length(symbol) <= 3) ||
         symbol.size() < word.size() || parse::find_unit(word) != nullptr ||
         std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const char* prefix) { return word.starts_with(prefix); });
}

bool are_two_units(std::string_view a, std::string_view b) {
  if (a == b || !may_be_unit(a) || !may_be_unit(b)) return false;
  const parse::Unit* ours = parse::find_unit(a);
  const parse::Unit* theirs = parse::find_unit(b);
  if (ours != nullptr && theirs != nullptr) return ours->symbol != theirs->symbol;
  if (!ascii::equal_ignoring_case(a, b)) return true;
  // Case alone tells milli from mega, and bits from bytes.
  const size_t at = std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin();
  return a.substr(at + 1) == b.substr(at + 1) && ascii::to_lower(a[at]) == (at == 0 ? 'm' : 'b');
}

bool is_capitals(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, ascii::is_upper);
}

// Of Chinese, Japanese or Korean, where one character says as much as a short word.
bool is_syllable(char32_t c) {
  return (c >= 0x3040 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3) ||
         (c >= 0x20000 && c <= 0x3FFFF);
}

bool differ_in_prefix(std::string_view a, std::string_view b) {
  constexpr auto prefixes = std::to_array<std::string_view>(
      {"",     "ab",    "ad",    "de",    "dis",   "en",    "ex",   "il",
       "im",   "in",    "ir",    "non",   "re",    "un",    "pre",  "pro",
       "hypo", "hyper", "inter", "intra", "macro", "micro", "endo", "exo"});
  return a != b && std::ranges::any_of(prefixes, [&](std::string_view prefix) {
           if (!a.starts_with(prefix)) return false;
           const std::string_view stem = a.substr(prefix.size());
           return stem.size() >= 4 && b.ends_with(stem) &&
                  std::ranges::count(prefixes, b.substr(0, b.size() - stem.size())) > 0;
         });
}

}  // namespace

std::string digits_of(std::string_view text) {
  std::string digits;
  std::copy_if(text.begin(), text.end(), std::back_inserter(digits), ascii::is_digit);
  return digits;
}

std::string shape_of(std::string_view text) { return format::of(text, format::Style::compact); }

bool differ_in_numbers(std::string_view a, std::string_view b) {
  const std::string first = digits_of(a);
  const std::string second = digits_of(b);
  if (first == second) return !first.empty() && parse::read_number(a) && parse::read_number(b);
  const size_t added =
      std::max(first.size(), second.size()) - std::min(first.size(), second.size());
  return shape_of(a) == shape_of(b) || similarity::levenshtein(first, second, added) > added;
}

std::string sorted_words(std::string_view folded) {
  std::vector<std::string_view> words = words_of(folded);
  std::sort(words.begin(), words.end());
  std::string key;
  for (const std::string_view word : words) key.append(word).push_back(' ');
  return key;
}

Fault rearrangement(std::string_view folded, std::string_view usual) {
  if (folded == usual) return Fault::letter_case;
  const auto without_marks = [](std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char c) { return c == ' ' || c == ','; });
    return letters;
  };
  return without_marks(folded) == without_marks(usual) ? Fault::spelling : Fault::word_order;
}

bool is_abbreviation(std::string_view a, std::string_view b) {
  constexpr size_t max_abbreviated_bytes = 100;
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() < 2 || a.size() + 2 > b.size() || b.size() > max_abbreviated_bytes ||
      ascii::to_lower(a[0]) != ascii::to_lower(b[0]) || digits_of(a) != digits_of(b)) {
    return false;
  }
  const std::vector<std::string_view> brief = words_of(a);
  const std::vector<std::string_view> full = words_of(b);
  const auto is_cut = [](std::string_view part, std::string_view whole) {
    return part == whole || part.ends_with('.') ||
           (part.size() <= 4 && part.size() + 2 <= whole.size());
  };
  const bool is_acronym = brief.size() == 1 && std::none_of(a.begin(), a.end(), ascii::is_lower);
  return (is_acronym || std::equal(brief.begin(), brief.end(), full.begin(), full.end(), is_cut)) &&
         similarity::abbreviation(a, b) >= 0.8;
}

bool is_misspelling(std::string_view a, std::string_view b) {
  if (std::max(a.size(), b.size()) > std::min(a.size(), b.size()) + 2) return false;
  trim_shared_words(a, b);
  const size_t bound = std::max<size_t>(1, (std::max(utf8::length(a), utf8::length(b)) + 1) / 3);
  return similarity::osa(a, b, bound) <= bound;
}

bool differ_in_unit(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (are_two_units(take_unit(a), take_unit(b))) return true;
  }
  return false;
}

bool differ_in_label(std::string_view a, std::string_view b) {
  const auto last_word = [](std::string_view text) { return text.substr(text.rfind(' ') + 1); };
  const auto is_label = [](std::string_view word) {
    return word.size() == 1 || word.find_first_not_of("IVX") == std::string_view::npos;
  };
  const auto is_signed = [](std::string_view text) {
    return text.ends_with('+') || text.ends_with('-') || text.ends_with('#');
  };
  if (is_signed(a) || is_signed(b)) return true;
  if (last_word(a) != last_word(b) && is_label(last_word(a)) && is_label(last_word(b))) return true;
  // Inside a text, a small letter is more often a word.
  trim_shared_words(a, b);
  return is_capitals(a) && is_capitals(b) && is_label(a) && is_label(b);
}

bool may_contrast(std::string_view a, std::string_view b) {
  trim_shared_words(a, b);
  if (is_capitals(a) && is_capitals(b) && std::max(a.size(), b.size()) <= 3) return true;

  const std::u32string ours = utf8::decode(a);
  const std::u32string theirs = utf8::decode(b);
  const auto [left, right] = std::ranges::mismatch(ours, theirs);
  return (left != ours.end() && is_syllable(*left)) ||
         (right != theirs.end() && is_syllable(*right)) ||
         differ_in_prefix(text::fold(a), text::fold(b));
}

bool has_direction(std::string_view folded) {
  const std::vector<std::string_view> words = words_of(folded);
  return words.size() > 2 && std::any_of(words.begin() + 1, words.end() - 1, [](auto word) {
           return word == "to" || word == "vs" || word == "v" ||
                  (word != "&" && std::ranges::none_of(word, ascii::is_letter) &&
                   digits_of(word).empty() && utf8::length(word) <= 2);
         });
}

std::optional<Fault> variation(std::string_view value, std::string_view usual) {
  if (value.size() > max_compared_bytes || usual.size() > max_compared_bytes) return std::nullopt;
  if (differ_in_unit(value, usual)) return std::nullopt;
  const std::string ours = text::fold(value);
  const std::string theirs = text::fold(usual);
  if (ours == theirs) return Fault::letter_case;
  if (differ_in_numbers(ours, theirs)) return std::nullopt;
  if (sorted_words(ours) == sorted_words(theirs)) return rearrangement(ours, theirs);
  if (differ_in_label(value, usual)) return std::nullopt;
  if (is_abbreviation(value, usual)) return Fault::abbreviation;
  return is_misspelling(ours, theirs) ? std::optional(Fault::spelling) : std::nullopt;
}

}  // namespace rinse::repair
