#include "core/repair/table_counts.h"

#include "core/column/hash.h"
#include "core/repair/vocabulary.h"

namespace rinse::repair {

TableCounts::TableCounts(Parts::Dealt& parts, std::span<const Wanted> wanted)
    : distinct_(2 * wanted.size()), shared_(std::min<size_t>(spill::room() / 4, 4 << 20)) {
  Sorter<Count> by_value(std::min<size_t>(spill::room(), 16 << 20));
  parts.for_each([&](size_t number, Part part) {
    const auto add = [&](const Dictionary& texts, uint32_t list) {
      for (Code code = 0; code < texts.size(); ++code) {
        const std::string_view text = texts.value(code);
        by_value.add({hash(text, list), list % 2 == 0 ? code : hash_of_word(text),
                      static_cast<uint32_t>(texts.count(code)), static_cast<uint32_t>(number),
                      list});
      }
    };
    for (uint32_t column = 0; column < wanted.size(); ++column, check_interrupts()) {
      const Dictionary& values = part.columns[column].dictionary;
      if (wanted[column] >= Wanted::values) add(values, 2 * column);
      if (wanted[column] == Wanted::values_and_words) add(long_words_of(values), 2 * column + 1);
    }
  });
  Vector<Count> alike;
  for (auto count = by_value.read(); count; alike.clear()) {
    uint64_t rows = 0;
    for (const uint64_t value = count->order; count && count->order == value; ++count) {
      alike.push_back(*count);
      rows += count->rows;
    }
    ++distinct_[alike.front().list];
    if (alike.size() == 1) continue;
    for (Count one : alike) {
      one.order = place_of(one.part, one.list) << 32 | one.code;
      one.rows = std::min<uint64_t>(rows, UINT32_MAX);
      shared_.add(one);
    }
  }
  next_.emplace(shared_.read());
}

Vector<uint32_t> TableCounts::of(size_t part, size_t column, const Dictionary& values) {
  Vector<uint32_t> rows(values.size());
  for (Code code = 0; code < values.size(); ++code) rows[code] = values.count(code);
  for (auto& count = *next_; count && count->order >> 32 == place_of(part, 2 * column); ++count)
    rows[count->code] = count->rows;
  return rows;
}

WordCounts TableCounts::words_of(size_t part, size_t column) {
  WordCounts words;
  for (auto& count = *next_; count && count->order >> 32 == place_of(part, 2 * column + 1); ++count)
    words.add(count->code, count->rows);
  return words;
}

}  // namespace rinse::repair
