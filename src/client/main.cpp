#include <CLI/CLI.hpp>

#include <algorithm>
#include <functional>

#include "client/commands.h"
#include "client/load.h"
#include "client/message_json.h"
#include "client/review/review.h"
#include "client/sheets/sheets.h"
#include "client/terminal.h"

namespace rinse::client {
namespace {

void add_server_options(CLI::App& app, Server& server) {
  constexpr const char* group = "Connection, as in psql";
  app.add_option("-d,--dbname", server.database, "Database, connection string or URI")
      ->group(group);
  app.add_option("-h,--host", server.host, "Host or socket folder")->group(group);
  app.add_option("-p,--port", server.port, "Port")->group(group);
  app.add_option("-U,--username", server.user, "Role")->group(group);
  app.add_flag("-w,--no-password", server.never_prompt, "Never ask for a password")->group(group);
}

// The argument of --delimiter or --quote.
char character_named(const std::string& name, const char* flag, char none) {
  if (name == "none") return none;
  if (name == "tab" || name == "\\t") return '\t';
  if (name.size() == 1 && name[0] != '\r' && name[0] != '\n' && (name[0] & 0x80) == 0)
    return name[0];
  throw CLI::ValidationError(flag, "use one ASCII character, tab or none");
}

// For every command that reads files.
void add_file_options(CLI::App& command, ImportOptions& import) {
  constexpr const char* group = "Reading files; what is not given is found from the file";
  FileOptions& options = import.reading;
  command
      .add_option("FILE", import.paths,
                  "CSV, TSV, JSON, .xlsx or .ods, perhaps in gzip or zip; - for standard input")
      ->required();
  command.add_flag("--strict", import.strict, "Fail on any message about a file");
  command.add_option("--encoding", options.encoding, "The encoding of text")->capture_default_str();
  const auto add_character = [&](const char* flag, std::optional<char>& into, char none,
                                 const char* help) {
    const auto set = [=, &into, &options](const std::string& name) {
      into = character_named(name, flag, none);
      if (options.delimiter == options.quote.value_or('"')) {
        throw CLI::ValidationError(flag, "the delimiter and the quote must differ");
      }
    };
    command.add_option_function<std::string>(flag, set, help)->group(group);
  };
  add_character("--quote", options.quote, no_quote, "One character, or none");
  add_character("--delimiter", options.delimiter, no_delimiter, "One character, tab or none");
  command
      .add_option_function<uint32_t>(
          "--header-line", [&](uint32_t line) { options.header_line = line; },
          "The line with the column names, or 0 for none")
      ->group(group);
  command
      .add_option_function<uint32_t>(
          "--header-rows", [&](uint32_t rows) { options.header_rows = rows; },
          "How many rows the column names take")
      ->check(CLI::Range(1, 10))
      ->group(group);
  command.add_option("--sheet", options.sheet, "A workbook's sheet, by name or number")
      ->group(group);
  command
      .add_option("--member", options.member,
                  "An archive's files, by name or a pattern such as '*.csv'")
      ->group(group);
  command
      .add_option("--json-key", options.json_key,
                  "The array of rows in a JSON file that is one object")
      ->group(group);
}

void add_import_options(CLI::App& command, ImportOptions& options) {
  add_file_options(command, options);
  command.add_option("--table", options.table, "The table to make; by default the file's name");
  command.add_flag("--replace", options.replace, "Empty the table if it exists, and fill it again");
}

void add_clean_options(CLI::App& command, commands::CleanOptions& options) {
  add_import_options(command, options.file);
  command.add_option("--out", options.folder,
                     "The folder for the results; by default <name>_clean");
  command.add_option("--date-order", options.date_order, "For dates that do not show it")
      ->check(CLI::IsMember({"dmy", "mdy"}));
  command.add_option("--decimal-mark", options.decimal_mark, "For numbers that do not show it")
      ->check(CLI::IsMember({".", ","}));
  command
      .add_option("--merge", options.merge,
                  "Whether to merge duplicates; by default the data decides")
      ->check(CLI::IsMember({"yes", "no"}));
  command.add_flag("--form-only", options.form_only,
                   "Change only how values are written, and merge no rows");
  command.add_option(
      "--reported-by", options.reported_by,
      "The column that names who reported each row, to let reports outvote each other");
  command.add_option("--leave-alone", options.leave_alone, "A column to keep as it is")
      ->allow_extra_args(false);
  command.add_option("--type", options.types, "A column's SQL type, as column=type")
      ->allow_extra_args(false);
  command
      .add_option("--missing", options.missing,
                  "A column's word for a missing value, as column=word")
      ->allow_extra_args(false);
  command.add_flag("--allow-formulas", options.allow_formulas,
                   "Put no apostrophe before text that a spreadsheet would run");
}

void add_check_options(CLI::App& command, commands::CheckOptions& options) {
  command.add_option("TABLE", options.tables, "Tables or views; by default all that you may read");
  command.add_option("--schema", options.schemas, "All those of a schema")->allow_extra_args(false);
  command
      .add_option("--max-share", options.max_share,
                  "The share of a table's rows that may be set aside or fail a rule")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--junit", options.junit_path, "A file to write the results to, as JUnit XML");
}

void add_load_options(CLI::App& command, commands::LoadOptions& options) {
  add_file_options(command, options.file);
  command.add_option("--into", options.target, "The table to load")->required();
  command.add_option("--on-drift", options.on_drift, "For a file that is unlike the earlier ones")
      ->check(CLI::IsMember({"stop", "warn", "ignore"}))
      ->capture_default_str();
  command.add_flag("--accept", options.accept, "Load it, and take its drift as the new normal");
  command.add_flag("--again", options.again, "Load a file that has been loaded before");
  command
      .add_option("--max-share", options.max_share, "Exit with 1 if more of the rows are set aside")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  command.add_flag("-q,--quiet", options.quiet, "Print nothing unless there is trouble");

  constexpr const char* group = "The arguments of rinse.load";
  command
      .add_option("--upsert-on", options.upsert_on, "The columns of the key, with commas between")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->group(group);
  command.add_option("--map", options.mapping, "A column's source, as column=expression")
      ->allow_extra_args(false)
      ->group(group);
  const auto add = [&](const char* name, const char* help) {
    std::string flag = std::string("--") + name;
    std::replace(flag.begin(), flag.end(), '_', '-');
    return command.add_option(flag, options.arguments[name], help)->group(group);
  };
  add("missing", "For rows whose key the file lacks")->check(CLI::IsMember({"keep", "delete"}));
  add("newer_by", "A column that must not go back");
  add("max_deleted_share", "Stop if more of the table's rows would go")
      ->check(CLI::Range(0.0, 1.0));
  add("max_rejected_share", "Stop if more of the rows are bad")->check(CLI::Range(0.0, 1.0));
  add("max_rejects", "Stop if more rows than this are bad")->check(CLI::NonNegativeNumber);
  add("date_order", "For dates that do not show it")->check(CLI::IsMember({"dmy", "mdy", "ymd"}));
  add("locale", "For numbers and dates, such as de_DE");
  command
      .add_flag_callback(
          "--no-history", [&] { options.arguments["keep_history"] = "false"; },
          "Keep no record of the values that are overwritten")
      ->group(group);
}

void add_review_options(CLI::App& command, commands::ReviewOptions& options) {
  command.add_option("TABLE", options.table, "The table to review")->required();
  command.add_option("--listen", options.port,
                     "The page's port on 127.0.0.1; by default a free one");
}

void add_sheet_options(CLI::App& command, commands::SheetOptions& options) {
  const auto add = [&](const char* flag, auto& into, const char* help) {
    return command.add_option(flag, into, help)->group("A spreadsheet in place of the page");
  };
  CLI::Option* out = add("--out", options.out_path, "Write what waits to a .xlsx or .csv file");
  add("--only", options.only, "One kind of question")
      ->check(CLI::IsMember({"exceptions", "pairs", "repairs"}))
      ->needs(out);
  add("--pairs", options.pairs, "How many pairs")
      ->check(CLI::Range(0, 1000))
      ->needs(out)
      ->capture_default_str();
  CLI::Option* apply = add("--apply", options.apply_path, "Take the answers of such a file");
  add("--encoding", options.encoding, "That of a CSV file which is not Unicode")->needs(apply);
  command.add_flag("--dry-run", options.dry_run, "Only say what the answers would do")
      ->group(apply->get_group())
      ->needs(apply);
  apply->excludes(out);
  command.get_option("--listen")->excludes(out, apply);
}

struct Request {
  Server server;
  bool json = false;
  ImportOptions import;
  commands::LoadOptions load;
  commands::CleanOptions clean;
  commands::CheckOptions check;
  commands::RunOptions run;
  commands::ReportOptions report;
  commands::ReviewOptions review;
  commands::SheetOptions sheet;
  std::function<ExitStatus(Connection&)> action;
};

void add_commands(CLI::App& app, Request& request) {
  const auto add = [&](const char* name, const char* help, auto command, const auto& options) {
    return app.add_subcommand(name, help)->callback([&request, command, &options] {
      request.action = [&, command](Connection& to) { return command(to, options, request.json); };
    });
  };

  CLI::App* import =
      add("import", "Load a file into a new table of text", commands::import, request.import);
  add_import_options(*import, request.import);

  CLI::App* load = add("load", "Load a file into a table, unless it is unlike the earlier ones",
                       commands::load, request.load);
  add_load_options(*load, request.load);

  CLI::App* clean = add("clean", "Import a file, clean it, and write the results", commands::clean,
                        request.clean);
  add_clean_options(*clean, request.clean);

  CLI::App* check = add("check", "Exit with 1 on bad rows, open exceptions or a failed check",
                        commands::check, request.check);
  add_check_options(*check, request.check);

  CLI::App* run =
      add("run", "Run a flow; exit with 1 when it sets rows aside", commands::run, request.run);
  run->add_option("FLOW", request.run.flow, "The flow's name")->required();
  run->add_option("--set", request.run.parameters, "A parameter, as name=value")
      ->allow_extra_args(false);

  CLI::App* report =
      add("report", "Write an HTML page on a table or a flow", commands::report, request.report);
  report->add_option("TABLE", request.report.name, "A table, or with --flow a flow")->required();
  report->add_flag("--flow", request.report.of_flow, "Report on a flow's last run");
  report->add_option("--out", request.report.path, "The file to write; by default standard output");

  const auto page_or_sheet = [&sheet = request.sheet](Connection& to, const auto& page, bool json) {
    sheet.table = page.table;
    if (!sheet.out_path.empty()) return commands::write_sheet(to, sheet, json);
    if (!sheet.apply_path.empty()) return commands::apply_sheet(to, sheet, json);
    return commands::review(to, page, json);
  };
  CLI::App* review = add("review", "Open a page, or write a sheet, for what needs a person",
                         page_or_sheet, request.review);
  add_review_options(*review, request.review);
  add_sheet_options(*review, request.sheet);
}

int run(int argc, char** argv) {
  CLI::App app("Imports, cleans and checks data with the PostgreSQL extension pg_rinse.", "rinse");
  // -h is the host, as in psql.
  app.set_help_flag("--help", "Show this help");
  app.set_version_flag("--version", "rinse " RINSE_VERSION);
  app.footer(
      "Exit status: 0 success, 1 bad data, 2 failed call, 3 delivery stopped, 130 interrupted.");
  app.require_subcommand(1)->fallthrough();
  Request request;
  app.add_flag("--json", request.json, "Print the result as JSON");
  add_server_options(app, request.server);
  add_commands(app, request);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? success : failed_call;
  }
  try {
    Connection connection(request.server);
    return request.action(connection);
  } catch (const Failure& failure) {
    if (request.json) std::puts(json_of_failure(failure).c_str());
    throw;
  }
}

}  // namespace
}  // namespace rinse::client

int main(int argc, char** argv) {
  using namespace rinse::client;
  try {
    const int status = run(argc, argv);
    if (std::fflush(stdout) != 0) throw Failure("cannot write to standard output");
    return status;
  } catch (const Failure& failure) {
    terminal::say(failure.what() + (failure.hint.empty() ? "" : "\nhint: " + failure.hint));
  } catch (const std::exception& error) {
    terminal::say(error.what());
  }
  return failed_call;
}
