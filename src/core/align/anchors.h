#pragma once

#include <span>

#include "core/align/field.h"

namespace rinse::align {

// A row of each table that are about the same thing.
struct Anchor {
  size_t row;
  size_t other_row;
  // Somebody has said so.
  bool is_decided = false;
};

// Up to a thousand pairs of rows that agree exactly in rare values of these fields, and whose
// people have the same name. It misses many matches, since a few sure ones teach enough.
std::vector<Anchor> find_anchors(const Fields& ours, const Fields& theirs,
                                 std::span<const FieldPair> pairs);

}  // namespace rinse::align
