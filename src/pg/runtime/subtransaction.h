#pragma once

#include <optional>
#include <string>

#include "pg/runtime/boundary.h"

namespace rinse::pg {

// What is left of an error after its subtransaction has been rolled back.
struct Failure {
  int code;
  std::string message;
  std::string detail;
  std::string constraint;
  std::string column;
};

// Class 22: the value's fault, not the server's or the statement's.
bool is_data_error(const ErrorData& error);

// The only way to go on after a PostgreSQL error. Rolls the body back if it fails; returns a
// failure that is `expected`, and rethrows any other. Not for use in parallel mode.
std::optional<Failure> try_in_subtransaction(FunctionRef<void()> body,
                                             bool (*expected)(const ErrorData&) = is_data_error);

}  // namespace rinse::pg
