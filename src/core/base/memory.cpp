#include "core/base/memory.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "core/base/error.h"

namespace rinse::memory {
namespace {

std::atomic<size_t> limit_bytes = SIZE_MAX;
std::atomic<size_t> used_bytes = 0;

}  // namespace

void set_limit(size_t bytes) { limit_bytes = bytes; }
size_t limit() { return limit_bytes; }
size_t used() { return used_bytes; }

size_t available() {
  const size_t in_use = used();
  return in_use < limit() ? limit() - in_use : 0;
}

void* allocate(size_t bytes) {
  if (bytes > available()) {
    throw Error(sqlstate::out_of_memory,
                fmt::format("this call needs more than rinse.memory_limit ({} kB)", limit() / 1024),
                "Raise rinse.memory_limit, or work on fewer rows or columns.");
  }
  void* block = std::malloc(bytes);
  if (block == nullptr) throw std::bad_alloc();
  used_bytes += bytes;
  return block;
}

void release(void* block, size_t bytes) noexcept {
  std::free(block);
  used_bytes -= bytes;
}

}  // namespace rinse::memory
