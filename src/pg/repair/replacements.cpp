#include "pg/repair/replacements.h"

#include <fmt/core.h>

#include "pg/runtime/notice.h"

namespace rinse::pg {

void Replacements::add(uint64_t row, Cell key, size_t column, Cell value, Cell new_value) {
  std::string bytes;
  spill::put(bytes, column);
  for (const Cell text : {key, value, new_value}) spill::put(bytes, text);
  by_row_.add({row, {}, bytes});
}

uint64_t Replacements::make(ChangeLog log, std::optional<std::string_view> key) {
  uint64_t made = 0;
  std::string example;
  const auto refused = [&](Cell row, const Failure& failure) {
    if (example.empty()) example = fmt::format("For the row {}: {}.", row, failure.message);
  };
  for (auto next = by_row_.read(); next;) {
    Arena texts;
    made += log.try_changing_cells(source_, key, read_batch(next, texts), refused);
  }
  if (!example.empty()) {
    notice(
        fmt::format("{} of the replacements were refused, and are left for review", size() - made),
        example);
  }
  return made;
}

// Each batch costs a scan of the table, so they are as large as the memory allows. The server
// holds several copies of a change, in arrays of under a gigabyte.
Vector<CellChange> Replacements::read_batch(Sorter<spill::Entry>::Reader& next,
                                            Arena& texts) const {
  const size_t most_bytes = std::min<size_t>(memory::limit() / 12, 256 << 20);
  Vector<CellChange> changes;
  while (next && texts.bytes() + changes.size() * sizeof(CellChange) < most_bytes) {
    for (const uint64_t place = next->prefix; next && next->prefix == place; ++next) {
      std::string_view bytes = texts.copy(next->payload);
      const std::string& column = source_.columns()[spill::take<size_t>(bytes)].name;
      changes.push_back(
          {spill::take<Cell>(bytes), column, spill::take<Cell>(bytes), spill::take<Cell>(bytes)});
    }
  }
  return changes;
}

}  // namespace rinse::pg
