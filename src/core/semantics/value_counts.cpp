#include "core/semantics/value_counts.h"

#include "core/column/hash.h"
#include "core/semantics/draw.h"

namespace rinse::semantics {
namespace {

// An entry's prefix is a value's hash, with its column in the low bits.
constexpr uint64_t column_bits = 0xFFFF;

}  // namespace

ValueCounts::ValueCounts(std::span<const std::string> names, size_t room)
    : room_(room), values_(names.size()), written_(room) {
  for (size_t i = 0; i < names.size(); ++i) columns_.push_back({names[i], &values_[i], 0});
}

void ValueCounts::add(const Batch& batch) {
  std::vector<Code> codes(batch.rows());
  for (size_t i = 0; i < columns_.size(); ++i) {
    columns_[i].rows += batch.rows();
    values_[i].add(batch.column(i), codes);
    if (values_[i].bytes() > 2 * room_ / columns_.size()) write_out(i);
  }
}

void ValueCounts::write_out(size_t column) {
  const Dictionary values = std::exchange(values_[column], {});
  columns_[column].distinct = columns_[column].with_comma = 0;
  for (Code code = 0; code < values.size(); ++code) {
    std::string count;
    spill::put(count, values.count(code));
    written_.add({(hash(values.value(code)) & ~column_bits) | column, values.value(code), count});
  }
}

void ValueCounts::for_each_value(FunctionRef<void(size_t, std::string_view, uint64_t)> visit) {
  std::string value;
  for (auto entry = written_.read(); entry;) {
    const uint64_t prefix = entry->prefix;
    uint64_t count = 0;
    for (value = entry->key; entry && entry->prefix == prefix && entry->key == value; ++entry) {
      std::string_view payload = entry->payload;
      count += spill::take<uint64_t>(payload);
    }
    visit(prefix & column_bits, value, count);
  }
}

std::vector<ColumnEvidence> ValueCounts::evidence() {
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (!columns_[i].distinct) continue;
    write_out(i);
    columns_[i].recounted = &values_[i];
  }
  for_each_value([&](size_t i, std::string_view value, uint64_t count) {
    ++*columns_[i].distinct;
    columns_[i].filled += count;
    *columns_[i].with_comma += value.find(',') != std::string_view::npos ? count : 0;
  });
  for_each_value([&](size_t i, std::string_view value, uint64_t count) {
    if (is_drawn(value, count, *columns_[i].distinct, columns_[i].filled))
      values_[i].add(value, count);
  });
  return columns_;
}

}  // namespace rinse::semantics
