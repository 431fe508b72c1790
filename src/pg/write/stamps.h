#pragma once

#include <vector>

#include "pg/sql/source.h"

namespace rinse::pg {

// The columns in which a table's triggers may note when a row was written. They are those that
// hold an audit_time, so rinse.set_column can add or remove one.
struct Stamps {
  explicit Stamps(const Source& table);

  bool moves(const SourceColumn& column) const;

  // Such as updated_at. An undo is a change like any other, and moves them too.
  std::vector<SourceColumn> moving;
  // Such as created_at. They keep their values.
  std::vector<SourceColumn> lasting;
};

}  // namespace rinse::pg
