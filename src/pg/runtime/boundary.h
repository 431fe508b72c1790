#pragma once

#include <type_traits>

#include "core/base/error.h"
#include "core/base/function_ref.h"
#include "pg/runtime/postgres.h"

// PostgreSQL raises errors with longjmp, which skips destructors, and cannot take an exception.
// So C++ calls PostgreSQL through call(), and PostgreSQL calls C++ through enter().
namespace rinse::pg {

// A PostgreSQL error on its way out through C++ frames. The server is in no state to go on until
// a rollback: only enter() and try_in_subtransaction() may catch it, and a destructor must leave
// locks, relations and the like to that rollback.
struct ServerError {
  ErrorData* data;
};

void call_guarded(FunctionRef<void()> body);

// Runs PostgreSQL functions that may raise. The body holds nothing that has a destructor.
template <typename Body>
auto call(const Body& body) {
  using Result = decltype(body());
  if constexpr (std::is_void_v<Result>) {
    call_guarded(body);
  } else {
    static_assert(std::is_trivially_destructible_v<Result>);
    Result result{};
    call_guarded([&] { result = body(); });
    return result;
  }
}

// Describes the exception being handled, in memory that lasts until the transaction ends.
ErrorData* describe_current_exception() noexcept;

// Runs C++ for PostgreSQL: an entry point or a callback. Its caller holds nothing that has a
// destructor.
template <typename Body>
auto enter(const Body& body) {
  ErrorData* error = nullptr;
  try {
    return body();
  } catch (...) {
    error = describe_current_exception();
  }
  // Outside the handler, so that the exception is destroyed before the jump.
  ReThrowError(error);
}

}  // namespace rinse::pg
