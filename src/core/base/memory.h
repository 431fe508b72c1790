#pragma once

#include <cstddef>
#include <vector>

// Memory that grows with a table is counted, for the whole process, against rinse.memory_limit.
// Scratch space that grows only with one value may use the plain containers.
namespace rinse::memory {

void set_limit(size_t bytes);
size_t limit();
size_t used();
size_t available();

// Throws an Error that names the setting when the limit would be passed.
void* allocate(size_t bytes);
void release(void* block, size_t bytes) noexcept;

// Starts to load what will soon be read. Without the asm, GCC drops a function that does only this.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

template <typename T>
struct Allocator {
  static_assert(alignof(T) <= alignof(std::max_align_t));
  using value_type = T;

  Allocator() = default;
  template <typename Other>
  Allocator(const Allocator<Other>& /*other*/) {}

  T* allocate(size_t count) { return static_cast<T*>(memory::allocate(count * sizeof(T[1]))); }
  void deallocate(T* block, size_t count) noexcept { release(block, count * sizeof(T[1])); }
  bool operator==(const Allocator& /*other*/) const { return true; }
};

}  // namespace rinse::memory

namespace rinse {

template <typename T>
using Vector = std::vector<T, memory::Allocator<T>>;

}  // namespace rinse
