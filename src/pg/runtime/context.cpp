#include "pg/runtime/context.h"

#include <fmt/core.h>

#include <exception>
#include <new>

extern "C" {
#include <utils/memutils.h>
}

namespace rinse::pg {

void* allocate(size_t bytes, MemoryContext context) {
  if (!AllocSizeIsValid(bytes)) {
    throw Error(ERRCODE_PROGRAM_LIMIT_EXCEEDED,
                fmt::format("a result of {} bytes is over PostgreSQL's limit of 1 GB", bytes),
                "Work on smaller values.");
  }
  void* block = MemoryContextAllocExtended(context, bytes, MCXT_ALLOC_NO_OOM);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

ScratchContext::ScratchContext()
    : outer_(CurrentMemoryContext), scratch_(call([] {
        return AllocSetContextCreate(CurrentMemoryContext, "pg_rinse scratch",
                                     ALLOCSET_DEFAULT_SIZES);
      })) {
  MemoryContextSwitchTo(scratch_);
}

ScratchContext::~ScratchContext() {
  MemoryContextSwitchTo(outer_);
  // After an error the server may still point into it; it then goes with its parent.
  if (std::uncaught_exceptions() == 0) MemoryContextDelete(scratch_);
}

void ScratchContext::reset() { MemoryContextReset(scratch_); }

}  // namespace rinse::pg
