#include "core/match/spilled_table.h"

#include <atomic>
#include <deque>

#include "core/base/parallel.h"
#include "core/match/keys.h"

namespace rinse::match {
namespace {

void add_to_batch(std::string_view cells, size_t columns, Batch& batch) {
  for (size_t i = 0; i < columns; ++i) batch.set(i, spill::take<Cell>(cells));
  batch.end_row();
}

}  // namespace

void unpack(std::string_view payload, std::vector<Cell>& cells) {
  for (cells.clear(); !payload.empty();) cells.push_back(spill::take<Cell>(payload));
}

void SpilledTable::add(std::span<const Cell> row) {
  if (rows() >= INT32_MAX) {
    throw Error(sqlstate::program_limit_exceeded, "cannot match more than 2147483647 rows",
                "Work on a part of the table.");
  }
  cells_.clear();
  for (const Cell cell : row.first(columns_.size())) spill::put(cells_, cell);
  bytes_ += cells_.size();
  rows_.add({start_of_key(row.back()), row.back(), cells_});
}

void SpilledTable::add(const Table& table) {
  std::vector<Cell> cells;
  for (Row row = 0; row < table.rows(); ++row) {
    cells.clear();
    for (const Column& column : table.columns) cells.push_back(column.cell(row));
    cells.push_back(table.keys.cell(row));
    add(cells);
  }
}

void SpilledTable::for_each_batch(FunctionRef<void(const Batch&)> visit) {
  Batch batch(columns_.size());
  for (auto row = read(); row; ++row) {
    add_to_batch(row->payload, columns_.size(), batch);
    if (!batch.full()) continue;
    visit(batch);
    batch.clear();
  }
  if (batch.rows() > 0) visit(batch);
}

void SpilledTable::for_each_with_keys(
    const Model& model, size_t side, size_t room,
    FunctionRef<void(const spill::Entry&, std::string_view packed)> visit) {
  Sorter<spill::Entry> from_shards(room);
  if (shards) {
    shards->for_each_row(model_for_keys(model, side), [&](Cell key, std::string_view packed) {
      from_shards.add({start_of_key(key), key, packed});
    });
  }
  std::deque<RowKeys> keys;
  while (keys.size() < parallel::threads()) keys.emplace_back(model, side, columns_);
  const size_t most_bytes = std::clamp<size_t>(room / 8, 1, 1 << 20);
  Arena texts;
  Vector<spill::Entry> batch;
  std::vector<std::string> packed;
  std::atomic<uint64_t> rejected = 0;
  auto sent = from_shards.read();
  for (auto row = read(); row; batch.clear(), texts.clear()) {
    for (size_t bytes = 0; row && bytes < most_bytes; ++row) {
      while (sent && *sent < *row) ++sent;
      packed.resize(std::max(packed.size(), batch.size() + 1));
      packed[batch.size()] = sent && sent->key == row->key ? sent->payload : "";
      batch.push_back({row->prefix, texts.copy(row->key), texts.copy(row->payload)});
      bytes += sizeof(spill::Entry) + row->key.size() + row->payload.size();
    }
    parallel::for_each_batch(batch.size(), 256, [&](size_t first, size_t end, size_t thread) {
      std::vector<Cell> cells;
      for (size_t i = first; i < end; ++i) {
        unpack(batch[i].payload, cells);
        if (keys[thread].is_packed_from(cells, packed[i])) continue;
        if (!packed[i].empty()) ++rejected;
        keys[thread].pack(cells, packed[i]);
      }
    });
    for (size_t i = 0; i < batch.size(); ++i) visit(batch[i], packed[i]);
  }
  if (rejected > 0) shards->reject(rejected);
}

std::optional<std::string> SpilledTable::repeated_key() {
  std::optional<std::string> last;
  for (auto row = read(); row; ++row) {
    if (last == row->key) return last;
    last = row->key;
  }
  return std::nullopt;
}

Vector<std::optional<Row>> SpilledTable::find(const Dictionary& keys) {
  Vector<std::optional<Row>> found(keys.size());
  if (found.empty()) return found;
  Row number = 0;
  for (auto row = read(); row; ++row, ++number) {
    if (const std::optional<Code> code = keys.find(row->key)) found[*code] = number;
  }
  return found;
}

LoadedRows::LoadedRows(const SpilledTable& whole)
    : whole_(whole), batch_(whole.columns().size() + 1) {
  for (const std::string& name : whole.columns()) {
    Column& column = columns_.emplace_back();
    column.name = name;
    if (whole.info != nullptr) {
      column.info =
          std::make_shared<const semantics::ColumnInfo>(whole.info->columns[columns_.size() - 1]);
    }
  }
}

void LoadedRows::add(Cell key, std::string_view cells) {
  batch_.set(columns_.size(), key);
  add_to_batch(cells, columns_.size(), batch_);
  if (batch_.full()) flush();
}

void LoadedRows::flush() {
  for (size_t i = 0; i < columns_.size(); ++i) columns_[i].append(batch_.column(i));
  keys_.append(batch_.column(columns_.size()));
  batch_.clear();
}

Table LoadedRows::table() {
  flush();
  batch_ = Batch(0);
  return {columns_, keys_, whole_.info, whole_.rows()};
}

}  // namespace rinse::match
