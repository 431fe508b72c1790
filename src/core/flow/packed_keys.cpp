#include "core/flow/packed_keys.h"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "core/base/host.h"

namespace rinse::flow {
namespace {

// Small enough to be stored in line, and not compressed.
constexpr size_t chunk_bytes = 1900;

RowId row_id_in(Cell key) {
  RowId id = 0;
  std::from_chars(key.begin(), key.end(), id);
  return id;
}

uint32_t short_key(uint64_t key) { return static_cast<uint32_t>(key >> 32); }

// From a row_id to an entity, or back. A row_id may be 0, which is no entity.
int64_t flipped(int64_t id) { return id ^ INT64_MIN; }

// An entry is a row_id, the number of its keys in a byte, and those.
void for_each_entry(std::string_view chunk,
                    FunctionRef<void(RowId, std::string_view keys, std::string_view entry)> visit) {
  check_interrupts();
  while (chunk.size() > sizeof(RowId)) {
    const char* start = chunk.data();
    const auto id = spill::take<RowId>(chunk);
    const auto size = static_cast<uint8_t>(chunk[0]) * sizeof(uint32_t);
    const std::string_view keys = chunk.substr(1, size);
    chunk.remove_prefix(1 + keys.size());
    visit(id, keys, {start, chunk.data()});
  }
}

void for_each_row(const merge::KeyedTable& rows, merge::RowVisitor visit) {
  InterruptTicker ticker;
  for (match::Row row = 0; row < rows.rows(); ++row, ticker.tick(16))
    visit(rows.table().keys.cell(row), rows.cells(row));
}

}  // namespace

void KeyPacker::add_entry(std::string_view entry) {
  if (chunk_.size() + entry.size() > chunk_bytes) finish();
  chunk_ += entry;
}

void KeyPacker::add(const match::Table& rows, const match::Model& model) {
  std::string entry;
  match::Row last = 0;
  merge::for_each_key(rows, model, [&](match::Row row, uint64_t key) {
    if (entry.empty() || row != last || static_cast<uint8_t>(entry[sizeof(RowId)]) == UINT8_MAX) {
      add_entry(entry);
      entry.clear();
      spill::put(entry, row_id_in(rows.keys.cell(row)));
      entry += '\0';
      last = row;
    }
    entry[sizeof(RowId)] = static_cast<char>(static_cast<uint8_t>(entry[sizeof(RowId)]) + 1);
    spill::put(entry, short_key(key));
  });
  add_entry(entry);
}

bool KeyPacker::add_without(std::string_view chunk, std::span<const RowId> sorted) {
  std::vector<std::string_view> kept;
  bool has_any = false;
  for_each_entry(chunk, [&](RowId id, std::string_view /*keys*/, std::string_view entry) {
    const bool goes = std::binary_search(sorted.begin(), sorted.end(), id);
    has_any |= goes;
    if (!goes) kept.push_back(entry);
  });
  if (!has_any) return false;
  for (const std::string_view entry : kept) add_entry(entry);
  return true;
}

void KeyPacker::finish() {
  if (!chunk_.empty()) keep_(chunk_);
  chunk_.clear();
}

Surroundings::Surroundings(const Names& columns, const match::Model& model)
    : model_(model), former_(columns), fresh_(columns), unchanged_(columns), columns_(columns) {}

void Surroundings::add(const Batch& rows, Version version) {
  std::vector<Cell> cells(columns_.size());
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (size_t i = 0; i < cells.size(); ++i) cells[i] = rows.column(i)[row];
    const Cell key = rows.column(cells.size())[row];
    if (version == Version::former) {
      former_.add(token_for(key), cells);
      former_ids_.push_back(row_id_in(key));
    } else {
      (version == Version::fresh ? fresh_ : unchanged_).add(key, cells);
    }
  }
}

