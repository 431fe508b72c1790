#include "core/merge/neighbourhood.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/match/keys.h"
#include "core/match/matcher.h"

namespace rinse::merge {
namespace {

// The entries are sorted, and each begins with its key.
template <typename Entry>
std::span<const Entry> block_in(const Vector<Entry>& entries, uint64_t key) {
  return {std::ranges::lower_bound(entries, key, {}, &Entry::first),
          std::ranges::upper_bound(entries, key, {}, &Entry::first)};
}

}  // namespace

Neighbourhood::Neighbourhood(match::Names columns, const match::Model& model,
                             const KeyedVerdicts& verdicts, Surroundings& surroundings)
    : model_(model),
      verdicts_(verdicts),
      surroundings_(surroundings),
      columns_(std::move(columns)),
      rows_(columns_) {}

void Neighbourhood::add(EntityId entity) {
  if (entity != no_entity && reached_.insert(entity).second) unread_.push_back(entity);
}

void Neighbourhood::read_into_rows(Vector<EntityId> entities) {
  if (entities.empty()) return;
  interruptible_sort(entities);
  surroundings_.rows_of(entities, [&](EntityId /*entity*/, Cell key, std::span<const Cell> cells) {
    rows_.add(key, cells);
  });
}

// Adds the changed rows that share a key with one of the excerpt, and returns the entities that do.
Vector<EntityId> Neighbourhood::gather_blocks(KeyedTable& excerpt,
                                              Vector<uint64_t>& changed_crowds) {
  Vector<uint64_t> keys;
  for_each_key(excerpt.table(), model_, [&](Row /*row*/, uint64_t key) { keys.push_back(key); });
  sort_uniquely(keys);
  Vector<std::pair<uint64_t, EntityId>> stored;
  surroundings_.entities_in(
      keys, [&](uint64_t key, EntityId entity) { stored.emplace_back(key, entity); });
  interruptible_sort(stored);

  Vector<EntityId> entities;
  InterruptTicker ticker;
  for (const uint64_t key : keys) {
    const auto old = block_in(stored, key);
    const auto changed = block_in(changed_keys_, key);
    ticker.tick(1 + old.size() + changed.size());
    const bool is_crowded = may_be_crowded(model_, key, old.size() + changed.size());
    if (is_crowded && !changed.empty()) changed_crowds.push_back(key);
    for (const auto& entry : changed) {
      if (!excerpt.find(rows_.table().keys.cell(entry.second))) excerpt.add(rows_, entry.second);
    }
    for (const auto& entry : old) {
      entities.push_back(entry.second);
      if (is_crowded) in_crowds_.insert(entry.second);
    }
  }
  sort_uniquely(entities);
  return entities;
}

// The excerpt holds all the blocks of its first `sought` rows, so those have their true candidates.
void Neighbourhood::follow_links(const match::Records& records, Row sought,
                                 RecordVisitor reach) const {
  Vector<bool> is_sought(records.size());
  for (Row row = 0; row < sought; ++row) is_sought[records.pair_of(row, row).a] = true;
  for (match::Record record = 0; record < records.size(); ++record) {
    if (is_sought[record]) reach(record);
  }

  Vector<match::Pair> pairs = find_candidates(records, model_).pairs;
  std::erase_if(pairs, [&](match::Pair pair) { return is_sought[pair.a] == is_sought[pair.b]; });
  const double least = least_in_a_cluster(model_);
  const Vector<float> log_odds = match::PairScorer(records, model_).log_odds(pairs, least);
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (log_odds[i] >= least) reach(is_sought[pairs[i].a] ? pairs[i].b : pairs[i].a);
  }
}

