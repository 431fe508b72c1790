#include "core/match/linkage.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/sort.h"

namespace rinse::match {
namespace {

Pair records_of(const Records& records, const Verdict& verdict) {
  return Pair::of(records.record_of(verdict.row), records.record_of(verdict.other_row));
}

class Joiner {
 public:
  Joiner(const Records& records, const Model& model)
      : records_(records),
        model_(model),
        scorer_(model),
        groups_(records.size()),
        agreements_(model.comparisons.size()) {}

  void obey(std::span<const Verdict> verdicts) {
    for (const Verdict& verdict : verdicts) {
      const Pair pair = records_of(records_, verdict);
      if (verdict.same) {
        join(groups_.find(pair.a), groups_.find(pair.b));
      } else {
        foes_[groups_.find(pair.a)].push_back(pair.b);
        foes_[groups_.find(pair.b)].push_back(pair.a);
      }
    }
  }

  // Nearly all clusters are a few records that each match all the others beyond doubt. Those need
  // no hearing. `sure` has every such pair.
  void join_cliques(std::span<const Pair> sure) {
    if (!model_.prior || model_.cardinality == Cardinality::one_to_one || !foes_.empty()) return;
    Groups connected(records_.size());
    InterruptTicker ticker;
    for (const Pair pair : sure) {
      ticker.tick();
      connected.join(connected.find(pair.a), connected.find(pair.b));
    }
    Vector<uint32_t> edges(records_.size());
    for (const Pair pair : sure) ++edges[connected.find(pair.a)];
    for (const Pair pair : sure) {
      ticker.tick();
      const uint32_t group = connected.find(pair.a);
      const uint32_t size = connected.size(group);
      if (size <= large && edges[group] == size * (size - 1) / 2)
        join(groups_.find(pair.a), groups_.find(pair.b));
    }
  }

  void consider(Pair pair, double log_odds) {
    const uint32_t a = groups_.find(pair.a);
    const uint32_t b = groups_.find(pair.b);
    if (a == b || are_foes(a, b)) return;
    const uint32_t size = groups_.size(a) + groups_.size(b);
    if (size == 2 || log_odds >= Scorer::certain) {
      if (passes(probability_of(log_odds))) join(a, b);
      return;
    }
    // Two clusters that were refused get another hearing only when they have grown by a quarter.
    const uint64_t both = uint64_t{std::min(a, b)} << 32 | std::max(a, b);
    const auto refusal = refusals_.find(both);
    if (refusal != refusals_.end() && size * 4 < refusal->second * 5) return;
    if (belong_together(a, b)) {
      join(a, b);
    } else {
      refusals_[both] = size;
    }
  }

  uint32_t group_of(Record record) { return groups_.find(record); }
  bool alone(Record record) const { return groups_.next(record) == record; }

 private:
  static constexpr size_t most_members = 6;
  static constexpr uint32_t large = 8;
  using Members = std::vector<Record>;

  // Scores have been through a float.
  bool passes(double probability) const { return probability >= model_.threshold - 1e-6; }

  void join(uint32_t a, uint32_t b) {
    if (a == b) return;
    const uint32_t kept = groups_.join(a, b);
    if (auto gone = foes_.extract(a + b - kept)) {
      std::vector<Record>& foes = foes_[kept];
      foes.insert(foes.end(), gone.mapped().begin(), gone.mapped().end());
    }
  }

  bool are_foes(uint32_t a, uint32_t b) {
    const auto found = foes_.find(a);
    return found != foes_.end() && std::any_of(found->second.begin(), found->second.end(),
                                               [&](Record foe) { return groups_.find(foe) == b; });
  }

  // Members spread over the cluster, or over the start of a huge one.
  void choose_members(uint32_t group, Members& members) const {
    const size_t size = groups_.size(group);
    const size_t step = std::clamp<size_t>(size / most_members, 1, 32);
    members.clear();
    for (Record record = group; members.size() < std::min(size, most_members);) {
      members.push_back(record);
      for (size_t i = 0; i < step; ++i) record = groups_.next(record);
    }
  }

  // Calls `visit` with `agreements_` filled in, for each pair across two clusters or within one.
  template <typename Visit>
  void compare_members(const Members& some, const Members& others, const Visit& visit) {
    for (const Record x : some) {
      for (const Record y : others) {
        if (&some == &others && x >= y) continue;
        records_.compare(Pair::of(x, y), model_.comparisons, agreements_);
        visit();
      }
    }
  }

  // Infinite within a cluster of one.
  double mean_log_odds(const Members& some, const Members& others) {
    double sum = 0;
    double pairs = 0;
    compare_members(some, others, [&] {
      sum += scorer_.log_odds(agreements_);
      ++pairs;
    });
    return pairs > 0 ? sum / pairs : HUGE_VAL;
  }

