// The rows are sorted by the hash of their normalized values, which numbers the records. Their keys
// are sorted, which gives the blocks, and the blocks' pairs are sorted to drop the repeats.
#include "core/match/spilled_records.h"

#include "core/match/keys.h"

namespace rinse::match {
namespace {

// So that the bytes sort as the numbers do.
void put_sortable(std::string& bytes, uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<char>(number >> shift));
}

// Pairs each record with those that came just before it.
void pair_in_windows(Sorter<spill::Entry>& ordered, FunctionRef<size_t(uint64_t)> window_of,
                     FunctionRef<void(Pair)> add) {
  std::deque<Record> before;
  uint64_t block = 0;
  for (auto entry = ordered.read(); entry; ++entry) {
    if (std::exchange(block, entry->prefix) != entry->prefix) before.clear();
    std::string_view payload = entry->payload;
    const auto record = spill::take<Record>(payload);
    for (const Record other : before) add(Pair::of(other, record));
    before.push_back(record);
    if (before.size() >= window_of(block)) before.pop_front();
  }
}

}  // namespace

SpilledRecords::SpilledRecords(std::span<SpilledTable* const> tables, Model model,
                               std::span<const Verdict> verdicts, const Anchors& anchors,
                               size_t room)
    : tables_(tables.begin(), tables.end()),
      model_(std::move(model)),
      room_(room),
      verdicts_(verdicts.begin(), verdicts.end()) {
  for (const Verdict& verdict : verdicts) {
    with_verdicts_[0].push_back({0, verdict.row});
    with_verdicts_[tables.size() - 1].push_back({0, verdict.other_row});
  }
  for (auto& rows : with_verdicts_) std::ranges::sort(rows, {}, &Piece::Origin::row);

  Sorter<Pair> pairs(room_);
  Sorter<Need> crowded(room_);
  {
    Sorter<Keyed> keyed(room_);
    for (size_t table = 0; table < tables.size(); ++table) {
      number_records(table, anchors, keyed, pairs);
      if (table == 0) split_ = size_;
    }
    pair_blocks(keyed, crowded, pairs);
  }
  pair_neighbours(crowded, pairs);
  std::optional<Pair> last;
  for (auto pair = pairs.read(); pair; ++pair) {
    if (std::exchange(last, *pair) != *pair) candidates_.add(*pair);
  }

  const auto record_of = [&](size_t table, Row row) {
    return std::ranges::lower_bound(with_verdicts_[table], row, {}, &Piece::Origin::row)->record;
  };
  for (const auto& [row, other_row, same] : verdicts)
    decided_.push_back(
        {Pair::of(record_of(0, row), record_of(tables.size() - 1, other_row)), same});
}

// In Records and the table under them, if a fair share of the values are distinct.
size_t SpilledRecords::bytes_for_a_row() const {
  size_t bytes = 0;
  for (const SpilledTable* table : tables_)
    bytes = std::max(bytes, 64 * (1 + table->columns().size()) + 6 * table->mean_bytes());
  return bytes;
}

bool SpilledRecords::has_verdict(size_t table, Row row) const {
  return std::ranges::binary_search(with_verdicts_[table], row, {}, &Piece::Origin::row);
}

Code SpilledRecords::distinct_source(size_t table, std::string_view cells) const {
  const Names& sources = model_.distinct_sources;
  if (sources.empty()) return null_code;
  for (const std::string& column : tables_[table]->columns()) {
    const auto cell = spill::take<Cell>(cells);
    if (column != model_.source_column) continue;
    const auto found = is_null(cell) ? sources.end() : std::ranges::find(sources, cell);
    return found == sources.end() ? null_code : static_cast<Code>(found - sources.begin());
  }
  refuse_unread_column(model_.source_column);
}

// Into the order of Records::collapse(). The payload is the row, its keys, its own key and its
// cells.
void SpilledRecords::sort_rows(size_t table, Sorter<spill::Entry>& sorted) const {
  std::string order;
  std::string payload;
  Row number = 0;
  const auto add = [&](const spill::Entry& row, std::string_view packed) {
    if (number % 4096 == 0) report_progress("preparing rows", number, tables_[table]->rows());
    const bool is_alone =
        distinct_source(table, row.payload) != null_code || has_verdict(table, number);
    order.assign(1, is_alone ? '\0' : '\1');
    put_sortable(order, number);
    spill::take<uint64_t>(packed);  // its digest
    const auto hash = spill::take<uint64_t>(packed);
    payload.clear();
    spill::put(payload, number++);
    spill::put(payload, packed);
    spill::put(payload, row.key);
    sorted.add({hash, order, payload.append(row.payload)});
  };
  tables_[table]->for_each_with_keys(model_, table, room_, add);
}

