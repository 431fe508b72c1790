#pragma once

#include <cstdint>

#include "core/parse/phrase.h"

// The half of the address parser that reads what comes before the state and the ZIP code.
namespace rinse::parse::address_line {

enum Part : uint8_t { unknown, number, street, unit, po_box, city, state, zip, other, nation };

// Gives a part to each word before `end`. A city is likelier when a state or a ZIP code follows.
void mark(Phrase& words, int end, bool expect_city);

// Whether the word is what a unit, a box or a road is known by: 12, 4B, C, #7.
bool is_identifier(const Word& word);

}  // namespace rinse::parse::address_line
