#include "pg/runtime/subtransaction.h"

#include "pg/runtime/encoding.h"

extern "C" {
#include <access/xact.h>
#include <utils/resowner.h>
}

namespace rinse::pg {
namespace {

std::string field_text(const char* field) {
  return field != nullptr ? std::string(to_utf8(field)) : std::string();
}

// A value or a row is too large for a page, an index or its type. The same code is raised when the
// server runs out of transaction ids or of room in a file.
bool is_too_large(const ErrorData& error) {
  const std::string_view file = error.filename != nullptr ? error.filename : "";
  return error.sqlerrcode == ERRCODE_PROGRAM_LIMIT_EXCEEDED && file.ends_with(".c") &&
         file != "varsup.c" && file != "multixact.c" && file != "xact.c" && file != "md.c";
}

}  // namespace

bool is_fault_of_data(const ErrorData& error) {
  switch (ERRCODE_TO_CATEGORY(error.sqlerrcode)) {
    case ERRCODE_DATA_EXCEPTION:
    case ERRCODE_INTEGRITY_CONSTRAINT_VIOLATION:
    case ERRCODE_CARDINALITY_VIOLATION:
    case ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION:
    // These are how functions and triggers refuse a value, as by RAISE without a code.
    case ERRCODE_CASE_NOT_FOUND:
    case ERRCODE_PLPGSQL_ERROR: return true;
    case ERRCODE_PROGRAM_LIMIT_EXCEEDED: return is_too_large(error);
    default: return error.sqlerrcode == ERRCODE_EXTERNAL_ROUTINE_EXCEPTION;
  }
}

std::optional<Failure> try_in_subtransaction(FunctionRef<void()> body,
                                             bool (*expected)(const ErrorData&)) {
  MemoryContext context = CurrentMemoryContext;
  ResourceOwner owner = CurrentResourceOwner;
  call([] { BeginInternalSubTransaction(nullptr); });
  MemoryContextSwitchTo(context);

  ErrorData* error = nullptr;
  try {
    body();
    call([] { ReleaseCurrentSubTransaction(); });
  } catch (...) {
    // The body may have left a context current that the rollback deletes.
    MemoryContextSwitchTo(context);
    error = describe_current_exception();
  }
  if (error != nullptr) call([] { RollbackAndReleaseCurrentSubTransaction(); });
  MemoryContextSwitchTo(context);
  CurrentResourceOwner = owner;

  if (error == nullptr) return std::nullopt;
  if (!expected(*error)) throw ServerError{error};
  Failure failure{error->sqlerrcode, field_text(error->message), field_text(error->detail),
                  field_text(error->constraint_name), field_text(error->column_name)};
  FreeErrorData(error);
  return failure;
}

void rolled_back(FunctionRef<void()> body) {
  static constexpr int done = sqlstate::pack("RN000");
  try_in_subtransaction(
      [&] {
        body();
        throw Error(done, "rolled back");
      },
      [](const ErrorData& error) { return error.sqlerrcode == done; });
}

}  // namespace rinse::pg
