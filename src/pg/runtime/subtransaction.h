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

// Whether a value or a row can have caused the error, as opposed to the statement, the caller's
// rights or the server. Only such an error sets a row aside.
bool is_fault_of_data(const ErrorData& error);

// The only way to go on after a PostgreSQL error. Rolls the body back if it fails; returns a
// failure that is `expected`, and rethrows any other. Not for use in parallel mode.
std::optional<Failure> try_in_subtransaction(FunctionRef<void()> body,
                                             bool (*expected)(const ErrorData&) = is_fault_of_data);

// Runs `body`, and undoes what it did.
void rolled_back(FunctionRef<void()> body);

}  // namespace rinse::pg
