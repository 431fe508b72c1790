#include "core/repair/table_counts.h"

#include "core/column/hash.h"

namespace rinse::repair {

TableCounts::TableCounts(Parts::Dealt& parts, const std::vector<bool>& is_counted)
    : distinct_(is_counted.size()), shared_(std::min<size_t>(spill::room() / 4, 4 << 20)) {
  Sorter<Count> by_value(std::min<size_t>(spill::room(), 16 << 20));
  parts.for_each([&](size_t number, Part part) {
    for (uint32_t column = 0; column < is_counted.size(); ++column, check_interrupts()) {
      const Dictionary& values = part.columns[column].dictionary;
      for (Code code = 0; is_counted[column] && code < values.size(); ++code) {
        by_value.add({hash(values.value(code), column), code,
                      static_cast<uint32_t>(values.count(code)), static_cast<uint32_t>(number),
                      column});
      }
    }
  });
  Vector<Count> alike;
  for (auto count = by_value.read(); count; alike.clear()) {
    uint64_t rows = 0;
    for (const uint64_t value = count->order; count && count->order == value; ++count) {
      alike.push_back(*count);
      rows += count->rows;
    }
    ++distinct_[alike.front().column];
    if (alike.size() == 1) continue;
    for (Count one : alike) {
      one.order = place_of(one.part, one.column) << 32 | one.code;
      one.rows = std::min<uint64_t>(rows, UINT32_MAX);
      shared_.add(one);
    }
  }
  next_.emplace(shared_.read());
}

Vector<uint32_t> TableCounts::of(size_t part, size_t column, const Dictionary& values) {
  Vector<uint32_t> rows(values.size());
  for (Code code = 0; code < values.size(); ++code) rows[code] = values.count(code);
  for (auto& count = *next_; count && count->order >> 32 == place_of(part, column); ++count)
    rows[count->code] = count->rows;
  return rows;
}

}  // namespace rinse::repair
