#include "core/merge/kept_apart.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/match/cluster.h"
#include "core/match/records.h"
#include "core/match/scorer.h"

namespace rinse::merge {
namespace {

using CellDigest = uint32_t;
constexpr EntityId noted_entity = 1;
// A cluster with more noted rows is left as it is, since all their pairs would have to be judged.
constexpr size_t most_noted_rows = 200;

void put_digest(std::string& digests, Cell cell) {
  spill::put(digests, static_cast<CellDigest>(digest_of({&cell, 1})));
}

// A bit for each of the first 64 columns that differs. Nothing if most columns do.
std::optional<uint64_t> edits_between(std::string_view before, std::string_view now) {
  uint64_t edits = 0;
  size_t edited = 0;
  size_t columns = 0;
  for (; !now.empty(); ++columns) {
    if (spill::take<CellDigest>(before) == spill::take<CellDigest>(now)) continue;
    ++edited;
    if (columns < 64) edits |= uint64_t{1} << columns;
  }
  return 2 * edited > columns ? std::nullopt : std::optional(edits);
}

// Links each row of a cluster to the noted row that it matches best, and each two noted rows.
class Linker {
 public:
  Linker(const match::Table& table, const match::Model& model)
      : table_(table),
        records_({&table_, 1}, model),
        scorer_(records_, model),
        agreements_(records_.width()) {}

  void link(std::span<const Row> rows, std::span<const Row> noted, Vector<match::Edge>& edges) {
    for (const Row row : rows) {
      check_interrupts();
      const bool is_noted = std::ranges::count(noted, row) > 0;
      std::optional<match::Edge> best;
      for (const Row other : noted) {
        const match::Edge edge{row, other, score(row, other)};
        if (is_noted && row < other) edges.push_back(edge);
        if (!is_noted && (!best || edge.score > best->score)) best = edge;
      }
      if (best) edges.push_back(*best);
    }
  }

 private:
  // Log odds have a ceiling, and equal cells decide there.
  float score(Row row, Row other) {
    const auto equal = std::ranges::count_if(table_.columns, [&](const Column& column) {
      return column.codes[row] == column.codes[other];
    });
    const match::Pair pair = records_.pair_of(row, other);
    const double log_odds =
        pair.a == pair.b ? match::Scorer::certain : scorer_.log_odds(pair, agreements_);
    return static_cast<float>(log_odds + static_cast<double>(equal) / 1024);
  }

