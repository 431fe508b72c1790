#include "core/column/row_group.h"

#include <algorithm>
#include <array>

#include "core/base/host.h"
#include "core/base/parallel.h"

namespace rinse {
namespace {

template <typename T>
std::span<const char> raw(const T* items, size_t count) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

template <typename T>
std::span<char> raw_room(T* items, size_t count) {
  return {reinterpret_cast<char*>(items), count * sizeof(T)};
}

}  // namespace

// A dictionary may grow by a dozen times the bytes of a group before anybody looks at its size.
size_t RowGroup::usual_bytes() {
  return std::clamp<size_t>(memory::limit() / 128, 64 << 10, 4 << 20);
}

void RowGroup::Packed::grow(size_t more) {
  Vector<char> larger(std::max(2 * text.size(), used + more));
  std::memcpy(larger.data(), text.data(), used);
  text.swap(larger);
}

void RowGroup::clear() {
  size_t room = 0;
  for (Packed& packed : columns_) {
    packed.sizes.clear();
    packed.used = 0;
    room += packed.text.size();
  }
  // Or each column would keep the room for its longest value.
  if (room > 4 * max_bytes_) {
    for (Packed& packed : columns_) packed = Packed();
  }
  row_ends_.clear();
  bytes_ = 0;
}

Cell RowGroup::take_cell(const char*& text, uint32_t size) {
  const Cell cell(size == null_size ? nullptr : text, size & ~null_size);
  text += cell.size();
  return cell;
}

std::vector<const char*> RowGroup::starts() const {
  std::vector<const char*> texts;
  texts.reserve(columns());
  for (const Packed& packed : columns_) texts.push_back(packed.text.data());
  return texts;
}

void RowGroup::pour_into(RowGroup& group, FunctionRef<void()> empty) const {
  std::vector<const char*> texts = starts();
  for (size_t first = 0, end = 0; first < rows(); first = end) {
    const uint64_t poured = first > 0 ? row_ends_[first - 1] : 0;
    for (const uint64_t held = group.bytes_; end < rows() && !group.full(); ++end) {
      group.bytes_ = held + row_ends_[end] - poured;
      group.row_ends_.push_back(group.bytes_);
    }
    for (size_t i = 0; i < columns(); ++i) {
      const auto sizes = std::span(columns_[i].sizes).subspan(first, end - first);
      size_t length = 0;
      for (const uint32_t size : sizes) length += size & ~null_size;
      Packed& packed = group.columns_[i];
      packed.sizes.insert(packed.sizes.end(), sizes.begin(), sizes.end());
      std::memcpy(packed.extend(length), texts[i], length);
      texts[i] += length;
    }
    if (group.full()) empty();
  }
}

void RowGroup::pour_into(Batch& batch, FunctionRef<void()> empty) const {
  std::vector<const char*> texts = starts();
  for (size_t row = 0; row < rows(); ++row) {
    for (size_t i = 0; i < texts.size(); ++i) {
      batch.set(i, take_cell(texts[i], columns_[i].sizes[row]));
    }
    batch.end_row();
    if (batch.full()) empty();
  }
}

void RowGroup::for_each_batch(FunctionRef<void(const Batch&)> work) const {
  Batch batch(columns());
  const auto empty = [&] {
    work(batch);
    batch.clear();
  };
  pour_into(batch, empty);
  if (batch.rows() > 0) empty();
}

void RowGroup::for_each_column(FunctionRef<void(size_t, std::span<const Cell>)> work) const {
  const auto hand_over = [&](size_t column) {
    std::array<Cell, 1024> cells;
    const Packed& packed = columns_[column];
    const char* text = packed.text.data();
    for (size_t first = 0; first < rows(); first += cells.size()) {
      const size_t count = std::min(cells.size(), rows() - first);
      for (size_t i = 0; i < count; ++i) cells[i] = take_cell(text, packed.sizes[first + i]);
      work(column, std::span(cells).first(count));
      check_interrupts();
    }
  };
  constexpr size_t worth_a_thread = 256 << 10;
  if (bytes_ < worth_a_thread) {
    for (size_t column = 0; column < columns(); ++column) hand_over(column);
    return;
  }
  const auto bytes_of = [&](size_t column) { return columns_[column].used; };
  parallel::for_each_by_size(columns(), bytes_of, hand_over);
}

void RowGroup::write(FunctionRef<void(std::span<const char>)> put) const {
  std::vector<size_t> counts;
  counts.reserve(columns() + 1);
  for (const Packed& packed : columns_) counts.push_back(packed.used);
  counts.push_back(rows());
  put(raw(counts.data(), counts.size()));
  put(raw(row_ends_.data(), rows()));
  for (const Packed& packed : columns_) {
    put(raw(packed.sizes.data(), rows()));
    put(raw(packed.text.data(), packed.used));
  }
}

void RowGroup::read(FunctionRef<void(std::span<char>)> get) {
  clear();
  std::vector<size_t> counts(columns() + 1);
  get(raw_room(counts.data(), counts.size()));
  row_ends_.resize(counts.back());
  get(raw_room(row_ends_.data(), rows()));
  bytes_ = row_ends_.empty() ? 0 : row_ends_.back();
  for (size_t i = 0; i < columns(); ++i) {
    columns_[i].sizes.resize(rows());
    get(raw_room(columns_[i].sizes.data(), rows()));
    get(raw_room(columns_[i].extend(counts[i]), counts[i]));
  }
}

}  // namespace rinse
