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

}  // namespace

bool is_data_error(const ErrorData& error) {
  return ERRCODE_TO_CATEGORY(error.sqlerrcode) == ERRCODE_DATA_EXCEPTION;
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

}  // namespace rinse::pg
