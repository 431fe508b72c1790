#pragma once

#include <optional>

#include "core/column/group_totals.h"

namespace rinse::join {

struct VariantRule {
  // Without it, the edits that `%~` allows.
  std::optional<size_t> edits = {};
  // A variant's count is at most this share of the usual value's, rounded up. Two values that are
  // both common, like Iran and Iraq, are two things.
  double max_ratio = 0.5;
  // Whether the words that differ must be near by themselves. The words that "HTC Corporation" and
  // "ZTE Corporation" share make the values long, but no more alike.
  bool by_differing_words = false;
};

struct Variant {
  std::string_view value;
  uint64_t count;
  std::string_view usual_value;
  uint64_t usual_count;
};

// The values that are not their own usual spelling: the groups, and the variants in each, from the
// commonest down. It drains the values, of which there may be any number.
//
// Values that fold alike are always one group. Beyond that, a value goes to the nearest commoner
// one that is not a variant itself, so groups do not chain. A different number is no misspelling:
// the two must have the same digits, and the usual one a letter.
void for_each_variant(GroupTotals& values, const VariantRule& rule,
                      FunctionRef<void(const Variant&)> visit);

}  // namespace rinse::join
