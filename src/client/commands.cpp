#include "client/commands.h"

#include <fmt/core.h>

#include "client/output_file.h"
#include "client/results.h"
#include "client/terminal.h"

namespace rinse::client::commands {

ExitStatus import(Connection& connection, const ImportOptions& options, bool json) {
  connection.run("BEGIN");
  const Imported imported = import_files(connection, options);
  connection.run("COMMIT");
  if (json) {
    fmt::print("{}\n", to_json(imported).dump());
  } else {
    fmt::print("Imported {} rows of {} columns into {}.\n", imported.rows, imported.columns.size(),
               imported.table);
  }
  return success;
}

ExitStatus run(Connection& connection, const RunOptions& options, bool json) {
  require_extension(connection);
  Json parameters = Json::object();
  for (const std::string& parameter : options.parameters) {
    const size_t equals = parameter.find('=');
    if (equals == std::string::npos) {
      throw Failure(fmt::format("the parameter \"{}\" has no value", parameter),
                    "Write --set name=value.");
    }
    parameters[parameter.substr(0, equals)] = parameter.substr(equals + 1);
  }
  const Result steps = connection.run(
      fmt::format("SELECT {} FROM rinse.run_flow($1, parameters => $2)", step_fields),
      {options.flow, parameters.dump()});
  print(*steps, json);
  ExitStatus status = success;
  for (const Json& step : to_json(*steps)) {
    if (step["status"] == "failed") return failed_call;
    if (step["exceptions"] > 0) status = bad_data;
  }
  return status;
}

ExitStatus report(Connection& connection, const ReportOptions& options, bool json) {
  require_extension(connection);
  const std::string page = connection.value(
      options.of_flow ? "SELECT rinse.flow_report($1)" : "SELECT rinse.report($1::regclass)",
      {options.name});
  if (!options.path.empty()) write_text(options.path, page);
  if (json) {
    const Json result = options.path.empty() ? Json{{"html", page}} : Json{{"file", options.path}};
    fmt::print("{}\n", result.dump(-1, ' ', false, Json::error_handler_t::replace));
  } else if (options.path.empty()) {
    fmt::print("{}", page);
  }
  return success;
}

}  // namespace rinse::client::commands
