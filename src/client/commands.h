#pragma once

#include <string>
#include <vector>

#include "client/connection.h"
#include "client/failure.h"
#include "client/import.h"

// The subcommands. Each prints its result, as JSON if asked.
namespace rinse::client::commands {

struct CleanOptions {
  ImportOptions file;
  // Empty for one named after the file.
  std::string folder;
  // Arguments of rinse.clean; empty to go by the data.
  std::string date_order;
  std::string decimal_mark;
  std::string merge;
  std::string reported_by;
  bool form_only = false;
  // For rinse.set_column: columns, and then each as column=value.
  std::vector<std::string> leave_alone;
  std::vector<std::string> types;
  std::vector<std::string> missing;
  bool allow_formulas = false;
};

struct CheckOptions {
  // With neither, all that has something to check.
  std::vector<std::string> tables;
  std::vector<std::string> schemas;
  double max_share = 0;
  std::string junit_path;
};

struct RunOptions {
  std::string flow;
  // Each as name=value.
  std::vector<std::string> parameters;
};

struct ReportOptions {
  std::string name;
  bool of_flow = false;
  // Empty for standard output.
  std::string path;
};

ExitStatus import(Connection& connection, const ImportOptions& options, bool json);
ExitStatus clean(Connection& connection, const CleanOptions& options, bool json);
ExitStatus check(Connection& connection, const CheckOptions& options, bool json);
ExitStatus run(Connection& connection, const RunOptions& options, bool json);
ExitStatus report(Connection& connection, const ReportOptions& options, bool json);

}  // namespace rinse::client::commands
