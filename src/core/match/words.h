#pragma once

#include <string>
#include <string_view>

#include "core/base/function_ref.h"

// A value as words, and the features by which two such values are found to be alike.
namespace rinse::match {

// Folded, with one space between words and no punctuation. A model code stays one word, so
// "KX-TG93/B, O'Neil" is "kxtg93b oneil".
void to_words(std::string_view value, std::string& words);

template <typename Visit>
void for_each_word(std::string_view words, const Visit& visit) {
  for (size_t at = 0; at < words.size();) {
    const size_t end = std::min(words.find(' ', at), words.size());
    visit(words.substr(at, end - at));
    at = end + 1;
  }
}

// Whether a word numbers a thing rather than describes it: it has a digit, or is a Roman numeral.
bool is_number(std::string_view word);
// Whether it is intricate enough to identify the thing: "kx93b", but not "2001", "1080p" or "3rd".
bool is_model_code(std::string_view word);

// 1 for "sr" or "i", 2 for "jr" or "ii", and so on; 0 for a word that is no such suffix.
int generation_of(std::string_view word);

// The hash of a word's start, which its other forms share.
uint32_t stem_of(std::string_view word);

// The elements of an array as PostgreSQL or JSON writes it, or of a list with separators.
void for_each_item(std::string_view value, FunctionRef<void(std::string_view)> visit);

// The hash of each word and, if asked, of each of its trigrams, padded at both ends.
void for_each_feature(std::string_view words, bool trigrams, FunctionRef<void(uint32_t)> visit);

}  // namespace rinse::match
