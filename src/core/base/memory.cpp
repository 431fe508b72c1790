#include "core/base/memory.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "core/base/error.h"

namespace rinse::memory {
namespace {

std::atomic<size_t> limit_bytes = SIZE_MAX;
std::atomic<size_t> used_bytes = 0;

constexpr size_t huge_page = 2 << 20;

// On small pages, first touching a large table and missing the TLB in it cost more than filling it.
void* allocate_huge(size_t bytes) {
  void* block = nullptr;
  if (posix_memalign(&block, huge_page, bytes) != 0) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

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
  void* block = bytes < huge_page ? std::malloc(bytes) : allocate_huge(bytes);
  if (block == nullptr) throw std::bad_alloc();
  used_bytes += bytes;
  return block;
}

void release(void* block, size_t bytes) noexcept {
  std::free(block);
  used_bytes -= bytes;
}

}  // namespace rinse::memory