// Two other records of a crowded block gain or lose their pair only if a changed one lies between
// them. Any two may, if the changes are what makes the block crowded.
void Neighbourhood::follow_shifts(const match::Records& records, const KeyedTable& excerpt,
                                  std::span<const uint64_t> crowds, RecordVisitor reach) const {
  const match::Keys keys(records, model_);
  Vector<std::pair<uint64_t, match::Record>> entries;
  InterruptTicker ticker;
  for (match::Record record = 0; record < records.size(); ++record, ticker.tick(64)) {
    for (const uint64_t key : keys.of(record)) {
      if (std::ranges::binary_search(crowds, key)) entries.emplace_back(key, record);
    }
  }
  sort_uniquely(entries);
  const auto is_changed = [&](match::Record record) {
    return std::ranges::any_of(records.rows(record), [&](Row row) {
      return rows_.find(excerpt.table().keys.cell(row)).value_or(changed_rows_) < changed_rows_;
    });
  };
  for (const uint64_t key : crowds) {
    Arena texts;
    Vector<std::pair<std::string_view, match::Record>> order;
    size_t rows = 0;
    size_t steady = 0;
    for (const auto& entry : block_in(entries, key)) {
      ticker.tick(16);
      order.emplace_back(texts.copy(keys.order_in(key, entry.second)), entry.second);
      rows += records.rows(entry.second).size();
      steady += is_changed(entry.second) ? 0 : 1;
    }
    if (!may_be_crowded(model_, key, rows)) continue;
    interruptible_sort(order);
    const size_t span = may_be_crowded(model_, key, steady) ? match::Keys::window(key) : rows;
    size_t next = 0;
    for (size_t at = 0; at < order.size(); ++at, ticker.tick()) {
      if (!is_changed(order[at].second)) continue;
      next = std::max(next, at - std::min(at, span));
      for (; next < std::min(at + span, order.size()); ++next) reach(order[next].second);
    }
  }
}

bool Neighbourhood::examine(Row first, Row end, uint64_t most_read) {
  KeyedTable excerpt(columns_);
  for (Row row = first; row < end; ++row) excerpt.add(rows_, row);
  Vector<uint64_t> crowds;
  const Vector<EntityId> around = gather_blocks(excerpt, crowds);
  if (rows_read_ + around.size() > most_read) return false;
  // The rows so far have been reached already.
  Vector<EntityId> entities(excerpt.rows(), no_entity);
  surroundings_.rows_of(around, [&](EntityId entity, Cell key, std::span<const Cell> cells) {
    if (excerpt.add(key, cells)) entities.push_back(entity);
  });
  rows_read_ += excerpt.rows();

  const match::Table table = excerpt.table();
  const match::Records records({{table}}, model_, verdicts_.among(table));
  const auto reach = [&](match::Record record) {
    for (const Row row : records.rows(record)) add(entities[row]);
  };
  follow_links(records, end - first, reach);
  if (first < changed_rows_ && !crowds.empty()) {
    follow_shifts(records, excerpt, crowds, reach);
    crowded_keys_.insert(crowded_keys_.end(), crowds.begin(), crowds.end());
  }
  return true;
}

bool Neighbourhood::search(uint64_t most_read) {
  changed_rows_ = rows_.rows();
  for_each_key(rows_.table(), model_,
               [&](Row row, uint64_t key) { changed_keys_.emplace_back(key, row); });
  interruptible_sort(changed_keys_);
  for (Row done = 0;;) {
    if (rows_read_ + unread_.size() > most_read) return false;
    read_into_rows(std::exchange(unread_, {}));
    if (done == rows_.rows()) break;
    for (const Row end = rows_.rows(); done < end;) {
      report_progress("following changes", done, end);
      const Row first =
          std::exchange(done, done + std::min(end - done, surroundings_.rows_in_a_step()));
      if (!examine(first, done, most_read)) return false;
    }
    const Vector<Cell> partners = verdicts_.partners_of(rows_.table());
    if (!partners.empty()) surroundings_.entities_of(partners, [&](EntityId id) { add(id); });
  }
  sort_uniquely(crowded_keys_);
  reached_rows_ = rows_.rows();
  Vector<EntityId> bystanders;
  for (const EntityId entity : in_crowds_) {
    if (!reached_.contains(entity)) bystanders.push_back(entity);
  }
  read_into_rows(std::move(bystanders));
  return true;
}

void Neighbourhood::for_each_member(FunctionRef<void(Cell, uint32_t)> visit) const {
  if (reached_rows_ == 0) return;
  const match::Table table = rows_.table();
  const std::vector<match::Verdict> verdicts = verdicts_.among(table);
  const Vector<uint32_t> numbers =
      match::Matcher(table, {.model = model_, .verdicts = verdicts}).clusters().numbers;
  Vector<uint32_t> used(numbers.begin(), numbers.begin() + reached_rows_);
  sort_uniquely(used);
  InterruptTicker ticker;
  for (Row row = 0; row < reached_rows_; ++row) {
    ticker.tick();
    visit(table.keys.cell(row), std::ranges::upper_bound(used, numbers[row]) - used.begin());
  }
}

Vector<EntityId> Neighbourhood::entities() const {
  Vector<EntityId> entities(reached_.begin(), reached_.end());
  interruptible_sort(entities);
  return entities;
}

}  // namespace rinse::merge
