#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

// Indexes store all of this, so a change here is a change of their format.
namespace rinse::index {

// Which characters a text has, and how often: each bit says something like "has a second e". One
// edit clears at most one bit and sets at most one, wherever in the text it falls.
using Signature = uint64_t;

struct Outline {
  Signature signature = 0;
  size_t length = 0;
};

Outline outline_of(std::string_view folded);

// Puts similar outlines near one another: by length, then along a Gray code of the signature.
uint64_t rank_of(Outline outline);

// What is true of every text in a set. It is stored as it stands, at any alignment.
struct [[gnu::packed]] Box {
  // A `longest` of this stands for any length.
  static constexpr uint16_t max_length = UINT16_MAX;

  Signature in_all;
  Signature in_any;
  uint16_t shortest;
  uint16_t longest;

  static Box around(Outline outline) {
    const auto length = static_cast<uint16_t>(std::min<size_t>(outline.length, max_length));
    return {outline.signature, outline.signature, length, length};
  }

  Box joined(const Box& other) const {
    return {in_all & other.in_all, in_any | other.in_any,
            shortest < other.shortest ? shortest : other.shortest,
            longest > other.longest ? longest : other.longest};
  }

  // How many bits and lengths it leaves open.
  int looseness() const { return std::popcount(in_all ^ in_any) + longest - shortest; }
};

inline Box hull_of(std::span<const Box> boxes) {
  Box hull = boxes.front();
  for (const Box& box : boxes) hull = hull.joined(box);
  return hull;
}

// The best that a text in a box could do against a query.
struct BestCase {
  size_t length;
  // Characters that the two have in common, counting repeats.
  size_t shared;
};

inline BestCase best_case(const Box& box, Outline query) {
  const size_t missing = std::popcount(query.signature & ~box.in_any);
  const size_t extra = std::popcount(box.in_all & ~query.signature);
  const size_t longest = box.longest == Box::max_length ? SIZE_MAX : box.longest;
  // Every measure here is best at the length that has room for just the shared and the extra.
  const size_t length = std::clamp<size_t>(query.length - missing + extra, box.shortest, longest);
  return {length, std::min(query.length - missing, length - extra)};
}

inline size_t fewest_edits(const Box& box, Outline query) {
  const BestCase best = best_case(box, query);
  return std::max(query.length, best.length) - best.shared;
}

}  // namespace rinse::index
