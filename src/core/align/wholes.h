#pragma once

#include "core/align/field.h"

namespace rinse::align {

// Where two tables cut one name or address in different places, this replaces their columns by the
// finest parts. It returns the pairs of fields that then hold the same part. Each field must be a
// whole column at first.
std::vector<FieldPair> split_wholes(Fields& ours, Fields& theirs);

}  // namespace rinse::align
