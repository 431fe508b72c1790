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

void add_import_options(CLI::App& command, ImportOptions& options) {
  command.add_option("FILE", options.path, "A CSV or TSV file; - for standard input")->required();
  command.add_option("--table", options.table, "The table to make; by default the file's name");
  command.add_flag("--replace", options.replace, "Replace the table if it exists");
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

int run(int argc, char** argv) {
  CLI::App app("Imports, cleans and checks data with the PostgreSQL extension pg_rinse.", "rinse");
  // -h is the host, as in psql.
  app.set_help_flag("--help", "Show this help");
  app.set_version_flag("--version", "rinse " RINSE_VERSION);
  app.footer("Exit status: 0 success, 1 bad data, 2 failed call, 130 interrupted.");
  app.require_subcommand(1)->fallthrough();
  bool json = false;
  app.add_flag("--json", json, "Print the result as JSON");
  Server server;
  add_server_options(app, server);

  std::function<ExitStatus(Connection&)> action;
  const auto add_command = [&](const char* name, const char* help, const auto& chosen) {
    return app.add_subcommand(name, help)->callback([&action, chosen] { action = chosen; });
  };

  ImportOptions import;
  add_import_options(
      *add_command("import", "Load a file into a new table of text",
                   [&](Connection& to) { return commands::import(to, import, json); }),
      import);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? success : failed_call;
  }
  Connection connection(server);
  return action(connection);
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
