#pragma once

#include <optional>

#include "core/column/dictionary.h"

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

// By code, the usual spelling of each value, which for most is the value itself.
//
// Values that fold alike are always one group. Beyond that, a value goes to the nearest commoner
// one that is not a variant itself, so groups do not chain. A different number is no misspelling:
// the two must have the same digits, and the usual one a letter.
Vector<Code> usual_spellings(const Dictionary& values, const VariantRule& rule = {});

}  // namespace rinse::join