  match::Table table_;
  match::Records records_;
  match::PairScorer scorer_;
  std::vector<match::Agreement> agreements_;
};

}  // namespace

KeptApart::KeptApart(match::Names columns, const match::Model& model, bool keys_last)
    : columns_(std::move(columns)), model_(model), keys_last_(keys_last) {
  const match::Names scored = model.columns(0);
  const match::Names keyed = model.key_columns();
  for (const std::string& name : columns_) {
    if (std::ranges::count(scored, name) + std::ranges::count(keyed, name) == 0) continue;
    compared_.push_back(name);
    compared_places_.push_back(place_of(name));
  }
}

size_t KeptApart::place_of(const std::string& name) const {
  return std::ranges::find(columns_, name) - columns_.begin();
}

void KeptApart::add(uint64_t key_hash, Cell key, std::string_view digests) {
  // A note's key is empty, so that it sorts before its row.
  const std::string tagged = is_null(key) ? "" : '+' + std::string(key);
  versions_->add({keys_last_ ? key_hash : hash(digests), tagged, digests});
}

void KeptApart::recall(const match::Names& noted, std::string_view notes) {
  std::vector<size_t> offsets;
  std::vector<size_t> shared;
  for (size_t i = 0; i < noted.size(); ++i) {
    if (std::ranges::count(compared_, noted[i]) == 0) continue;
    offsets.push_back(i * sizeof(CellDigest));
    shared.push_back(place_of(noted[i]));
  }
  if (!versions_) {
    versions_.emplace();
    shared_ = shared;
  }
  const size_t size = noted.size() * sizeof(CellDigest);
  std::string digests;
  for (; shared == shared_ && notes.size() >= sizeof(uint64_t) + size; notes.remove_prefix(size)) {
    const auto key_hash = spill::take<uint64_t>(notes);
    digests.clear();
    for (const size_t offset : offsets) digests += notes.substr(offset, sizeof(CellDigest));
    add(key_hash, Cell(), digests);
  }
}

void KeptApart::see(Cell key, std::span<const Cell> cells) {
  if (!versions_) return;
  std::string digests;
  for (const size_t place : shared_) put_digest(digests, cells[place]);
  add(hash(key), key, digests);
}

void KeptApart::mark(ClusteredRows& rows) {
  if (!versions_) return;
  InterruptTicker ticker;
  std::string before;
  uint64_t identity = 0;
  // Rows without a lasting key may share their note. Any copies beyond those noted are new.
  uint64_t unclaimed = 0;
  for (auto version = versions_->read(); version; ++version) {
    ticker.tick();
    if (std::exchange(identity, version->prefix) != version->prefix) unclaimed = 0;
    if (version->key.empty()) {
      before = version->payload;
      ++unclaimed;
    } else if (unclaimed > 0) {
      --unclaimed;
      if (const std::optional<uint64_t> edits = edits_between(before, version->payload))
        rows.add_former(version->key.substr(1), {noted_entity, static_cast<int64_t>(*edits)});
    }
  }
  versions_.reset();
}

bool KeptApart::stay_apart(const ClusterBatch& batch, Row a, Row b) const {
  auto edits = static_cast<uint64_t>(batch.former[a].digest | batch.former[b].digest);
  for (size_t i = 0; edits != 0; ++i, edits >>= 1) {
    const Column& column = batch.table.columns[shared_[i]];
    if ((edits & 1) != 0 && column.codes[a] == column.codes[b] && !is_null(column.cell(a)))
      return false;
  }
  return true;
}

Members KeptApart::split(const ClusterBatch& batch, const KeyedVerdicts& verdicts) {
  std::vector<match::Verdict> bounds = verdicts.among(batch.table);
  Vector<match::Edge> edges;
  std::optional<Linker> linker;
  bool is_contested = false;
  Vector<Row> noted;
  InterruptTicker ticker;
  for (size_t cluster = 0; cluster < batch.members.clusters(); ++cluster) {
    const std::span<const Row> rows = batch.members.of(cluster);
    ticker.tick(rows.size());
    noted.clear();
    std::ranges::copy_if(rows, std::back_inserter(noted),
                         [&](Row row) { return batch.former[row].entity == noted_entity; });
    const size_t known = bounds.size();
    for (size_t i = 0; noted.size() <= most_noted_rows && i < noted.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        if (stay_apart(batch, noted[i], noted[j])) bounds.push_back({noted[i], noted[j], false});
      }
    }
    if (noted.size() > most_noted_rows) {
      is_contested = true;
    } else if (bounds.size() > known) {
      is_contested = true;
      if (!linker) linker.emplace(batch.table, model_);
      linker->link(rows, noted, edges);
    } else {
      for (const Row row : rows.subspan(1)) edges.push_back({rows[0], row, 0});
    }
  }
  if (!is_contested) return batch.members;
  Members members(match::cluster_edges(batch.table.keys, std::move(edges),
                                       match::Algorithm::transitive_closure, {}, bounds),
                  batch.table.keys);
  splits_ += members.clusters() - std::min(members.clusters(), batch.members.clusters());
  return members;
}

void KeptApart::note(const match::Table& table, Row survivor) {
  std::string note;
  spill::put(note, hash(table.keys.cell(survivor)));
  for (const size_t place : compared_places_) put_digest(note, table.columns[place].cell(survivor));
  notes_.add({0, {}, note});
}

void KeptApart::for_each_piece_of_notes(FunctionRef<void(std::string_view)> visit) const {
  constexpr size_t bytes_in_a_piece = 64 << 10;
  std::string piece;
  for (auto note = notes_.read(); note; piece.clear()) {
    check_interrupts();
    for (; note && piece.size() < bytes_in_a_piece; ++note) piece += note->payload;
    visit(piece);
  }
}

}  // namespace rinse::merge
