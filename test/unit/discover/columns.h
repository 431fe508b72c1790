#pragma once

#include <string>

#include "core/base/function_ref.h"
#include "core/column/parts.h"

namespace rinse::test {

// An empty value stands for NULL.
inline Column column_of(std::string name, size_t rows, FunctionRef<std::string(size_t row)> value) {
  Column column;
  column.name = std::move(name);
  for (size_t row = 0; row < rows; ++row) {
    const std::string text = value(row);
    column.codes.push_back(text.empty() ? null_code : column.dictionary.add(text));
  }
  return column;
}

// Hands over the columns' rows as a scan would.
inline void for_each_batch(std::span<const Column> columns, FunctionRef<void(const Batch&)> visit) {
  Batch batch(columns.size());
  for (size_t row = 0; row < columns.front().rows(); ++row) {
    for (size_t i = 0; i < columns.size(); ++i) batch.set(i, columns[i].cell(row));
    batch.end_row();
    if (!batch.full() && row + 1 < columns.front().rows()) continue;
    visit(batch);
    batch.clear();
  }
}

inline Parts parts_of(std::span<const Column> columns, const Parts::Options& options) {
  std::vector<std::string> names;
  for (const Column& column : columns) names.push_back(column.name);
  Parts parts(names, options);
  for_each_batch(columns, [&](const Batch& batch) { parts.add(batch); });
  parts.finish();
  return parts;
}

}  // namespace rinse::test
