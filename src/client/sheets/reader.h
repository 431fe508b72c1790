#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/sheets/cells/damage.h"
#include "core/base/function_ref.h"

namespace rinse::client::sheets {

// A line as it came back.
struct Line {
  // As a spreadsheet numbers it.
  uint64_t row = 0;
  // By Place; nothing for a column that has been deleted.
  std::vector<std::optional<std::string>> cells;
  CellType new_value_type = CellType::unknown;
  // The file is not Unicode, and nobody has said what it is.
  bool has_unknown_encoding = false;

  std::string_view operator[](size_t place) const {
    return cells[place] ? std::string_view(*cells[place]) : std::string_view();
  }
  bool is_answered() const;
};

// Gives the lines of a sheet of the table that has `columns`. It calls `start` first, and again if
// it has to begin anew with another encoding.
void read_lines(const std::string& path, const std::string& encoding,
                const std::vector<std::string>& columns, FunctionRef<void()> start,
                FunctionRef<void(Line)> take);

}  // namespace rinse::client::sheets
