#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "client/commands.h"
#include "client/message_json.h"
#include "client/output_folder.h"
#include "client/results.h"
#include "client/terminal.h"

// rinse clean.
namespace rinse::client::commands {
namespace {

// A column's name may hold an equals sign too, so it is the longest that fits.
std::pair<std::string, std::string> column_and_value(const std::string& flag, std::string_view text,
                                                     const Imported& imported) {
  std::string found;
  for (const std::string& column : imported.columns) {
    if (column.size() > found.size() && text.starts_with(column + '=')) found = column;
  }
  if (!found.empty()) return {found, std::string(text.substr(found.size() + 1))};
  std::string names;
  for (const std::string& column : imported.columns) names += (names.empty() ? "" : ", ") + column;
  throw Failure(fmt::format("{} \"{}\" does not start with a column's name and =", flag, text),
                fmt::format("The columns are: {}.", names));
}

void set_columns(Connection& connection, const CleanOptions& options, const Imported& imported) {
  for (const std::string& column : options.leave_alone) {
    connection.run("SELECT rinse.set_column($1::regclass, $2, leave_alone => true)",
                   {imported.table, column});
  }
  for (const std::string& text : options.types) {
    const auto [column, type] = column_and_value("--type", text, imported);
    connection.run("SELECT rinse.set_column($1::regclass, $2, reads_as => $3)",
                   {imported.table, column, type});
  }
  std::map<std::string, Json> words;
  for (const std::string& text : options.missing) {
    const auto [column, word] = column_and_value("--missing", text, imported);
    words[column].push_back(word);
  }
  for (const auto& [column, list] : words) {
    connection.run(
        "SELECT rinse.set_column($1::regclass, $2, missing => ARRAY(SELECT "
        "json_array_elements_text($3)))",
        {imported.table, column, list.dump()});
  }
}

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

// The flow that has just run, and what it has made.
struct Cleaned {
  std::string flow;
  std::string target;
  // The source and the target, as the arguments of a call.
  std::string arguments;
  uint64_t kept = 0;
  uint64_t set_aside = 0;
  uint64_t changes = 0;
  uint64_t questions = 0;
};

Cleaned write_files(Connection& connection, OutputFolder& folder, const Imported& imported,
                    const CleanOptions& options) {
  const Result made = connection.run(
      R"(SELECT flow, target, format('%L, %L', $1::regclass, target) FROM rinse.cleaned($1::regclass)
         ORDER BY (SELECT max(run_id) FROM rinse.flow_runs AS r WHERE r.flow = cleaned.flow) DESC NULLS LAST)",
      {imported.table});
  if (PQntuples(made.get()) == 0) {
    throw Failure("the flow no longer publishes a table made from " + imported.table,
                  "End it with a PUBLISH, or drop it with rinse.drop_flow.");
  }
  Cleaned cleaned{PQgetvalue(made.get(), 0, 0), PQgetvalue(made.get(), 0, 1),
                  PQgetvalue(made.get(), 0, 2)};
  const auto write = [&](const std::string& name, const std::string& query) {
    return write_csv(connection, folder, name, query, options);
  };
  cleaned.kept = write("clean.csv", fmt::format("TABLE {} ORDER BY row_id", cleaned.target));
  cleaned.set_aside =
      write("exceptions.csv", exceptions_query(connection, cleaned.flow, imported.table));
  cleaned.changes =
      write("changes.csv", fmt::format(
                               R"(SELECT key, column_name, old_value, new_value, basis, reason, kind
         FROM rinse.clean_changes({}) WITH ORDINALITY ORDER BY key::bigint, ordinality)",
                               cleaned.arguments));
  cleaned.questions =
      write("review.csv", fmt::format("SELECT * FROM rinse.clean_review({})", cleaned.arguments));
  write_program(connection, folder, cleaned.flow);
  folder.write_text("report.html",
                    connection.value("SELECT rinse.flow_report($1)", {cleaned.flow}));
  folder.write_text("source.html",
                    connection.value("SELECT rinse.report($1::regclass)", {imported.table}));
  return cleaned;
}

