#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/connection.h"
#include "client/failure.h"
#include "client/import.h"

namespace rinse::client::commands {

struct LoadOptions {
  ImportOptions file;
  std::string target;
  std::vector<std::string> upsert_on;
  // Each as column=expression.
  std::vector<std::string> mapping;
  // Further arguments of rinse.load, by name. Those that are empty keep their defaults.
  std::map<std::string, std::string> arguments;
  std::string on_drift = "stop";
  bool accept = false;
  bool again = false;
  // Of the rows, that may be set aside without an exit status of 1.
  double max_share = 0.02;
  bool quiet = false;
};

// Imports a file, judges it and loads it, in one transaction.
ExitStatus load(Connection& connection, const LoadOptions& options, bool json);

}  // namespace rinse::client::commands
