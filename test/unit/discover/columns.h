#pragma once

#include <string>

#include "core/base/function_ref.h"
#include "core/column/column.h"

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

}  // namespace rinse::test
