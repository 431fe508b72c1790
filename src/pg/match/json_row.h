#pragma once

#include "core/match/model.h"
#include "core/match/table.h"
#include "pg/runtime/function.h"

namespace rinse::pg {

// An argument that is a JSON object, as a table of one row. A column that it lacks is NULL.
struct JsonRow {
  JsonRow(Args args, int index, const match::Names& names);
  match::Table table() const { return {columns, keys}; }

  std::vector<Column> columns;
  Column keys;
};

}  // namespace rinse::pg
