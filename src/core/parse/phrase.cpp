#include "core/parse/phrase.h"

#include <algorithm>

#include "core/text/tidy.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

bool is_comma(char c) { return c == ',' || c == ';'; }

// Whether a space is missing after the full stop at `at`: "Apt.35" and "J.Smith", but not "Ph.D."
bool stop_ends_word(std::string_view value, size_t at) {
  const std::string_view after = value.substr(at + 1, 4);
  const auto is_letter = [](char c) { return ascii::is_letter(c) || (c & 0x80) != 0; };
  if (at == 0 || after.empty() || !is_letter(value[at - 1])) return false;
  if (ascii::is_digit(after[0])) return true;
  return after.size() == 4 && std::all_of(after.begin(), after.end(), is_letter);
}

// "PA16501" at the end of a value.
bool is_state_with_zip(std::string_view rest) {
  return (rest.size() == 7 || (rest.size() == 12 && rest[7] == '-')) && ascii::is_letter(rest[0]) &&
         ascii::is_letter(rest[1]) && std::all_of(&rest[2], &rest[2] + 5, ascii::is_digit);
}

size_t end_of_word(std::string_view value, size_t start) {
  for (size_t at = start + 1; at < value.size(); ++at) {
    const char c = value[at];
    if (c > ';') continue;
    if (at == start + 2 && is_state_with_zip(value.substr(start))) return at;
    if (c == ' ' || c == '#' || is_comma(c)) return at;
    if (c == '.' && stop_ends_word(value, at)) return at + 1;
  }
  return value.size();
}

uint8_t capped(size_t count) { return static_cast<uint8_t>(std::min<size_t>(count, 255)); }

}  // namespace

bool Word::is_ordinal() const {
  if (digits == 0 || letters != 2 || !ascii::is_digit(text[0])) return false;
  const WordKey ending = key_of(text.substr(digits));
  return ending == "st"_key || ending == "nd"_key || ending == "rd"_key || ending == "th"_key;
}

Word word_of(std::string_view text, const WordTraits& traits) {
  WordKey key = 0;
  size_t letters = 0;
  size_t capitals = 0;
  size_t digits = 0;
  bool is_ascii = true;
  // No listed word is this long, and the rest could take seconds.
  const std::string_view start = text.substr(0, Phrase::max_bytes);
  for (size_t at = 0; at < start.size();) {
    const char32_t c = utf8::next(start, at);
    is_ascii &= c < 0x80;
    if (unicode::is_letter(c)) {
      ++letters;
      capitals += unicode::is_upper(c) ? 1 : 0;
      key = extend_key(key, c | 0x20);
    } else if (unicode::is_digit(c)) {
      ++digits;
      key = extend_key(key, c);
    }
  }
  if (!is_ascii) key = key_of(start);
  return {text, key, traits.find(key), 0, capped(letters), capped(capitals), capped(digits), false};
}

Phrase::Phrase(std::string_view value, const WordTraits& traits) {
  // Padding does not count against the limit.
  if (!text::is_tidy_ascii(value)) {
    std::string lines(value);
    std::replace(lines.begin(), lines.end(), '\n', ',');
    tidied_ = text::tidy(lines);
    value = tidied_;
  }
  too_long_ = value.size() > max_bytes;
  if (!too_long_) split(value, traits);
  if (too_long_) size_ = 0;
}

void Phrase::split(std::string_view value, const WordTraits& traits) {
  for (size_t at = 0; at < value.size();) {
    if (value[at] == ' ' || is_comma(value[at])) {
      if (value[at++] != ' ' && size_ > 0) words_[size_ - 1].comma = true;
      continue;
    }
    const std::string_view text = value.substr(at, end_of_word(value, at) - at);
    at += text.size();
    if (text == "-" || text == "–" || text == "—" || text == "|") {
      const bool in_range = size_ > 0 && words_[size_ - 1].is_number() && at + 1 < value.size() &&
                            ascii::is_digit(value[at + 1]);
      if (!in_range) {
        if (size_ > 0) words_[size_ - 1].comma = true;
        continue;
      }
    }
    if (text == ".") continue;
    too_long_ = size_ == max_words;
    if (too_long_) return;
    words_[size_++] = word_of(text, traits);
  }
}

bool Phrase::has_comma_within(int begin, int end) const {
  for (int i = begin; i + 1 < end; ++i) {
    if (words_[i].comma) return true;
  }
  return false;
}

void Phrase::gather(std::initializer_list<std::string*> parts_from_one) const {
  for (int begin = 0, end = 0; begin < size_; begin = end) {
    const uint8_t part = words_[begin].part;
    while (end < size_ && words_[end].part == part) ++end;
    if (part == 0 || part > parts_from_one.size()) continue;
    std::string& gathered = *parts_from_one.begin()[part - 1];
    if (!gathered.empty()) gathered += ' ';
    gathered += text(begin, end);
  }
}

}  // namespace rinse::parse
