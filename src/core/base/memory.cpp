#include "core/base/memory.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/base/spill.h"

namespace rinse::memory {
namespace {

std::atomic<size_t> limit_bytes = SIZE_MAX;
std::atomic<size_t> used_bytes = 0;
// The most that was in use since memory last went back to the system.
std::atomic<size_t> peak_bytes = 0;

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

// glibc keeps what is freed, and an idle backend would hold its largest call's memory for good.
void give_back_after_a_peak(size_t in_use) {
  constexpr size_t worth_it = 16 << 20;
  const size_t peak = peak_bytes.load(std::memory_order_relaxed);
  if (peak < worth_it || in_use > peak / 32) return;
  peak_bytes = in_use;
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace

Exhausted::Exhausted()
    : Error(sqlstate::out_of_memory,
            fmt::format("this call needs more than rinse.memory_limit ({} kB)", limit() / 1024),
            "Raise rinse.memory_limit, or work on fewer rows or columns.") {}

Exhausted::Exhausted(std::string_view what, size_t bytes_needed, std::string_view way_out)
    : Error(sqlstate::out_of_memory, Exhausted().what(),
            fmt::format("Raise rinse.memory_limit, or {}.", way_out),
            fmt::format("{} needs about {} MB.", what, (bytes_needed >> 20) + 1)) {}

void set_limit(size_t bytes) { limit_bytes = bytes; }
size_t limit() { return limit_bytes; }
size_t used() { return used_bytes; }

size_t available() {
  const size_t in_use = used();
  return in_use < limit() ? limit() - in_use : 0;
}

void* allocate(size_t bytes) {
  if (bytes > available()) throw Exhausted();
  void* block = bytes < huge_page ? std::malloc(bytes) : allocate_huge(bytes);
  if (block == nullptr) throw std::bad_alloc();
  const size_t in_use = used_bytes += bytes;
  if (in_use > peak_bytes.load(std::memory_order_relaxed)) peak_bytes = in_use;
  return block;
}

void release(void* block, size_t bytes) noexcept {
  std::free(block);
  give_back_after_a_peak(used_bytes -= bytes);
}

}  // namespace rinse::memory