// Rows with equal hashes are taken to be equal: among 100 million, one run in 4,000 errs in a pair.
void SpilledRecords::number_records(size_t table, const Anchors& anchors, Sorter<Keyed>& keyed,
                                    Sorter<Pair>& pairs) {
  Sorter<spill::Entry> sorted(room_);
  sort_rows(table, sorted);
  std::optional<uint64_t> open;
  for (auto entry = sorted.read(); entry; ++entry) {
    std::string_view payload = entry->payload;
    const auto row = spill::take<Row>(payload);
    auto keys = spill::take<std::string_view>(payload);
    const auto row_key = spill::take<Cell>(payload);
    const bool is_new = open != entry->prefix;
    const Record record = is_new ? size_++ : size_ - 1;
    while (is_new && !keys.empty()) {
      const auto key = spill::take<uint64_t>(keys);
      keyed.add({static_cast<uint32_t>(key >> 32), static_cast<uint32_t>(key), record});
    }
    if (is_new && anchors.has(table, entry->prefix)) anchors_.push_back({record, entry->prefix});
    if (!is_new && !two_tables()) pairs.add({record, record});
    open = entry->key[0] == '\0' ? std::nullopt : std::optional(entry->prefix);
    const auto known =
        std::ranges::lower_bound(with_verdicts_[table], row, {}, &Piece::Origin::row);
    if (known != with_verdicts_[table].end() && known->row == row) known->record = record;
    rows_.add({uint64_t{record} << 32 | row, row_key, payload});
  }
}

void SpilledRecords::pair_blocks(Sorter<Keyed>& keyed, Sorter<Need>& crowded,
                                 Sorter<Pair>& pairs) const {
  // So many records of one table crowd any block that has one of the other.
  constexpr size_t most_held = 1 << 19;
  Vector<Record> block;
  uint64_t done = 0;
  for (auto entry = keyed.read(); entry;) {
    const uint64_t key = entry->number();
    size_t firsts = 0;
    bool is_crowded = false;
    block.clear();
    for (std::optional<Record> last; entry && entry->number() == key; ++entry) {
      if (++done % 65536 == 0) report_progress("finding candidates", done, keyed.size());
      if (std::exchange(last, entry->record) == entry->record) continue;
      block.push_back(entry->record);
      firsts += entry->record < split_ ? 1 : 0;
      is_crowded =
          is_crowded || block.size() > most_held ||
          Keys::is_crowded(key, model_.blocking.largest_block, two_tables(), firsts, block.size());
      if (!is_crowded) continue;
      for (const Record record : block) crowded.add({record, key});
      block.clear();
    }
    for (size_t i = 0; i < firsts && !is_crowded; ++i) {
      for (size_t j = two_tables() ? firsts : i + 1; j < block.size(); ++j)
        pairs.add({block[i], block[j]});
    }
  }
}

// Those in the crowded blocks, and in the user's sorted neighborhoods.
void SpilledRecords::pair_neighbours(Sorter<Need>& crowded, Sorter<Pair>& pairs) {
  const std::vector<Blocking::Pass>& passes = model_.blocking.sorted_neighborhood;
  if (crowded.size() == 0 && passes.empty()) return;
  Sorter<spill::Entry> in_blocks(room_);
  Sorter<spill::Entry> in_passes(room_ / 2);
  std::deque<RowKeys> of_tables;
  for (const SpilledTable* table : tables_)
    of_tables.emplace_back(model_, of_tables.size(), table->columns());
  std::vector<Cell> cells;
  std::optional<Record> last;
  auto need = crowded.read();
  for (auto row = rows_.read(); row; ++row) {
    const auto record = static_cast<Record>(row->prefix >> 32);
    const bool is_wanted = !passes.empty() || (need && need->record == record);
    if (std::exchange(last, record) == record || !is_wanted) continue;
    RowKeys& keys = of_tables[table_of(record)];
    unpack(row->payload, cells);
    keys.read(cells);
    const auto add_to = [&](Sorter<spill::Entry>& sorter, uint64_t block, std::string order) {
      put_sortable(order.append(1, '\0'), record);
      sorter.add({block, order, {reinterpret_cast<const char*>(&record), sizeof record}});
    };
    size_t blocks = 0;
    for (; need && need->record == record; ++need, ++blocks)
      add_to(in_blocks, need->job, keys.order_in(need->job));
    crowded_records_ += blocks > 0 && blocks == keys.keys().size() ? 1 : 0;
    for (size_t i = 0; i < passes.size(); ++i) {
      if (const auto order = keys.order_by(passes[i].key)) add_to(in_passes, i, *order);
    }
  }
  const auto add_pair = [&](Pair pair) {
    if (!two_tables() || table_of(pair.a) != table_of(pair.b)) pairs.add(pair);
  };
  pair_in_windows(
      in_blocks, [](uint64_t key) { return Keys::window(key); }, add_pair);
  pair_in_windows(
      in_passes, [&](uint64_t pass) { return passes[pass].window; }, add_pair);
}

void SpilledRecords::for_each_row(FunctionRef<void(Piece::Origin, Cell key)> visit) const {
  for (auto row = rows_.read(); row; ++row)
    visit({static_cast<Record>(row->prefix >> 32), static_cast<Row>(row->prefix)}, row->key);
}

Pair SpilledRecords::pair_of(Row row, Row other_row) const {
  Pair pair{};
  for_each_row([&](Piece::Origin origin, Cell /*key*/) {
    const size_t table = table_of(origin.record);
    if (table == 0 && origin.row == row) pair.a = origin.record;
    if (table == tables_.size() - 1 && origin.row == other_row) pair.b = origin.record;
  });
  return Pair::of(pair.a, pair.b);
}

}  // namespace rinse::match
