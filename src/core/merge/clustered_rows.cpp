#include "core/merge/clustered_rows.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "core/column/hash.h"

namespace rinse::merge {

void ClusteredRows::add(Cell key) try {
  widest_ = std::max(widest_, key.size() + payload_.size());
  by_key_->add({hash(key), key, payload_});
  payload_.clear();
} catch (const memory::Exhausted&) {
  refuse_widest_row();
}

// A sort holds a row of each run that it merges.
void ClusteredRows::refuse_widest_row() const {
  throw memory::Exhausted(fmt::format("Sorting rows of up to {} bytes", widest_),
                          std::max(64 * widest_, 2 * memory::limit()), "work on fewer columns");
}

void ClusteredRows::add_cluster(Cell key, uint32_t cluster) {
  spill::put(payload_, Fact::cluster);
  spill::put(payload_, cluster);
  add(key);
  clusters_ = std::max(clusters_, cluster);
}

void ClusteredRows::add_cells(Cell key, std::span<const Cell> cells) {
  spill::put(payload_, Fact::cells);
  for (const Cell cell : cells) spill::put(payload_, cell);
  add(key);
}

void ClusteredRows::add_former(Cell key, Membership membership) {
  spill::put(payload_, Fact::former);
  spill::put(payload_, membership);
  add(key);
}

bool ClusteredRows::join(FunctionRef<void(uint32_t, EntityId)> visit) try {
  InterruptTicker ticker;
  std::string key;
  for (auto entry = by_key_->read(); entry;) {
    key = entry->key;
    uint32_t cluster = no_cluster;
    Membership former;
    int copies = 0;
    payload_.clear();
    for (; entry && entry->key == key; ++entry) {
      ticker.tick(entry->payload.size());
      std::string_view rest = entry->payload;
      switch (spill::take<Fact>(rest)) {
        case Fact::cluster: cluster = spill::take<uint32_t>(rest); break;
        case Fact::former: former = spill::take<Membership>(rest); break;
        case Fact::cells: payload_ = rest; ++copies;
      }
    }
    if (copies != (cluster == no_cluster ? 0 : 1)) return false;
    visit(cluster, former.entity);
    spill::put(payload_, former);
    if (cluster != no_cluster) by_cluster_.add({cluster, key, payload_});
  }
  by_key_.reset();
  by_cluster_.finish();
  return true;
} catch (const memory::Exhausted&) {
  refuse_widest_row();
}

size_t ClusteredRows::bytes_in_a_batch(const spill::Entry& row) const {
  // With its dictionary entry.
  constexpr size_t bytes_for_a_cell = 48;
  return row.payload.size() + bytes_for_a_cell * (columns_.size() + 1);
}

void ClusteredRows::refuse_largest_cluster(size_t held) {
  std::pair<size_t, uint64_t> most;
  InterruptTicker ticker;
  try {
    for (auto entry = by_cluster_.read(); entry;) {
      size_t bytes = 0;
      uint64_t rows = 0;
      for (const uint64_t cluster = entry->prefix; entry && entry->prefix == cluster;
           ++entry, ++rows) {
        ticker.tick();
        bytes += bytes_in_a_batch(*entry);
      }
      most = std::max(most, {bytes, rows});
    }
  } catch (const memory::Exhausted&) {
    refuse_widest_row();
  }
  // Its values are also held folded and as ballots, and the sorts take a share of any limit.
  const size_t needed = held + 6 * most.first + (8 << 20);
  throw memory::Exhausted(fmt::format("Merging a cluster of {} rows", most.second),
                          std::max(needed, memory::limit() + memory::limit() / 2),
                          "compare columns that tell more rows apart");
}

void ClusteredRows::for_each_batch(FunctionRef<void(const ClusterBatch&)> visit) {
  const size_t held = memory::used();
  try {
    visit_batches(visit);
  } catch (const memory::Exhausted&) {
    refuse_largest_cluster(held);
  }
}

void ClusteredRows::visit_batches(FunctionRef<void(const ClusterBatch&)> visit) {
  const size_t room = std::min<size_t>(spill::room(), 4 << 20);
  std::vector<Cell> cells(columns_.size());
  uint64_t done = 0;
  for (auto entry = by_cluster_.read(); entry;) {
    report_progress("merging clusters", done, rows());
    KeyedTable table(columns_);
    Vector<uint32_t> numbers;
    Vector<Membership> former;
    InterruptTicker ticker;
    for (size_t bytes = 0; entry && (bytes < room || entry->prefix == numbers.back()); ++entry) {
      std::string_view rest = entry->payload;
      ticker.tick(rest.size());
      bytes += bytes_in_a_batch(*entry);
      for (Cell& cell : cells) cell = spill::take<Cell>(rest);
      table.add(entry->key, cells);
      numbers.push_back(static_cast<uint32_t>(entry->prefix));
      former.push_back(spill::take<Membership>(rest));
    }
    visit({table.table(), Members(numbers, table.table().keys), former});
    done += table.rows();
  }
}

}  // namespace rinse::merge
