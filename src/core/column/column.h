#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/column/dictionary.h"

namespace rinse {

namespace semantics {
struct ColumnInfo;
}

// A dictionary-encoded column: work on its distinct values, then look the rows up by code.
struct Column {
  std::string name;
  Dictionary dictionary;
  Vector<Code> codes;
  // What it holds, once its table has been described. Read it through semantics::info_of().
  std::shared_ptr<const semantics::ColumnInfo> info = {};

  size_t rows() const { return codes.size(); }
  Cell cell(size_t row) const {
    return codes[row] == null_code ? Cell() : dictionary.value(codes[row]);
  }

  void append(std::span<const Cell> cells) {
    codes.resize(codes.size() + cells.size());
    dictionary.add(cells, std::span(codes).last(cells.size()));
  }
};

}  // namespace rinse
