#include "client/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "client/failure.h"
#include "client/terminal.h"

namespace rinse::client::commands {

Json to_json(const PGresult& result) {
  constexpr std::array<Oid, 3> number_types = {20, 701, 1700};  // bigint, float8, numeric
  Json rows = Json::array();
  for (int row = 0; row < PQntuples(&result); ++row) {
    Json& fields = rows.emplace_back();
    for (int column = 0; column < PQnfields(&result); ++column) {
      Json& field = fields[PQfname(&result, column)];
      if (PQgetisnull(&result, row, column) != 0) continue;
      const char* text = PQgetvalue(&result, row, column);
      const bool is_number =
          std::count(number_types.begin(), number_types.end(), PQftype(&result, column)) > 0;
      field = is_number ? Json::parse(text) : Json(text);
    }
  }
  return rows;
}

void print(const PGresult& result, bool json) {
  if (json) {
    fmt::print("{}\n", to_json(result).dump());
  } else {
    terminal::print_table(result);
  }
}

void require_extension(Connection& connection) {
  if (connection.value("SELECT true FROM pg_extension WHERE extname = 'pg_rinse'").empty()) {
    throw Failure("this database does not have pg_rinse", "Run CREATE EXTENSION pg_rinse in it.");
  }
}

}  // namespace rinse::client::commands
