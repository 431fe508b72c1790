#pragma once

#include <cstring>
#include <string_view>

#include "core/base/memory.h"

namespace rinse {

// Owns copies of many strings, at addresses that stay put.
class Arena {
 public:
  Arena() = default;
  Arena(Arena&& other) noexcept { swap(other); }
  Arena& operator=(Arena&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Arena();

  // The copy of an empty string still has an address.
  std::string_view copy(std::string_view text) {
    if (text.size() >= room_) add_block(text.size());
    char* start = free_;
    if (!text.empty()) std::memcpy(start, text.data(), text.size());
    free_ += text.size();
    room_ -= text.size();
    return {start, text.size()};
  }

  // Forgets the strings, and keeps the latest block for the next ones.
  void clear();
  size_t bytes() const { return bytes_; }

 private:
  struct Block {
    char* start;
    size_t size;
  };

  void add_block(size_t needed);
  void swap(Arena& other) noexcept;

  Vector<Block> blocks_;
  char* free_ = nullptr;
  size_t room_ = 0;
  size_t bytes_ = 0;
};

}  // namespace rinse
