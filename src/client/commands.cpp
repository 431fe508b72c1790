#include "client/commands.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rinse::client::commands {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const OddRows& rows) {
  return {{"count", rows.count}, {"first_lines", rows.first_lines}};
}

Json to_json(const Imported& imported) {
  return {{"table", imported.table},
          {"columns", imported.columns},
          {"rows", imported.rows},
          {"too_long", to_json(imported.too_long)},
          {"too_short", to_json(imported.too_short)}};
}

}  // namespace

ExitStatus import(Connection& connection, const ImportOptions& options, bool json) {
  connection.run("BEGIN");
  const Imported imported = import_file(connection, options);
  connection.run("COMMIT");
  if (json) {
    fmt::print("{}\n", to_json(imported).dump());
  } else {
    fmt::print("Imported {} rows of {} columns into {}.\n", imported.rows, imported.columns.size(),
               imported.table);
  }
  return success;
}

}  // namespace rinse::client::commands
