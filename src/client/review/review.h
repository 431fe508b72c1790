#pragma once

#include <cstdint>
#include <string>

#include "client/connection.h"
#include "client/failure.h"

namespace rinse::client::commands {

struct ReviewOptions {
  std::string table;
  // On the loopback address; 0 for any that is free.
  uint16_t port = 0;
};

// Prints the address of the review page, and serves it until Ctrl-C.
ExitStatus review(Connection& connection, const ReviewOptions& options, bool json);

}  // namespace rinse::client::commands
