#pragma once

#include <string>
#include <string_view>

#include "client/connection.h"
#include "client/results.h"

namespace rinse::client::page {

struct Statement {
  // Gives one field: its rows, as a JSON array.
  std::string sql;
  NullableParameters parameters;
};

// The statement that actions.sql has under this name. What the page sends only ever becomes a
// parameter, and cannot stand for $table. An argument that it leaves out is NULL.
Statement statement_of(std::string_view action, const std::string& table,
                       const commands::Json& arguments);

}  // namespace rinse::client::page