void Surroundings::entities_in(std::span<const uint64_t> keys, merge::EntryVisitor visit) {
  // A long chain of likely pairs is better left to a whole run.
  constexpr int most_rounds = 32;
  constexpr uint64_t most_entries_for_a_row = 16;
  gives_up_ = gives_up_ || ++rounds_ > most_rounds;
  if (gives_up_) return;
  // Nearly all keys of the index fail this first test, which fits the processor's cache.
  constexpr int filter_bits = 21;
  Vector<bool> filter(size_t{1} << filter_bits);
  for (const uint64_t key : keys) filter[key >> (64 - filter_bits)] = true;
  uint64_t rows = 0;
  uint64_t found = 0;
  store_->for_each_chunk([&](std::string_view chunk) {
    for_each_entry(chunk, [&](RowId id, std::string_view own, std::string_view /*entry*/) {
      ++rows;
      while (own.size() >= sizeof(uint32_t) && !gives_up_) {
        const auto cut = spill::take<uint32_t>(own);
        if (!filter[cut >> (32 - filter_bits)]) continue;
        auto key = std::ranges::lower_bound(keys, cut, {}, short_key);
        for (; key != keys.end() && short_key(*key) == cut; ++key) {
          if (std::ranges::binary_search(former_ids_, id)) return;
          gives_up_ = gives_up_ || ++found > most_entries_for_a_row * most_ ||
                      flipped(id) == merge::no_entity;
          visit(*key, flipped(id));
        }
      }
    });
  });
  gives_up_ = gives_up_ || rows < store_->rows;
}

void Surroundings::load(Vector<RowId> ids) {
  std::erase_if(ids, [&](RowId id) { return unchanged_.find(std::to_string(id)).has_value(); });
  merge::sort_uniquely(ids);
  gives_up_ = gives_up_ || former_.rows() + fresh_.rows() + unchanged_.rows() + ids.size() > most_;
  if (!gives_up_ && !ids.empty()) store_->load(ids);
}

void Surroundings::rows_of(std::span<const merge::EntityId> entities, MemberVisitor visit) {
  Vector<RowId> ids(entities.size());
  std::ranges::transform(entities, ids.begin(), flipped);
  load(std::move(ids));
  InterruptTicker ticker;
  for (const merge::EntityId entity : entities) {
    ticker.tick(16);
    const std::string key = std::to_string(flipped(entity));
    const std::optional<match::Row> row = unchanged_.find(key);
    gives_up_ = gives_up_ || !row;
    if (!gives_up_) visit(entity, key, unchanged_.cells(*row));
  }
}

merge::KeyedVerdicts Surroundings::load_decided(const Verdicts& verdicts) {
  Vector<RowId> ids;
  for (const auto& [pair, same] : verdicts)
    ids.insert(ids.end(), {row_id_in(pair.first), row_id_in(pair.second)});
  load(std::move(ids));
  rinse::Column keys;
  std::vector<match::Verdict> located;
  const auto is_there = [&](Cell key) { return fresh_.find(key) || unchanged_.find(key); };
  const auto row_of = [&](Cell key) {
    if (!keys.dictionary.find(key)) keys.append({&key, 1});
    return *keys.dictionary.find(key);
  };
  for (const auto& [pair, same] : verdicts) {
    if (!is_there(pair.first) || !is_there(pair.second)) continue;
    located.push_back({row_of(pair.first), row_of(pair.second), same});
  }
  return {std::move(keys), std::move(located)};
}

bool Surroundings::search(const Store& store, const Verdicts& verdicts, uint64_t most,
                          ComparedRows& compared) try {
  store_ = &store;
  most_ = most;
  merge::sort_uniquely(former_ids_);
  const merge::KeyedVerdicts decided = load_decided(verdicts);
  merge::Neighbourhood neighbourhood(columns_, model_, decided, *this);
  // Verdicts join rows that share no key, so all their rows count as changed.
  for (const merge::KeyedTable* rows : {&former_, &fresh_, &unchanged_})
    for_each_row(*rows, [&](Cell key, auto cells) { neighbourhood.add_changed(key, cells); });
  if (!neighbourhood.search(UINT64_MAX) || gives_up_) return false;

  const match::Table table = neighbourhood.rows().table();
  for (match::Row row = former_.rows(); row < neighbourhood.reached(); ++row)
    members_.push_back(row_id_in(table.keys.cell(row)));
  interruptible_sort(members_);
  Vector<match::Row> present(table.rows() - former_.rows());
  std::iota(present.begin(), present.end(), former_.rows());
  compared.add(match::Excerpt(table, present).table());
  return true;
} catch (const memory::Exhausted&) {
  return false;
}

bool Surroundings::is_member(Cell key) const {
  return std::ranges::binary_search(members_, row_id_in(key));
}

void Surroundings::pack_fresh(KeyPacker& packer) const {
  if (fresh_.rows() > 0) packer.add(fresh_.table(), model_);
}

}  // namespace rinse::flow