// The bolder kinds come first. Of a long value, the example shows a part that differs.
Result count_changes(Connection& connection, const Cleaned& cleaned) {
  return connection.run(fmt::format(R"(
      SELECT coalesce(column_name, '(whole rows)') AS "column", kind, basis, count(*) AS changed,
             min(CASE WHEN column_name IS NULL THEN format('row %s into row %s', key, new_value)
                      ELSE shown[1] || ' -> ' || shown[2] END) AS example
      FROM rinse.clean_changes({}),
           LATERAL (SELECT coalesce(min(at), 1) AS at FROM generate_series(1, length(old_value), 12) AS at
                    WHERE column_name IS NOT NULL AND length(old_value) > 24
                      AND substr(old_value, at, 20) <> substr(new_value, at, 20)) AS differs,
           LATERAL (SELECT ARRAY(
             SELECT coalesce('"' || CASE WHEN at > 1 THEN '...' ELSE '' END || substr(value, at, 24)
                               || CASE WHEN length(value) >= at + 24 THEN '...' ELSE '' END || '"', 'NULL')
             FROM unnest(ARRAY[old_value, new_value]) AS value) AS shown) AS cut
      GROUP BY column_name, kind, basis ORDER BY basis = 'form', count(*) DESC, 1, 2)",
                                    cleaned.arguments));
}

}  // namespace

ExitStatus clean(Connection& connection, const CleanOptions& options, bool json) {
  require_extension(connection);
  OutputFolder folder(options.folder.empty() ? name_from_path(options.file.paths[0]) + "_clean"
                                             : options.folder);
  for (const char* name : {"clean.csv", "exceptions.csv", "changes.csv", "review.csv",
                           "flow.new.sql", "report.html", "source.html"}) {
    folder.require_unedited(name);
  }
  connection.run("BEGIN");
  connection.run("SET LOCAL DateStyle = ISO");
  connection.run("SET LOCAL jit = off");
  ImportOptions files = options.file;
  files.reading.meets_decimal_commas =
      options.decimal_mark == "," || files.paths.size() > 1 || files.paths[0].ends_with(".zip");
  if (!options.decimal_mark.empty()) files.reading.decimal_mark = options.decimal_mark[0];
  files.reading.use_of = [](const std::string& /*name*/) {
    return ColumnUse{ColumnUse::As::numbers_if_they_fit};
  };
  const Imported imported = import_files(connection, files);
  set_columns(connection, options, imported);
  const Result steps = connection.run(
      fmt::format(R"(SELECT {} FROM rinse.clean($1::regclass, date_order => nullif($2, ''),
                       decimal_mark => nullif($3, ''), merge => nullif($4, '')::boolean,
                       form_only => $5, reported_by => nullif($6, '')))",
                  step_fields),
      {imported.table, options.date_order, options.decimal_mark, options.merge,
       options.form_only ? "true" : "false", options.reported_by});
  const Cleaned cleaned = write_files(connection, folder, imported, options);
  const Result changes = count_changes(connection, cleaned);
  connection.run("COMMIT");

  if (json) {
    const Json summary = {{"import", to_json(imported)},
                          {"flow", cleaned.flow},
                          {"steps", to_json(*steps)},
                          {"table", cleaned.target},
                          {"rows", cleaned.kept},
                          {"exceptions", cleaned.set_aside},
                          {"folder", folder.path().string()},
                          {"changes", to_json(*changes)},
                          {"to_review", cleaned.questions},
                          {"messages", to_json(terminal::said())}};
    fmt::print("{}\n", summary.dump(-1, ' ', false, Json::error_handler_t::replace));
    return success;
  }
  terminal::print_table(*steps);
  fmt::print("\n{}\n", cleaned.changes == 0 ? "Besides the types, nothing was changed."
                                            : "Changed, besides the types:");
  if (cleaned.changes > 0) terminal::print_table(*changes);
  fmt::print(R"(
Rows read: {}. Set aside: {}. Merged into others: {}. In {}:
  clean.csv       the {} clean rows, which are also in the table {}
  changes.csv     each cell that was changed and each row that was merged, with the reason ({})
  review.csv      what was left for you to decide ({})
  exceptions.csv  the rows set aside, each with its reason
  flow.sql        the program that did it, to read and edit
  report.html     the same as a page
  source.html     the file as it came: its problems and its columns
)",
             imported.rows, cleaned.set_aside,
             imported.rows - std::min(imported.rows, cleaned.set_aside + cleaned.kept),
             std::filesystem::absolute(folder.path()).lexically_normal().string(), cleaned.kept,
             cleaned.target, cleaned.changes, cleaned.questions);
  return success;
}

}  // namespace rinse::client::commands
