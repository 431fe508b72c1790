#pragma once

#include <cstdint>

#include "core/parse/name_words.h"
#include "core/parse/phrase.h"

// The first step of the name parser, and what it shares with the second.
namespace rinse::parse::name_part {

enum Part : uint8_t { unknown, title, given, middle, family, suffix };

// Always leaves a word for the name itself.
void mark_titles_and_suffixes(Phrase& phrase);

// How much likelier the word is to be a given name than a family name, in doublings.
inline int givenness(const Word& word) {
  return name_word::as_given(word.traits) - name_word::as_family(word.traits);
}

inline bool joins(const Word& word) { return word.text == "&" || word.key == "and"_key; }

}  // namespace rinse::parse::name_part
