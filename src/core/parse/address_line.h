#pragma once

#include <cstdint>

#include "core/parse/address_words.h"
#include "core/parse/phrase.h"

// The half of the address parser that reads what comes before the state and the ZIP code.
namespace rinse::parse::address_line {

// `nation` is also for the labels that are dropped, such as "Nr." and "CEP".
enum Part : uint8_t { unknown, number, street, unit, po_box, city, state, zip, other, nation };

// Gives a part to each word before `end`. A city is likelier when a state or a ZIP code follows.
void mark(Phrase& words, int end, bool expect_city);

// The first step of that.
void mark_units_and_boxes(Phrase& words, int end);

// Whether the word is what a unit, a box or a road is known by: 12, 4B, C, #7.
inline bool is_identifier(const Word& word) {
  return word.digits > 0 || word.letters == 1 || (word.letters == 2 && word.text[1] == '-');
}

inline bool is_ordinal(const Word& word) {
  return word.digits == 0 ? word.is(address_word::ordinal) : word.is_ordinal();
}

inline bool is_saint(const Word& word) { return word.key == "st"_key || word.key == "ste"_key; }

// The words before `end`, as each step sees them.
class Line {
 protected:
  Line(Phrase& words, int end) : words_(words), end_(end) {}

  bool is_free(int at) const { return at < end_ && words_[at].part == unknown; }
  // Whether the word at `at` carries on from the one before it.
  bool follows(int at) const { return is_free(at) && !words_[at - 1].comma; }
  // "Route" or "County Road", as against the last word of "Mill Road".
  bool is_bare_route(int at) const;

  Phrase& words_;
  int end_;
};

}  // namespace rinse::parse::address_line
