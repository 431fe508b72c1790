#pragma once

#include <span>

#include "core/base/function_ref.h"
#include "core/base/memory.h"
#include "core/index/key.h"
#include "pg/runtime/postgres.h"

extern "C" {
#include <access/gist.h>
}

namespace rinse::pg::fuzzy {

// Starts to load a part of a page, from its end downwards, which is how its keys lie.
inline void prefetch(const char* first, size_t bytes) {
  constexpr size_t cache_line = 64;
  for (size_t end = bytes; end > 0; end -= cache_line) memory::prefetch(first + end - 1);
}

// For the key of a subtree that a search is testing. If that subtree is one leaf, and can be read
// safely and without waiting, this shows all the values in it that the search could return.
void peek_below(const GISTENTRY& entry, FunctionRef<void(std::span<const index::Key>)> look);

}  // namespace rinse::pg::fuzzy
