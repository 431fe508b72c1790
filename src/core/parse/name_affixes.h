#pragma once

#include <cstdint>

#include "core/parse/name_words.h"
#include "core/parse/phrase.h"

// The first step of the name parser, and what it shares with the second.
namespace rinse::parse::name_part {

enum Part : uint8_t { unknown, title, given, middle, family, suffix, birth_name };

// Always leaves a word for the name itself.
void mark_titles_and_suffixes(Phrase& phrase);

// How much likelier the word is to be a given name than a family name, in doublings.
inline int givenness(const Word& word) {
  return name_word::as_given(word.traits) - name_word::as_family(word.traits);
}

inline bool joins(const Word& word) {
  // "Or" is a given name too.
  return word.text == "&" ||
         (word.is(name_word::conjunction) && (word.capitals != 1 || word.key == "and"_key));
}

// The "y" of "Juan y María", but also of "Ortega y Gasset".
inline bool may_join(const Word& word) {
  return joins(word) ||
         (word.is(name_word::conjunction_or_particle) && word.capitals == 0 && !word.has_period());
}

}  // namespace rinse::parse::name_part
