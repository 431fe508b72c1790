#pragma once

#include <cstddef>
#include <utility>

#include "pg/runtime/boundary.h"

// C++ objects in PostgreSQL's memory contexts.
namespace rinse::pg {

// palloc that throws instead of jumping, and needs no guard.
void* allocate(size_t bytes, MemoryContext context = CurrentMemoryContext);

// Makes an object that is destroyed when `context` is reset, also after an error.
template <typename T, typename... Arguments>
T* make_in(MemoryContext context, Arguments&&... arguments) {
  auto* callback =
      static_cast<MemoryContextCallback*>(allocate(sizeof(MemoryContextCallback), context));
  auto* object = new T(std::forward<Arguments>(arguments)...);
  callback->func = [](void* erased) { delete static_cast<T*>(erased); };
  callback->arg = object;
  MemoryContextRegisterResetCallback(context, callback);
  return object;
}

// A context of its own for what a loop allocates, current while this object lives.
class ScratchContext {
 public:
  ScratchContext();
  ScratchContext(const ScratchContext&) = delete;
  ScratchContext& operator=(const ScratchContext&) = delete;
  ~ScratchContext();

  void reset();

 private:
  MemoryContext outer_;
  MemoryContext scratch_;
};

// Makes an existing context current while this object lives.
class InContext {
 public:
  explicit InContext(MemoryContext context) : outer_(MemoryContextSwitchTo(context)) {}
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;
  ~InContext() { MemoryContextSwitchTo(outer_); }

 private:
  MemoryContext outer_;
};

}  // namespace rinse::pg
