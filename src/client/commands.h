#pragma once

#include <string>

#include "client/connection.h"
#include "client/failure.h"
#include "client/import.h"

// The subcommands. Each prints its result, as JSON if asked.
namespace rinse::client::commands {

ExitStatus import(Connection& connection, const ImportOptions& options, bool json);

}  // namespace rinse::client::commands
