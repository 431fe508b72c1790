// Which rows of a cluster are records of one thing, and so may be removed.
#include <algorithm>
#include <numeric>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/match/contradiction.h"
#include "core/match/linkage.h"
#include "core/match/matcher.h"

namespace rinse::match {

class Matcher::Judging {
 public:
  Judging(const Table& table, const Records& records, const Model& model,
          std::span<const Verdict> verdicts)
      : table_(table),
        records_(records),
        model_(model),
        scorer_(records, model),
        settled_(records, verdicts) {}

  Reading judge(std::span<const Row> cluster) const {
    // Each row is compared with so many others at most.
    constexpr size_t most_partners = 32;
    // Two of a row's copies stand for all.
    const Vector<Row> rows = by_contents(cluster, 2);
    const auto partners = std::span(rows).first(std::min(rows.size(), most_partners));
    for (size_t i = 0; i < rows.size(); ++i) {
      check_interrupts();
      for (const Row partner : partners.first(std::min(i, partners.size()))) {
        Reading reading = judge(partner, rows[i], partners);
        if (reading.relation != Relation::records) return reading;
      }
    }
    return {};
  }

  Vector<Vector<Row>> divide(std::span<const Row> cluster) const {
    constexpr size_t most_rows = 128;
    const Vector<Row> rows = by_contents(cluster, 1);
    Vector<size_t> groups(rows.size());
    std::iota(groups.begin(), groups.end(), 0);
    if (rows.size() <= most_rows) gather(rows, groups);
    Vector<Vector<Row>> parts;
    Vector<size_t> part_of(rows.size(), SIZE_MAX);
    InterruptTicker ticker;
    for (const Row row : cluster) {
      ticker.tick(64);
      const auto place =
          std::ranges::lower_bound(rows, contents(row), {}, [&](Row one) { return contents(one); });
      size_t& part = part_of[groups[place - rows.begin()]];
      if (part == SIZE_MAX) {
        part = parts.size();
        parts.emplace_back();
      }
      parts[part].push_back(row);
    }
    return parts;
  }

 private:
  using Contents = std::pair<Record, uint64_t>;

  Contents contents(Row row) const {
    return {records_.record_of(0, row), hash_of_unread(model_, table_, row)};
  }

  // In an order that the table's has no say in, with so many copies of each at most.
  Vector<Row> by_contents(std::span<const Row> cluster, size_t copies) const {
    Vector<std::pair<Contents, Row>> rows;
    rows.reserve(cluster.size());
    InterruptTicker ticker;
    for (const Row row : cluster) {
      ticker.tick(64);
      rows.emplace_back(contents(row), row);
    }
    interruptible_sort(rows);
    Vector<Row> kept;
    for (size_t i = 0; i < rows.size(); ++i, ticker.tick()) {
      if (i < copies || rows[i - copies].first != rows[i].first) kept.push_back(rows[i].second);
    }
    return kept;
  }

  Reading judge(Row row, Row other_row, std::span<const Row> cluster) const {
    const Pair pair = records_.pair_of(row, other_row);
    if (settled_.same(pair) == true || scorer_.shares_exact_key(pair)) return {};
    std::vector<Agreement> agreements(records_.width());
    records_.compare(pair, agreements);
    const Relation usual = model_.reading.relation;
    // An event's own number shows that it was entered twice, if nothing else differs.
    if ((usual == Relation::events || usual == Relation::open) &&
        !(share_an_identifier(model_, agreements) && model_.unrelated.empty()))
      return model_.reading;
    auto why = contradiction_in(model_, table_, records_, {row, other_row, agreements, cluster});
    return why ? Reading{Relation::twins, std::move(*why)} : Reading();
  }

  bool match(Row row, Row other_row) const {
    std::vector<Agreement> agreements(records_.width());
    return scorer_.log_odds(records_.pair_of(row, other_row), agreements) >=
           threshold_in_bits(model_);
  }

  // Gives rows that match, and do not contradict each other, the group of one of them. Those that
  // contradict the most go first, so that a vague row finds all the groups that it would fit. If
  // there are several, as for an initial beside twins, it joins none.
  void gather(std::span<const Row> rows, std::span<size_t> groups) const {
    std::vector<std::vector<bool>> clash(rows.size(), std::vector<bool>(rows.size()));
    for (size_t i = 0; i < rows.size(); ++i) {
      check_interrupts();
      for (size_t j = 0; j < i; ++j)
        clash[i][j] = clash[j][i] = judge(rows[j], rows[i], rows).relation != Relation::records;
    }
    std::vector<std::pair<ptrdiff_t, size_t>> order;
    for (size_t i = 0; i < rows.size(); ++i)
      order.emplace_back(-std::count(clash[i].begin(), clash[i].end(), true), i);
    std::ranges::sort(order);
    using Group = std::vector<size_t>;
    std::vector<Group> gathered;
    for (const auto& entry : order) {
      check_interrupts();
      const size_t i = entry.second;
      const auto fits = [&](const Group& group) {
        return std::ranges::none_of(group, [&](size_t j) -> bool { return clash[i][j]; }) &&
               std::ranges::any_of(group, [&](size_t j) { return match(rows[i], rows[j]); });
      };
      const auto group = std::ranges::find_if(gathered, fits);
      if (group == gathered.end()) {
        gathered.push_back({i});
      } else if (std::none_of(group + 1, gathered.end(), fits)) {
        groups[i] = group->front();
        group->push_back(i);
      }
    }
  }

  const Table& table_;
  const Records& records_;
  const Model& model_;
  PairScorer scorer_;
  Settled settled_;
};

const Matcher::Judging& Matcher::judging() const {
  if (!judging_)
    judging_ = std::make_shared<const Judging>(tables_[0], *records_, model_, verdicts_);
  return *judging_;
}

Reading Matcher::judge(std::span<const Row> cluster) const { return judging().judge(cluster); }

Vector<Vector<Row>> Matcher::divide(std::span<const Row> cluster) const {
  Vector<Vector<Row>> parts;
  for (Vector<Row>& part : judging().divide(cluster)) {
    if (judge(part).relation == Relation::records) {
      parts.push_back(std::move(part));
      continue;
    }
    for (const Row row : part) parts.push_back({row});
  }
  return parts;
}

}  // namespace rinse::match
