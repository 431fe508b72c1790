#include <CLI/CLI.hpp>

#include <functional>

#include "client/commands.h"
#include "client/records.h"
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

// For every command that reads files.
void add_file_options(CLI::App& command, ImportOptions& import) {
  FileOptions& options = import.reading;
  command.add_option("FILE", import.paths, "A CSV or TSV file; - for standard input")
      ->required()
      ->expected(1);
  command.add_flag("--strict", import.strict, "Fail on any message about a file");
  command.add_option("--encoding", options.encoding, "The file's encoding")->capture_default_str();
  command.add_option_function<std::string>(
      "--delimiter",
      [&](const std::string& name) {
        if (name == "tab" || name == "\\t") {
          options.delimiter = '\t';
        } else if (name == "none") {
          options.delimiter = no_delimiter;
        } else if (name.size() == 1 && name.find_first_of("\"\r\n") == std::string::npos) {
          options.delimiter = name[0];
        } else {
          throw CLI::ValidationError("--delimiter", "use one ASCII character, tab or none");
        }
      },
      "One character, tab or none; by default found from the file");
  command.add_option_function<uint32_t>(
      "--header-line", [&](uint32_t line) { options.header_line = line; },
      "The line with the column names, or 0 for none; by default found from the file");
}

void add_import_options(CLI::App& command, ImportOptions& options) {
  add_file_options(command, options);
  command.add_option("--table", options.table, "The table to make; by default the file's name");
  command.add_flag("--replace", options.replace, "Replace the table if it exists");
}

struct Request {
  Server server;
  bool json = false;
  ImportOptions import;
  commands::CleanOptions clean;
  commands::CheckOptions check;
  commands::RunOptions run;
  commands::ReportOptions report;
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

  CLI::App* clean = add("clean", "Import a file, clean it, and write the results", commands::clean,
                        request.clean);
  add_import_options(*clean, request.clean.file);
  clean->add_option("--out", request.clean.folder,
                    "The folder for the results; by default <name>_clean");
  clean->add_option("--date-order", request.clean.date_order, "For dates that do not show it")
      ->check(CLI::IsMember({"dmy", "mdy"}));
  clean->add_option("--decimal-mark", request.clean.decimal_mark, "For numbers that do not show it")
      ->check(CLI::IsMember({".", ","}));
  clean
      ->add_option("--merge", request.clean.merge,
                   "Whether to merge duplicates; by default the data decides")
      ->check(CLI::IsMember({"yes", "no"}));
  clean->add_flag("--allow-formulas", request.clean.allow_formulas,
                  "Put no apostrophe before text that a spreadsheet would run");

  CLI::App* check =
      add("check", "Exit with 1 when rows fail a table's rules", commands::check, request.check);
  check->add_option("TABLE", request.check.table, "A table with rules")->required();
  check
      ->add_option("--max-share", request.check.max_share, "The share of rows that may fail a rule")
      ->check(CLI::Range(0.0, 1.0));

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
}

int run(int argc, char** argv) {
  CLI::App app("Imports, cleans and checks data with the PostgreSQL extension pg_rinse.", "rinse");
  // -h is the host, as in psql.
  app.set_help_flag("--help", "Show this help");
  app.set_version_flag("--version", "rinse " RINSE_VERSION);
  app.footer("Exit status: 0 success, 1 bad data, 2 failed call, 130 interrupted.");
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
  Connection connection(request.server);
  return request.action(connection);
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
