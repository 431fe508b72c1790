#pragma once

#include <array>

#include "core/base/function_ref.h"
#include "core/base/memory.h"
#include "core/errors/difference.h"

namespace rinse::errors {

// Finds among some thousand spellings those that may be near another. It has a bitmap of them for
// each character, length and initial, and so rules out 64 at a time by what they lack.
class SpellingIndex {
 public:
  explicit SpellingIndex(std::vector<Spelling> spellings);

  // Visits, in ascending order, the places before `end` of those that Spelling::may_be_near().
  void find(const Spelling& probe, size_t end, FunctionRef<void(size_t)> visit) const;

 private:
  static constexpr size_t longest = 63;

  // A bit for each of 64 spellings.
  struct Bitmaps {
    std::array<uint64_t, 64> having{};
    // By how many different characters they have at most.
    std::array<uint64_t, 65> within{};
    std::array<uint64_t, longest + 1> of_like_length{};
    std::array<uint64_t, 256> starting{};
    uint64_t abbreviated = 0;
  };

  static uint64_t candidates(const Spelling& probe, int characters, const Bitmaps& among);

  std::vector<Spelling> spellings_;
  Vector<Bitmaps> bitmaps_;
};

}  // namespace rinse::errors
