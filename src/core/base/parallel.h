#pragma once

#include <cstddef>

#include "core/base/function_ref.h"

namespace rinse::parallel {

// rinse.threads, the calling thread included.
void set_threads(size_t count);
size_t threads();

// Runs work(task, thread) for each task below `tasks`, with `thread` below threads(). The calling
// thread is thread 0; the others must not touch PostgreSQL. The first exception stops the rest,
// and is rethrown once all threads have ended. A nested loop runs on its caller's thread alone.
void for_each(size_t tasks, FunctionRef<void(size_t task, size_t thread)> work);

// The same for steps too small to be tasks: runs work(first, end, thread) for each `batch` of them.
void for_each_batch(size_t steps, size_t batch,
                    FunctionRef<void(size_t first, size_t end, size_t thread)> work);

// The same with the largest tasks first, so that the threads end together.
void for_each_by_size(size_t tasks, FunctionRef<size_t(size_t task)> size_of,
                      FunctionRef<void(size_t task)> work);

// Ends the threads of a running loop, for a process that exits from inside it.
void abandon();

}  // namespace rinse::parallel
