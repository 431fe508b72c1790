#include "pg/runtime/boundary.h"

#include <cstring>
#include <new>

extern "C" {
#include <mb/pg_wchar.h>
#include <utils/memutils.h>
}

namespace rinse::pg {
namespace {

static_assert(sqlstate::invalid_binary_representation == ERRCODE_INVALID_BINARY_REPRESENTATION);

// Unwinding may delete the context that was current, or roll back a subtransaction.
ErrorData* take_error(MemoryContext caller) {
  MemoryContextSwitchTo(TopTransactionContext != nullptr ? TopTransactionContext
                                                         : TopMemoryContext);
  ErrorData* error = CopyErrorData();
  FlushErrorState();
  MemoryContextSwitchTo(caller);
  return error;
}

const char* in_server_encoding(const char* utf8) {
  if (GetDatabaseEncoding() == PG_SQL_ASCII) return utf8;
  return pg_any_to_server(utf8, static_cast<int>(std::strlen(utf8)), PG_UTF8);
}

// Raising and catching lets the server fill in the rest, such as the context lines.
ErrorData* describe(int code, const char* message, const char* hint = "", const char* detail = "") {
  try {
    call_guarded([&] {
      message = in_server_encoding(message);
      hint = in_server_encoding(hint);
      detail = in_server_encoding(detail);
      ereport(ERROR, errcode(code), errmsg_internal("%s", message),
              *detail != '\0' ? errdetail_internal("%s", detail) : 0,
              *hint != '\0' ? errhint("%s", hint) : 0);
    });
  } catch (const ServerError& error) {
    return error.data;
  }
  pg_unreachable();
}

}  // namespace

void call_guarded(FunctionRef<void()> body) {
  MemoryContext context = CurrentMemoryContext;
  sigjmp_buf* outer_handler = PG_exception_stack;
  ErrorContextCallback* outer_callbacks = error_context_stack;
  ErrorData* volatile error = nullptr;
  PG_TRY();
  try {
    body();
  } catch (...) {
    PG_exception_stack = outer_handler;
    error_context_stack = outer_callbacks;
    throw;
  }
  PG_CATCH();
  error = take_error(context);
  PG_END_TRY();
  if (error != nullptr) throw ServerError{error};
}

ErrorData* describe_current_exception() noexcept {
  try {
    throw;
  } catch (const ServerError& error) {
    return error.data;
  } catch (const Error& error) {
    return describe(error.code(), error.what(), error.hint().c_str(), error.detail().c_str());
  } catch (const std::bad_alloc&) {
    return describe(ERRCODE_OUT_OF_MEMORY, "out of memory",
                    "Lower rinse.memory_limit to what the machine can give.");
  } catch (const std::exception& error) {
    return describe(ERRCODE_INTERNAL_ERROR, "unexpected failure in pg_rinse", "", error.what());
  } catch (...) {
    return describe(ERRCODE_INTERNAL_ERROR, "unexpected failure in pg_rinse");
  }
}

}  // namespace rinse::pg
