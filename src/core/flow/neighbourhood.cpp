#include "core/flow/neighbourhood.h"

#include <algorithm>
#include <charconv>

#include "core/base/host.h"
#include "core/base/sort.h"

namespace rinse::flow {
namespace {

using match::Record;

// Small enough to be stored in line, and not compressed.
constexpr size_t chunk_bytes = 1900;

RowId row_id_in(Cell key) {
  RowId id = 0;
  std::from_chars(key.begin(), key.end(), id);
  return id;
}

uint32_t short_key(uint64_t key) { return static_cast<uint32_t>(key >> 32); }

template <typename Items>
void sort_distinct(Items& items) {
  interruptible_sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// Equal rows match each other even if they have no key, and then their contents stand for one.
void for_each_short_keys(const match::Table& rows, const match::Model& model,
                         FunctionRef<void(match::Row, std::span<const uint32_t>)> visit) {
  const match::Records records({&rows, 1}, model, {}, match::Records::Use::keys);
  const match::Keys keys(records, model);
  std::vector<uint64_t> whole;
  std::vector<uint32_t> cut;
  InterruptTicker ticker;
  for (Record record = 0; record < records.size(); ++record, ticker.tick(64)) {
    whole.clear();
    for (size_t pass = 0; pass < keys.passes(); ++pass) keys.add(pass, record, whole);
    if (whole.empty()) whole.push_back(records.hash_of(record));
    cut.resize(whole.size());
    std::ranges::transform(whole, cut.begin(), short_key);
    for (const match::Row row : records.rows(record)) visit(row, cut);
  }
}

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

}  // namespace

void KeyPacker::add_entry(std::string_view entry) {
  if (chunk_.size() + entry.size() > chunk_bytes) finish();
  chunk_ += entry;
}

void KeyPacker::add(const match::Table& rows, const match::Model& model) {
  std::string entry;
  for_each_short_keys(rows, model, [&](match::Row row, std::span<const uint32_t> keys) {
    while (!keys.empty()) {
      const size_t count = std::min<size_t>(keys.size(), UINT8_MAX);
      entry.clear();
      spill::put(entry, row_id_in(rows.keys.cell(row)));
      spill::put(entry, static_cast<uint8_t>(count));
      entry.append(reinterpret_cast<const char*>(keys.data()), count * sizeof(uint32_t));
      add_entry(entry);
      keys = keys.subspan(count);
    }
  });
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

Neighbourhood::Neighbourhood(const Names& columns, const match::Model& model) : model_(model) {
  for (const std::string& name : columns) columns_.emplace_back().name = name;
}

void Neighbourhood::add(const Batch& rows, Version version) {
  for (size_t i = 0; i < columns_.size(); ++i) columns_[i].append(rows.column(i));
  keys_.append(rows.column(columns_.size()));
  for (const Cell key : rows.column(columns_.size())) {
    if (version != Version::former) rows_[row_id_in(key)] = states_.size();
    states_.push_back({row_id_in(key), version, version == Version::fresh});
  }
}

Neighbourhood::Rows Neighbourhood::rows_where(FunctionRef<bool(const State&)> test) const {
  Rows rows;
  for (match::Row row = 0; row < states_.size(); ++row) {
    if (test(states_[row])) rows.push_back(row);
  }
  return rows;
}

// The unchanged rows that have one of the keys, and perhaps a few more.
std::optional<Neighbourhood::Rows> Neighbourhood::sharing(const Set<uint32_t>& keys,
                                                          const Store& store, uint64_t indexed,
                                                          uint64_t most) {
  // Nearly all keys of the index fail this first test, which fits the processor's cache.
  constexpr int filter_bits = 21;
  Vector<bool> filter(size_t{1} << filter_bits);
  for (const uint32_t key : keys) filter[key >> (32 - filter_bits)] = true;
  const Vector<RowId> stale = former();
  Vector<RowId> found;
  uint64_t entries = 0;
  store.for_each_chunk([&](std::string_view chunk) {
    for_each_entry(chunk, [&](RowId id, std::string_view own, std::string_view /*entry*/) {
      ++entries;
      while (own.size() >= sizeof(uint32_t) && found.size() <= most) {
        const auto key = spill::take<uint32_t>(own);
        if (!filter[key >> (32 - filter_bits)] || !keys.contains(key)) continue;
        if (!std::ranges::binary_search(stale, id)) found.push_back(id);
        break;
      }
    });
  });
  if (entries < indexed || found.size() > most) return {};
  sort_distinct(found);
  Vector<RowId> missing = found;
  std::erase_if(missing, [&](RowId id) { return rows_.contains(id); });
  if (states_.size() + missing.size() > most) return {};
  if (!missing.empty()) store.load(missing);
  Rows rows;
  for (const RowId id : found) {
    if (!rows_.contains(id)) return {};
    rows.push_back(rows_.at(id));
  }
  return rows;
}

// The rows that become members, since they may be in a likely pair with one of the frontier. It
// takes more pairs than a whole run would, which can only add members.
std::optional<Neighbourhood::Rows> Neighbourhood::reach(const Rows& frontier, Rows around,
                                                        const Set<uint32_t>& keys, bool is_first,
                                                        uint64_t most_pairs) {
  around.insert(around.end(), frontier.begin(), frontier.end());
  sort_distinct(around);
  const match::Excerpt excerpt(table(), around);
  const match::Table part = excerpt.table();
  const match::Records records({&part, 1}, model_);
  const match::Keys blocking(records, model_);
  Vector<bool> is_frontier(records.size());
  for (const match::Row row : frontier)
    is_frontier[records.record_of(0, std::ranges::lower_bound(around, row) - around.begin())] =
        true;
  Vector<std::pair<uint64_t, Record>> entries;
  InterruptTicker ticker;
  for (Record record = 0; record < records.size(); ++record, ticker.tick(64)) {
    for (const uint64_t key : blocking.of(record)) {
      if (keys.contains(short_key(key))) entries.emplace_back(key, record);
    }
  }
  sort_distinct(entries);

  Vector<match::Pair> pairs;
  for (size_t first = 0, end = 0; first < entries.size(); first = end) {
    size_t size = 0;
    for (; end < entries.size() && entries[end].first == entries[first].first; ++end)
      size += records.rows(entries[end].second).size();
    const auto block = std::span(entries).subspan(first, end - first);
    const bool is_crowded =
        match::Keys::is_crowded(block[0].first, blocking.largest_block(), false, size, size);
    for (const auto& [key, record] : block) {
      for (const match::Row row : records.rows(record))
        states_[around[row]].is_context |= is_crowded;
      // A change to a crowded block gives other rows in it new neighbours.
      if (!is_frontier[record] && !(is_crowded && is_first)) continue;
      ticker.tick(block.size());
      for (const auto& other : block) {
        if (other.second != record) pairs.push_back(match::Pair::of(record, other.second));
      }
      if (pairs.size() > most_pairs) return {};
    }
  }
  sort_distinct(pairs);
  const double least = match::least_in_a_cluster(model_);
  const Vector<float> log_odds = match::PairScorer(records, model_).log_odds(pairs, least);
  Vector<bool> is_reached = is_frontier;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (log_odds[i] >= least) is_reached[pairs[i].a] = is_reached[pairs[i].b] = true;
  }
  Rows reached;
  for (match::Row row = 0; row < around.size(); ++row) {
    State& state = states_[around[row]];
    if (!is_reached[records.record_of(0, row)] || state.version == Version::former) continue;
    if (!std::exchange(state.is_member, true)) reached.push_back(around[row]);
  }
  return reached;
}

bool Neighbourhood::search(const Store& store, const Verdicts& verdicts, uint64_t indexed,
                           uint64_t most) {
  // Verdicts join rows that share no key, so all their rows are members from the start.
  Vector<RowId> decided;
  for (const auto& [pair, same] : verdicts)
    decided.insert(decided.end(), {row_id_in(pair.first), row_id_in(pair.second)});
  sort_distinct(decided);
  std::erase_if(decided, [&](RowId id) { return rows_.contains(id); });
  if (!decided.empty()) store.load(decided);
  for (State& state : states_) state.is_member = state.version != Version::former;

  const Rows fresh = rows_where([](const State& one) { return one.version == Version::fresh; });
  Rows frontier = rows_where([](const State& /*any*/) { return true; });
  // Each round reads the index, so a long chain of likely pairs is better left to a whole run.
  constexpr int most_rounds = 32;
  for (int round = 0; !frontier.empty(); ++round) {
    Set<uint32_t> keys;
    for_each_short_keys(match::Excerpt(table(), frontier).table(), model_,
                        [&](match::Row /*row*/, std::span<const uint32_t> own) {
                          keys.insert(own.begin(), own.end());
                        });
    std::optional<Rows> rows = sharing(keys, store, indexed, most);
    if (!rows || round == most_rounds) return false;
    rows->insert(rows->end(), fresh.begin(), fresh.end());
    rows = reach(frontier, std::move(*rows), keys, round == 0, 64 * most);
    if (!rows) return false;
    frontier = std::move(*rows);
  }
  return true;
}

Vector<RowId> Neighbourhood::members() const {
  Vector<RowId> ids;
  for (const State& state : states_) {
    if (state.is_member) ids.push_back(state.id);
  }
  return ids;
}

void Neighbourhood::add_to(ComparedRows& compared) const {
  const Rows rows = rows_where([](const State& one) {
    return one.version != Version::former && (one.is_member || one.is_context);
  });
  compared.add(match::Excerpt(table(), rows).table());
}

bool Neighbourhood::is_member(Cell key) const {
  return states_[rows_.at(row_id_in(key))].is_member;
}

Vector<RowId> Neighbourhood::former() const {
  Vector<RowId> ids;
  for (const State& state : states_) {
    if (state.version == Version::former) ids.push_back(state.id);
  }
  sort_distinct(ids);
  return ids;
}

void Neighbourhood::pack_fresh(KeyPacker& packer) const {
  const Rows rows = rows_where([](const State& one) { return one.version == Version::fresh; });
  if (!rows.empty()) packer.add(match::Excerpt(table(), rows).table(), model_);
}

}  // namespace rinse::flow
