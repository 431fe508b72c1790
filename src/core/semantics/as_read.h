#pragma once

#include "core/column/column.h"
#include "core/profile/inferred_type.h"
#include "core/semantics/info.h"

// For code that compares a column's values without converting them.
namespace rinse::semantics {

// The kind and the conventions of reading_of(), with the counts of the values that fit. A column
// keeps its kind although it stays text for the sake of a few values.
profile::InferredType type_as_read(const Dictionary& values, ColumnInfo info);
// A column that has not been described is judged by its values.
profile::InferredType type_as_read(const Column& column);

}  // namespace rinse::semantics
