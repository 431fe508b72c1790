#pragma once

#include <string>
#include <string_view>

// Keys under which names that sound alike are equal. They read the Latin letters of a text,
// without case or accents; a text that has none gets the empty key.
namespace rinse::similarity {

// By the rules of the US National Archives.
std::string soundex(std::string_view text);

// The New York State Identification and Intelligence System's code, at its full length.
std::string nysiis(std::string_view text);

// Postel's Kölner Phonetik, for German.
std::string cologne(std::string_view text);

// Lawrence Philips's two codes, at their full length. "0" is the sound "th", and "X" is "sh".
std::string metaphone(std::string_view text);

struct DoubleMetaphone {
  std::string primary;
  std::string alternate;
};
DoubleMetaphone double_metaphone(std::string_view text);

}  // namespace rinse::similarity
