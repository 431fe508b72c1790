#include "core/column/arena.h"

#include <algorithm>
#include <utility>

namespace rinse {

Arena::~Arena() {
  for (const Block& block : blocks_) memory::release(block.start, block.size);
}

void Arena::add_block(size_t needed) {
  // Blocks double, so that both 1,600 small columns and one huge one waste little.
  constexpr size_t min_block = 256;
  constexpr size_t max_block = 4 << 20;
  const size_t size = std::max(needed + 1, std::clamp(bytes_, min_block, max_block));
  if (blocks_.size() == blocks_.capacity()) blocks_.reserve(2 * blocks_.size() + 1);
  free_ = static_cast<char*>(memory::allocate(size));
  blocks_.push_back({free_, size});
  room_ = size;
  bytes_ += size;
}

void Arena::clear() {
  if (blocks_.empty()) return;
  std::swap(blocks_.front(), blocks_.back());
  for (; blocks_.size() > 1; blocks_.pop_back()) {
    memory::release(blocks_.back().start, blocks_.back().size);
  }
  free_ = blocks_.front().start;
  room_ = bytes_ = blocks_.front().size;
}

void Arena::swap(Arena& other) noexcept {
  blocks_.swap(other.blocks_);
  std::swap(free_, other.free_);
  std::swap(room_, other.room_);
  std::swap(bytes_, other.bytes_);
}

}  // namespace rinse
