#include "core/column/parts.h"

#include <algorithm>
#include <utility>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/column/row_group.h"

namespace rinse {
namespace {

// With so many rows in each part, a group's majority shows in each.
constexpr uint64_t rows_of_a_fair_share = 16;

// A dealt row is sorted by its part, then its place, and last says whether it is spread.
constexpr int part_shift = 41;
constexpr uint64_t place_mask = (uint64_t{1} << part_shift) - 1;

std::string_view bytes_of(const uint64_t& number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

void read_cells(std::string_view payload, std::span<Cell> cells) {
  for (Cell& cell : cells) cell = spill::take<Cell>(payload);
}

// Tells which group a row is in.
class GroupKey {
 public:
  explicit GroupKey(std::span<const size_t> columns)
      : columns_(columns), cells_(columns.empty() ? 0 : std::ranges::max(columns) + 1) {}

  // Empty for a row with a NULL, which is in none.
  std::string_view of(std::string_view payload) {
    read_cells(payload, cells_);
    key_.clear();
    for (const size_t column : columns_) {
      if (is_null(cells_[column])) return {};
      spill::put(key_, cells_[column]);
    }
    return key_;
  }

 private:
  std::span<const size_t> columns_;
  std::vector<Cell> cells_;
  std::string key_;
};

}  // namespace

Parts::Parts(std::vector<std::string> names, const Options& options)
    : names_(std::move(names)), options_(options), whole_(names_.size()) {
  for (size_t i = 0; i < names_.size(); ++i) whole_[i].name = names_[i];
}

size_t Parts::size() const {
  const PartSize& most = options_.size;
  return 1 + std::max(std::min(rows_ * contents() / most.cells, rows_ / most.rows_despite_cells),
                      std::min(bytes_ / most.bytes, rows_ / most.rows_despite_bytes));
}

uint64_t Parts::bytes_of_a_part() const {
  // A code, and often a place in a dictionary.
  constexpr uint64_t bytes_of_a_cell = 24;
  const PartSize& most = options_.size;
  const uint64_t read = (bytes_of_a_cell * rows_ * names_.size() + bytes_) / size();
  return is_finished_ ? read : std::max(read, bytes_of_a_cell * most.cells + most.bytes);
}

void Parts::add(const Batch& batch) {
  for (size_t i = 0; i < contents(); ++i) {
    for (const Cell cell : batch.column(i)) bytes_ += cell.size();
  }
  const uint64_t first = std::exchange(rows_, rows_ + batch.rows());
  if (is_whole()) {
    for (size_t i = 0; i < whole_.size(); ++i) whole_[i].append(batch.column(i));
    return;
  }
  if (!whole_.empty()) spool_whole();
  std::vector<Cell> cells(names_.size());
  for (size_t row = 0; row < batch.rows(); ++row) {
    for (size_t i = 0; i < cells.size(); ++i) cells[i] = batch.column(i)[row];
    spool(cells, first + row);
  }
}

void Parts::spool_whole() {
  const std::vector<Column> columns = std::exchange(whole_, {});
  std::vector<Cell> cells(columns.size());
  for (size_t row = 0; row < columns.front().rows(); ++row) {
    for (size_t i = 0; i < cells.size(); ++i) cells[i] = columns[i].cell(row);
    spool(cells, row);
  }
}

void Parts::spool(std::span<const Cell> row, uint64_t place) {
  record_.clear();
  for (const Cell cell : row.first(contents())) spill::put(record_, cell);
  const uint64_t of_contents = hash(record_);
  if (options_.ends_in_key) spill::put(record_, row.back());
  spool_.add({of_contents, bytes_of(place), record_});
}

void Parts::finish() {
  is_finished_ = true;
  if (!is_whole() && !options_.are_distinct) part_equal_rows();
}

// Each copy of a row gets a hash of its own, or they would all crowd into one part.
void Parts::part_equal_rows() {
  Sorter<spill::Entry> sorted;
  for (auto row = spool_.read(); row; ++row) sorted.add(*row);
  spool_ = Spool<spill::Entry>();
  for (auto row = sorted.read(); row;) {
    const uint64_t shared = row->prefix;
    for (uint64_t copy = 0; row && row->prefix == shared; ++row, ++copy)
      spool_.add({hash(bytes_of(shared), copy), row->key, row->payload});
  }
}

Dictionary Parts::large_groups(std::span<const size_t> grouped_by) const {
  Dictionary large;
  if (grouped_by.empty()) return large;
  const size_t parts = size();
  GroupKey key(grouped_by);
  Dictionary groups;
  for (auto row = spool_.read(); row; ++row) {
    const std::string_view group = row->prefix % parts == 0 ? key.of(row->payload) : "";
    if (!group.empty() && groups.count(groups.add(group)) == rows_of_a_fair_share) large.add(group);
  }
  return large;
}

Parts::Dealt Parts::deal(std::span<const size_t> grouped_by, size_t wanted) const {
  const size_t parts = size();
  const Dictionary large = large_groups(grouped_by);
  GroupKey key(grouped_by);
  Dealt dealt(names_);
  for (auto row = spool_.read(); row; ++row) {
    const std::string_view group = key.of(row->payload);
    const bool is_spread = !group.empty() && large.find(group);
    const uint64_t part = (group.empty() || is_spread ? row->prefix : hash(group, 1)) % parts;
    if (part >= wanted) continue;
    std::string_view place = row->key;
    const uint64_t order = 2 * spill::take<uint64_t>(place) + (is_spread ? 1 : 0);
    dealt.rows_.add({part << part_shift | order, {}, row->payload});
  }
  dealt.rows_.finish();
  return dealt;
}

std::vector<Column> Parts::sample(std::span<const size_t> grouped_by) const {
  std::vector<Column> columns(names_.size());
  for (size_t i = 0; i < names_.size(); ++i) columns[i].name = names_[i];
  deal(grouped_by, 1).for_each([&](size_t /*number*/, Part part) {
    columns = std::move(part.columns);
  });
  return columns;
}

// It is read beside the work on a part, which needs the memory more.
Parts::Dealt::Dealt(std::vector<std::string> names)
    : names_(std::move(names)), rows_(std::min<size_t>(spill::room() / 2, 16 << 20)) {}

void Parts::Dealt::for_each(FunctionRef<void(size_t, Part)> visit) {
  for (auto row = rows_.read(); row;) {
    const size_t number = row->prefix >> part_shift;
    visit(number, read_part(row));
  }
}

Part Parts::Dealt::read_part(Sorter<spill::Entry>::Reader& row) const {
  Part part{std::vector<Column>(names_.size())};
  RowGroup group(names_.size(), std::min<size_t>(RowGroup::usual_bytes(), 1 << 20));
  const auto encode = [&] {
    group.for_each_column(
        [&](size_t i, std::span<const Cell> cells) { part.columns[i].append(cells); });
    group.clear();
  };
  const size_t number = row->prefix >> part_shift;
  for (; row && row->prefix >> part_shift == number; ++row) {
    part.places.push_back((row->prefix & place_mask) / 2);
    part.is_spread.push_back(row->prefix % 2 == 1);
    std::string_view cells = row->payload;
    for (size_t i = 0; i < names_.size(); ++i) group.set(i, spill::take<Cell>(cells));
    group.end_row();
    if (group.full()) encode();
  }
  encode();
  for (size_t i = 0; i < names_.size(); ++i) {
    part.columns[i].name = names_[i];
    part.columns[i].codes.shrink_to_fit();
  }
  return part;
}

bool Parts::has_thin_groups(const Column& sampled) const {
  const Dictionary& values = sampled.dictionary;
  uint64_t filled = 0;
  uint64_t repeats = 0;
  for (Code code = 0; code < values.size(); ++code) {
    filled += values.count(code);
    if (values.count(code) < rows_of_a_fair_share) repeats += values.count(code) - 1;
  }
  // A row's like is in the same part only once in size() times. With fewer than one row in eight
  // repeating another, the column is a key with some duplicates.
  return repeats > 0 && 8 * repeats * size() >= filled;
}

void Parts::for_each_row(FunctionRef<void(uint64_t, std::span<const Cell>)> visit) const {
  std::vector<Cell> cells(names_.size());
  for (auto row = spool_.read(); row; ++row) {
    read_cells(row->payload, cells);
    visit(row->prefix, cells);
  }
}

}  // namespace rinse
