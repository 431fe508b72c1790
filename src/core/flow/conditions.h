#pragma once

#include <initializer_list>

#include "core/flow/tokens.h"

// The few shapes of expression that the optimiser knows. In doubt, a phrase is none of them.
namespace rinse::flow {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);
bool has(Phrase phrase, std::string_view keyword);

struct Comparison {
  Phrase left;
  std::string sign;
  Phrase right;
};

// When the last thing that the phrase does is to apply one of the signs.
std::optional<Comparison> as_comparison(Phrase phrase,
                                        std::initializer_list<std::string_view> signs);
// The same for =, <>, < and their kin.
std::optional<Comparison> as_ordering(Phrase phrase);
// The operands of abs(x - y).
std::optional<Comparison> as_difference(Phrase phrase);

// Hands over x and k for each reading of the phrase as "x is at most k", or "at least k".
void for_each_bound(Phrase phrase, bool at_most, FunctionRef<void(Phrase, Phrase)> take);

// By place or by name; empty when it is not given.
Tokens argument(const Call& call, size_t place, std::string_view name);
// Whether the function may be one of pg_rinse's.
bool is_ours(const Call& call);

}  // namespace rinse::flow
