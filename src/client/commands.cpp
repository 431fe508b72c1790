#include "client/commands.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "client/output_file.h"
#include "client/output_folder.h"
#include "client/terminal.h"

namespace rinse::client::commands {
namespace {

using Json = nlohmann::ordered_json;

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

constexpr std::string_view step_fields =
    "step, rows_in, rows_out, exceptions, round(seconds::numeric, 2) AS seconds, status";

// Each row that a step set aside, as the file had it, with the reason.
std::string exceptions_query(Connection& connection, const std::string& flow,
                             const std::string& source) {
  const std::string set_aside = connection.value(
      R"(SELECT string_agg(format('SELECT key, reason FROM %s', exceptions_table), ' UNION ALL ')
         FROM rinse.flow_steps WHERE flow = $1 AND exceptions_table IS NOT NULL)",
      {flow});
  return fmt::format(
      "SELECT s.*, e.reason AS rinse_reason FROM ({}) AS e LEFT JOIN {} s ON s.row_id::text = "
      "e.key "
      "ORDER BY s.row_id",
      set_aside.empty() ? "SELECT '' AS key, '' AS reason LIMIT 0" : set_aside, source);
}

void write_text(const std::filesystem::path& path, const std::string& text) {
  OutputFile file(path);
  file.write(text);
  file.finish();
}

uint64_t write_csv(Connection& connection, OutputFolder& folder, const std::string& name,
                   const std::string& query, const CleanOptions& options) {
  uint64_t rows = 0;
  folder.write(name, [&](OutputFile& file) {
    rows = file.write_csv(connection, query, !options.allow_formulas);
  });
  return rows;
}

// Users are told to edit flow.sql, so an edit there does not stand in the way of the next run.
void write_program(Connection& connection, OutputFolder& folder, const std::string& flow) {
  const std::string program = connection.value(R"(
      SELECT format(E'SELECT rinse.define_flow(%L, %s\n%s\n%2$s);\n', name, tag, rtrim(program, E'\n'))
      FROM rinse.flows, LATERAL (SELECT CASE WHEN strpos(program, '$flow') = 0 THEN '$flow$'
                                             ELSE '$flow' || md5(program) || '$' END AS tag) AS t
      WHERE name = $1)",
                                               {flow});
  const bool is_edited = folder.is_edited("flow.sql");
  folder.write_text(is_edited ? "flow.new.sql" : "flow.sql", program);
  if (is_edited)
    terminal::say("flow.sql has been edited, and stays. The program that ran is in flow.new.sql");
}

}  // namespace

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

ExitStatus clean(Connection& connection, const CleanOptions& options, bool json) {
  require_extension(connection);
  OutputFolder folder(options.folder.empty() ? name_from_path(options.file.paths[0]) + "_clean"
                                             : options.folder);
  for (const char* name :
       {"clean.csv", "exceptions.csv", "flow.new.sql", "report.html", "source.html"}) {
    folder.require_unedited(name);
  }
  connection.run("BEGIN");
  connection.run("SET LOCAL DateStyle = ISO");
  connection.run("SET LOCAL jit = off");
  const Imported imported = import_files(connection, options.file);
  const Result steps = connection.run(
      fmt::format(R"(SELECT {} FROM rinse.clean($1::regclass, date_order => nullif($2, ''),
                       decimal_mark => nullif($3, ''), merge => nullif($4, '')::boolean))",
                  step_fields),
      {imported.table, options.date_order, options.decimal_mark, options.merge});
  const Result made =
      connection.run("SELECT flow, target FROM rinse.cleaned($1::regclass)", {imported.table});
  const std::string flow = PQgetvalue(made.get(), 0, 0);
  const std::string target = PQgetvalue(made.get(), 0, 1);

  const uint64_t kept = write_csv(connection, folder, "clean.csv",
                                  fmt::format("TABLE {} ORDER BY row_id", target), options);
  const uint64_t set_aside = write_csv(connection, folder, "exceptions.csv",
                                       exceptions_query(connection, flow, imported.table), options);
  write_program(connection, folder, flow);
  folder.write_text("report.html", connection.value("SELECT rinse.flow_report($1)", {flow}));
  folder.write_text("source.html",
                    connection.value("SELECT rinse.report($1::regclass)", {imported.table}));
  connection.run("COMMIT");

  if (json) {
    const Json summary = {{"import", to_json(imported)},
                          {"flow", flow},
                          {"steps", to_json(*steps)},
                          {"table", target},
                          {"rows", kept},
                          {"exceptions", set_aside},
                          {"folder", folder.path().string()}};
    fmt::print("{}\n", summary.dump(-1, ' ', false, Json::error_handler_t::replace));
    return success;
  }
  terminal::print_table(*steps);
  fmt::print(R"(
Rows read: {}. Set aside: {}. Merged into others: {}. In {}:
  clean.csv       the {} clean rows, which are also in the table {}
  exceptions.csv  the rows set aside, each with its reason
  flow.sql        the program that did it, to read and edit
  report.html     what changed
  source.html     the file as it came: its problems and its columns
)",
             imported.rows, set_aside, imported.rows - std::min(imported.rows, set_aside + kept),
             std::filesystem::absolute(folder.path()).lexically_normal().string(), kept, target);
  return success;
}

ExitStatus check(Connection& connection, const CheckOptions& options, bool json) {
  require_extension(connection);
  const Result rules = connection.run(
      "SELECT rule, failed, share, example FROM rinse.validate($1::regclass)", {options.table});
  if (PQntuples(rules.get()) == 0)
    terminal::say(options.table + " has no rules; rinse.add_rule adds one");
  print(*rules, json);
  for (const Json& rule : to_json(*rules)) {
    // A share is rounded, and a few failures in a large table show as 0.
    if (rule["failed"] > 0 && (options.max_share == 0 || rule["share"] > options.max_share))
      return bad_data;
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
