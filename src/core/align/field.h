#pragma once

#include <memory>
#include <optional>

#include "core/align/parts.h"
#include "core/column/column.h"
#include "core/semantics/info.h"

namespace rinse::align {

// A column of a table, or one part of a column that is split.
struct Field {
  size_t column;
  const Column* values;
  semantics::ColumnInfo info;
  std::optional<Part> part = {};
  Layout layout = {};
  // A part's values, which `values` points to.
  std::shared_ptr<Column> pieces = {};
};
using Fields = std::vector<Field>;

// A field of the first table and one of the second.
struct FieldPair {
  size_t field;
  size_t other_field;
};

}  // namespace rinse::align