  // Each comparison counts once, over the members that have its value, so that members fill each
  // other's gaps. Its mean leans to the best pair, since errors only ever lower a weight.
  double pooled_log_odds() {
    constexpr float lean = 0.3F;
    const size_t width = agreements_.size();
    std::vector<double> sums(scorer_.kinds() * width);
    std::vector<double> pairs(width);
    compare_members(members_, other_members_, [&] {
      for (size_t i = 0; i < width; ++i) {
        if (!agreements_[i].present()) continue;
        ++pairs[i];
        for (size_t kind = 0; kind < scorer_.kinds(); ++kind) {
          sums[kind * width + i] +=
              std::exp2(double{lean * scorer_.weight(kind, i, agreements_[i])});
        }
      }
    });
    return scorer_.log_odds_from([&](size_t kind) {
      double total = scorer_.prior(kind);
      for (size_t i = 0; i < width; ++i) {
        if (pairs[i] > 0) total += std::log2(sums[kind * width + i] / pairs[i]) / lean;
      }
      return total;
    });
  }

  // Halfway between the best pair, which would chain, and the mean, which would splinter.
  double rule_score() {
    double best = 0;
    double sum = 0;
    compare_members(members_, other_members_, [&] {
      const double score = probability_of(scorer_.log_odds(agreements_));
      best = std::max(best, score);
      sum += score;
    });
    return (best + sum / static_cast<double>(members_.size() * other_members_.size())) / 2;
  }

  bool belong_together(uint32_t a, uint32_t b) {
    choose_members(a, members_);
    choose_members(b, other_members_);
    if (!model_.prior) return passes(rule_score());
    if (!passes(probability_of(pooled_log_odds()))) return false;

    // A difference that each of two large clusters keeps to is no error. Nor is a third row likely
    // where duplicates come in twos. Then they must match nearly as well across as within.
    if (model_.cardinality != Cardinality::one_to_one &&
        std::min(groups_.size(a), groups_.size(b)) < large)
      return true;
    const double within =
        std::min(mean_log_odds(members_, members_), mean_log_odds(other_members_, other_members_));
    return mean_log_odds(members_, other_members_) >= within - 0.3 * std::abs(within);
  }

  const Records& records_;
  const Model& model_;
  Scorer scorer_;
  Groups groups_;
  // For a group, the records that it must not hold.
  std::unordered_map<uint32_t, std::vector<Record>> foes_;
  std::unordered_map<uint64_t, uint32_t, std::hash<uint64_t>, std::equal_to<>,
                     memory::Allocator<std::pair<const uint64_t, uint32_t>>>
      refusals_;
  std::vector<Agreement> agreements_;
  Members members_;
  Members other_members_;
};

}  // namespace

Settled::Settled(const Records& records, std::span<const Verdict> verdicts) {
  if (verdicts.empty()) return;
  Groups groups(records.size());
  for (const Verdict& verdict : verdicts) {
    const Pair pair = records_of(records, verdict);
    if (verdict.same) groups.join(groups.find(pair.a), groups.find(pair.b));
  }
  for (Record record = 0; record < records.size(); ++record) groups_.push_back(groups.find(record));
  for (const Verdict& verdict : verdicts) {
    const Pair pair = records_of(records, verdict);
    if (!verdict.same) apart_.push_back(Pair::of(groups_[pair.a], groups_[pair.b]));
  }
  interruptible_sort(apart_);
}

std::optional<bool> Settled::same(Pair pair) const {
  if (groups_.empty() || pair.a == pair.b) return std::nullopt;
  const Pair groups = Pair::of(groups_[pair.a], groups_[pair.b]);
  if (groups.a == groups.b) return true;
  if (std::binary_search(apart_.begin(), apart_.end(), groups)) return false;
  return std::nullopt;
}

Linkage link_records(const Records& records, const Model& model, std::span<const Pair> pairs,
                     std::span<const float> log_odds, std::span<const Verdict> verdicts) {
  Joiner joiner(records, model);
  joiner.obey(verdicts);
  const double beyond_doubt = log_odds_of(model.threshold) + 10;
  Vector<Pair> sure;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (log_odds[i] >= beyond_doubt && pairs[i].a != pairs[i].b) sure.push_back(pairs[i]);
  }
  joiner.join_cliques(sure);

  Vector<std::pair<float, uint32_t>> order;
  for (uint32_t i = 0; i < pairs.size(); ++i) {
    if (joiner.group_of(pairs[i].a) != joiner.group_of(pairs[i].b))
      order.emplace_back(-log_odds[i], i);
  }
  interruptible_sort(order);
  for (size_t done = 0; done < order.size(); ++done) {
    if (done % 256 == 0) report_progress("clustering", done, order.size());
    joiner.consider(pairs[order[done].second], -order[done].first);
  }

  Linkage linkage{Vector<uint32_t>(records.size()), Vector<float>(records.size())};
  for (Record record = 0; record < records.size(); ++record)
    linkage.groups[record] = joiner.group_of(record);
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto probability = static_cast<float>(probability_of(log_odds[i]));
    const bool joined = linkage.groups[pairs[i].a] == linkage.groups[pairs[i].b];
    for (const Record record : {pairs[i].a, pairs[i].b}) {
      float& best = linkage.probabilities[record];
      if (joined || joiner.alone(record)) best = std::max(best, probability);
    }
  }
  for (Record record = 0; record < records.size(); ++record) {
    if (joiner.alone(record)) linkage.probabilities[record] = 1 - linkage.probabilities[record];
  }
  return linkage;
}

}  // namespace rinse::match
