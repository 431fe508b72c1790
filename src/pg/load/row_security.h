#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "pg/sql/table.h"

namespace rinse::pg {

// A table's policies for the current role, for a row that is set aside before the server has asked
// them. The owner's retry is not bound by them, so it would let in what they forbid.
class RowSecurity {
 public:
  enum class Test : uint8_t { inserted_row, row_to_update, updated_row };

  explicit RowSecurity(const Table& table);

  // The rest is only for a role to which they apply.
  bool applies() const { return applies_; }
  bool reads(const SourceColumn& column) const;

  // The row is a value of the table's type. The result is NULL where the policies' is.
  std::optional<bool> allows(Test test, const Value& row) const;
  // Raises the error that the server would.
  [[noreturn]] void refuse() const;

 private:
  const Table& table_;
  bool applies_;
  std::array<std::string, 3> queries_;
  std::vector<int> columns_read_;
};

}  // namespace rinse::pg
