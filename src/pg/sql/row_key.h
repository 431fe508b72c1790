#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pg/sql/source.h"

namespace rinse::pg {

// What tells the rows of a relation apart. Verbs show and store a key as its text().
class RowKey {
 public:
  // The named column, else the primary key, else the row's place, which holds until the row is
  // changed. A view's rows have no place, and are numbered as they come.
  explicit RowKey(const Source& source, std::optional<std::string_view> named = {});
  explicit RowKey(std::vector<SourceColumn> parts) : columns(std::move(parts)) {}

  // For a key that is kept. A place will not do, and the error shows how to add a primary key.
  static RowKey lasting(const Source& source, std::optional<std::string_view> named);

  bool is_lasting() const { return !columns.empty() && columns[0].number >= 0; }

  // SQL for the key of the row `alias`, or of the one relation in scope. Several columns make a
  // ROW.
  std::string value(std::string_view alias = {}) const;
  // The same as the reader prints it, in any session.
  std::string text(std::string_view alias = {}) const;

  std::vector<SourceColumn> columns;
};

}  // namespace rinse::pg
