#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/index/key.h"

// How the tree takes shape. Values are placed by rank, as in a B-tree, so an index filled by
// inserts comes out like one built by sorting. Searches ignore ranks and prune by boxes.
namespace rinse::index {

// The key of a subtree that holds all these.
std::string unite(std::span<const Key> keys);

// Least for the subtree in which the newcomer belongs.
float penalty(Key subtree, Key newcomer);

struct Split {
  // Positions of the keys; the first `left_count` of them go left.
  std::vector<size_t> order;
  size_t left_count;
  std::string left_key;
  std::string right_key;
};

// Needs at least two keys.
Split split(std::span<const Key> keys);

}  // namespace rinse::index
