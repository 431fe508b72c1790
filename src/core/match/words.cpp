#include "core/match/words.h"

#include <algorithm>
#include <array>

#include "core/column/hash.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

bool has_digit(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) { return ascii::is_digit(c); });
}

size_t leading_digits_of(std::string_view text) {
  return std::ranges::find_if_not(text, [](char c) { return ascii::is_digit(c); }) - text.begin();
}

constexpr bool parts_items(char c) {
  return c == ',' || c == ';' || c == '|' || c == '{' || c == '}' || c == '[' || c == ']';
}

void append_words(std::string_view chunk, std::string& words) {
  if (std::ranges::all_of(chunk, [](char c) { return ascii::is_alphanumeric(c); })) {
    if (!words.empty() && !chunk.empty()) words += ' ';
    words += chunk;
    return;
  }
  // A number and a word, as in 64-bit or 03-Overture, are no code.
  const size_t dash = leading_digits_of(chunk);
  const bool is_numbered_word =
      chunk.size() > dash + 1 && chunk[dash] == '-' && !has_digit(chunk.substr(dash));
  const bool is_one_code = has_digit(chunk) && !is_numbered_word;
  bool parted = true;
  for (size_t at = 0; at < chunk.size();) {
    const char32_t c = utf8::next(chunk, at);
    if (unicode::is_letter(c) || unicode::is_digit(c) || unicode::is_mark(c)) {
      if (parted && !words.empty()) words += ' ';
      parted = false;
      utf8::append(words, c);
    } else {
      // A slash separates items, unless only a short suffix follows it.
      const bool inside_code = c == '-' || c == '.' || (c == '/' && chunk.size() - at <= 2);
      const bool joins = c == '\'' || c == U'’' || (is_one_code && inside_code);
      parted = parted || !joins;
    }
  }
}

}  // namespace

void to_words(std::string_view value, std::string& words) {
  thread_local std::string folded;
  text::fold(value, folded);
  words.clear();
  for_each_word(folded, [&](std::string_view chunk) { append_words(chunk, words); });
}

bool is_model_code(std::string_view word) {
  const size_t leading_digits = leading_digits_of(word);
  const std::string_view rest = word.substr(leading_digits);
  // A number with a unit has no digit after its letters.
  return has_digit(rest) ? word.size() >= 4 : leading_digits >= 5;
}

bool is_number(std::string_view word) {
  constexpr std::array<std::string_view, 13> numerals = {
      "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii"};
  return has_digit(word) ||
         (word.size() <= 4 && std::find(numerals.begin(), numerals.end(), word) != numerals.end());
}

int generation_of(std::string_view word) {
  constexpr std::pair<std::string_view, int> suffixes[] = {
      {"i", 1},  {"sr", 1},  {"snr", 1}, {"senior", 1}, {"jr", 2}, {"jnr", 2}, {"junior", 2},
      {"ii", 2}, {"2nd", 2}, {"iii", 3}, {"3rd", 3},    {"iv", 4}, {"4th", 4}};
  for (const auto& [suffix, generation] : suffixes) {
    if (word == suffix) return generation;
  }
  return 0;
}

uint32_t stem_of(std::string_view word) {
  constexpr size_t letters = 5;
  constexpr size_t of_code = 6;
  return static_cast<uint32_t>(hash(utf8::prefix(word, has_digit(word) ? of_code : letters)));
}

void for_each_item(std::string_view value, FunctionRef<void(std::string_view)> visit) {
  bool quoted = false;
  for (size_t at = 0, first = 0; at <= value.size(); ++at) {
    if (at + 1 < value.size() && value[at] == '\\') {
      ++at;
    } else if (at < value.size() && value[at] == '"') {
      quoted = !quoted;
    } else if (at == value.size() || (!quoted && parts_items(value[at]))) {
      if (at > first) visit(value.substr(first, at - first));
      first = at + 1;
    }
  }
}

void for_each_feature(std::string_view words, bool trigrams, FunctionRef<void(uint32_t)> visit) {
  for_each_word(words, [&](std::string_view word) {
    visit(static_cast<uint32_t>(hash(word)));
    if (!trigrams) return;
    // Three characters of 21 bits each; the padding is zero.
    uint64_t window = 0;
    const auto shift_in = [&](char32_t c) { window = (window << 21 | c) & (UINT64_MAX >> 1); };
    const auto emit = [&] { visit((window ^ window >> 29) * 0x9E3779B97F4A7C15 >> 32); };
    size_t at = 0;
    shift_in(utf8::next(word, at));
    while (at < word.size()) {
      shift_in(utf8::next(word, at));
      emit();
    }
    shift_in(0);
    emit();
  });
}

}  // namespace rinse::match
