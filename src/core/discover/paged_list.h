#pragma once

#include <memory>

#include "core/base/spill.h"

namespace rinse::discover {

// A list of plain items that is wholly in memory, or lies on a tape with one page of it in memory.
template <typename Item>
class PagedList {
 public:
  PagedList() = default;
  explicit PagedList(Vector<Item> items) : size_(items.size()), page_(std::move(items)) {}
  // The last `size` items on the tape.
  PagedList(std::shared_ptr<const spill::Tape> tape, uint64_t size)
      : tape_(std::move(tape)), offset_(tape_->size() - size * sizeof(Item)), size_(size) {}

  uint64_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Item front() const { return (*this)[0]; }
  Item back() const { return (*this)[size_ - 1]; }

  Item operator[](uint64_t index) const {
    if (index - first_ >= page_.size()) turn_to(index);
    return page_[index - first_];
  }

  // The first place from `first` to `end` whose item fails the test, as all later ones do.
  template <typename Test>
  uint64_t partition_point(uint64_t first, uint64_t end, const Test& test) const {
    while (first < end) {
      const uint64_t middle = first + (end - first) / 2;
      if (test((*this)[middle])) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    return first;
  }

 private:
  void turn_to(uint64_t index) const {
    constexpr uint64_t items_in_a_page = 2048 / sizeof(Item);
    first_ = index - index % items_in_a_page;
    page_.resize(std::min(items_in_a_page, size_ - first_));
    tape_->read(offset_ + first_ * sizeof(Item),
                {reinterpret_cast<char*>(page_.data()), page_.size() * sizeof(Item)});
  }

  std::shared_ptr<const spill::Tape> tape_;
  uint64_t offset_ = 0;
  uint64_t size_ = 0;
  mutable uint64_t first_ = 0;
  mutable Vector<Item> page_;
};

}  // namespace rinse::discover
