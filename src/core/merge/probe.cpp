#include "core/merge/probe.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/match/keys.h"
#include "core/match/matcher.h"

namespace rinse::merge {
namespace {

constexpr size_t most_from_a_block = 1000;

// The record's, and then those that it lacks.
match::Names columns_for(const match::Model& model, const match::Table& record) {
  match::Names names;
  for (const Column& column : record.columns) names.push_back(column.name);
  for (const std::string& name : model.columns(0)) {
    if (record.find(name) == nullptr) names.push_back(name);
  }
  return names;
}

}  // namespace

Probe::Probe(const match::Model& model, const match::Table& record)
    : model_(model), rows_(columns_for(model, record)), cells_(rows_.table().columns.size()) {
  std::vector<Cell> own;
  for (const Column& column : record.columns) own.push_back(column.cell(0));
  // No row's key holds a zero byte.
  add_row(no_entity, std::string(1, '\0'), own);
  for_each_key(rows_.table(), model, [&](Row /*row*/, uint64_t key) { keys_.push_back(key); });
}

Vector<EntityId> Probe::entities() {
  interruptible_sort(entries_);
  sort_uniquely(neighbours_);
  Vector<EntityId> found = neighbours_;
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (i < most_from_a_block || entries_[i - most_from_a_block].first != entries_[i].first)
      found.push_back(entries_[i].second);
  }
  sort_uniquely(found);
  return found;
}

void Probe::add_row(EntityId entity, Cell key, std::span<const Cell> cells) {
  std::ranges::copy(cells, cells_.begin());
  if (rows_.add(key, cells_)) entities_.push_back(entity);
}

std::vector<Probe::Answer> Probe::answers() const {
  std::vector<Answer> found;
  if (rows_.rows() == 1) return found;
  const match::Table table = rows_.table();
  const match::Records records({{table}}, model_);
  const match::Keys keys(records, model_);
  const match::PairScorer scorer(records, model_);
  const double least = least_in_a_cluster(model_);
  std::vector<match::Agreement> agreements(records.width());
  const auto is_own = [&](uint64_t key) { return std::ranges::binary_search(keys_, key); };
  for (Row row = 1; row < table.rows(); ++row) {
    check_interrupts();
    const match::Pair pair = records.pair_of(0, row);
    const auto log_odds = static_cast<float>(scorer.log_odds(pair, agreements, least));
    if (log_odds < least) continue;
    if (pair.a != pair.b && !std::ranges::binary_search(neighbours_, entities_[row]) &&
        std::ranges::none_of(keys.of(records.pair_of(row, row).a), is_own))
      continue;
    found.push_back(
        {entities_[row], match::probability_of(log_odds), std::string(table.keys.cell(row))});
  }
  interruptible_sort(found, [](const Answer& a, const Answer& b) {
    if (a.entity != b.entity) return a.entity < b.entity;
    return a.probability != b.probability ? a.probability > b.probability
                                          : match::key_before(a.key, b.key);
  });
  const auto of_one_entity = [](const Answer& a, const Answer& b) { return a.entity == b.entity; };
  found.erase(std::unique(found.begin(), found.end(), of_one_entity), found.end());
  std::ranges::stable_sort(found, std::greater(), &Answer::probability);
  return found;
}

}  // namespace rinse::merge
