#pragma once

#include <string>

#include "core/parse/number.h"

namespace rinse::parse {

// An amount x of it is (x + zero) * size in the base unit of its dimension. Both are exact
// decimals.
struct Unit {
  std::string_view symbol;
  std::string_view dimension;
  std::string_view size;
  std::string_view zero;
};

// By any of its spellings, singular or plural; null for an unknown one.
const Unit* find_unit(std::string_view name);

// The currency of an amount that read_number has accepted: a code if it has one, in capitals.
std::string currency_in(std::string_view text);

struct Quantity {
  Number amount;
  // A known unit's symbol; a currency or another unit as written; empty for a bare number.
  std::string unit;
};

// "12.0 oz.", "$5", or several units of one kind, "5 ft 11 in", which come in the last of them.
Reading<Quantity> read_quantity(std::string_view value, NumberOptions options = {});

}  // namespace rinse::parse
