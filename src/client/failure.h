#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace rinse::client {

enum ExitStatus { success = 0, bad_data = 1, failed_call = 2, stopped = 3 };

// Ends the program with `failed_call`.
struct Failure : std::runtime_error {
  explicit Failure(const std::string& message, std::string way_out = {}, std::string code = {})
      : std::runtime_error(message), hint(std::move(way_out)), sqlstate(std::move(code)) {}

  std::string hint;
  // Empty unless the server raised it.
  std::string sqlstate;
};

}  // namespace rinse::client
