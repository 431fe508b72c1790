#include "core/match/linkage.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/sort.h"
#include "core/match/matcher.h"
#include "core/match/mixture.h"

namespace rinse::match {
namespace {

Pair records_of(const Records& records, const Verdict& verdict) {
  return records.pair_of(verdict.row, verdict.other_row);
}

Vector<Decided> on_records(const Records& records, std::span<const Verdict> verdicts) {
  Vector<Decided> decided;
  for (const Verdict& verdict : verdicts)
    decided.push_back({records_of(records, verdict), verdict.same});
  return decided;
}

template <typename Key, typename Mapped>
using CountedMap = std::unordered_map<Key, Mapped, std::hash<Key>, std::equal_to<>,
                                      memory::Allocator<std::pair<const Key, Mapped>>>;

class Joiner {
 public:
  Joiner(const Records& records, const Model& model)
      : records_(records),
        model_(model),
        scorer_(model),
        groups_(records.size()),
        agreements_(model.comparisons.size()) {
    for (Record record = 0; !model.distinct_sources.empty() && record < records.size(); ++record) {
      const Code source = records.distinct_source(record);
      sources_.push_back(source == null_code ? 0 : uint64_t{1} << source);
    }
  }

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

  // Nearly all clusters are a few records that each match all the others beyond doubt, and can be
  // joined without comparing them again. `sure` has every such pair.
  void join_cliques(std::span<const Pair> sure) {
    if (!model_.prior) return;
    const uint32_t most = model_.cardinality == Cardinality::one_to_one ? 2 : large;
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
      const uint32_t a = groups_.find(pair.a);
      const uint32_t b = groups_.find(pair.b);
      if (size <= most && edges[group] == size * (size - 1) / 2 && !are_foes(a, b)) join(a, b);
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
  static constexpr size_t most_members = 10;
  static constexpr uint32_t large = 8;
  using Members = std::vector<Record>;

  // Scores have been through a float.
  bool passes(double probability) const { return probability >= model_.threshold - 1e-6; }

  void join(uint32_t a, uint32_t b) {
    if (a == b) return;
    const bool is_sampled = groups_.size(a) + groups_.size(b) > most_members;
    if (is_sampled) {
      choose_members(a, members_);
      choose_members(b, other_members_);
      members_.insert(members_.end(), other_members_.begin(), other_members_.end());
    }
    const uint32_t kept = groups_.join(a, b);
    if (is_sampled) {
      lowest_.erase(a + b - kept);
      std::ranges::partial_sort_copy(members_, lowest_[kept]);
    }
    if (!sources_.empty()) sources_[kept] = sources_[a] | sources_[b];
    if (auto gone = foes_.extract(a + b - kept)) {
      std::vector<Record>& foes = foes_[kept];
      foes.insert(foes.end(), gone.mapped().begin(), gone.mapped().end());
    }
  }

  bool are_foes(uint32_t a, uint32_t b) {
    if (!sources_.empty() && (sources_[a] & sources_[b]) != 0) return true;
    const auto found = foes_.find(a);
    return found != foes_.end() && std::any_of(found->second.begin(), found->second.end(),
                                               [&](Record foe) { return groups_.find(foe) == b; });
  }

  // The lowest records of a cluster. They are in the order of a hash, so these are a sample, and
  // one that hardly changes when the table does.
  void choose_members(uint32_t group, Members& members) const {
    if (groups_.size(group) > most_members) {
      const auto& lowest = lowest_.at(group);
      return members.assign(lowest.begin(), lowest.end());
    }
    members = {group};
    for (Record record = groups_.next(group); record != group; record = groups_.next(record))
      members.push_back(record);
    std::ranges::sort(members);
  }

  // Calls `visit` with `agreements_` filled in, for each pair across two clusters or within one.
  template <typename Visit>
  void compare_members(const Members& some, const Members& others, const Visit& visit) {
    for (const Record x : some) {
      for (const Record y : others) {
        if (&some == &others && x >= y) continue;
        records_.compare(Pair::of(x, y), agreements_);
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
  // other's gaps. Its mean leans to the best pair, since errors only ever lower a weight. A veto
  // on any pair stands, or one vague member would join all that it is like.
  double pooled_log_odds() {
    constexpr float lean = 0.15F;
    const size_t width = agreements_.size();
    std::vector<double> sums(scorer_.kinds() * width);
    std::vector<double> pairs(width);
    bool is_vetoed = false;
    compare_members(members_, other_members_, [&] {
      for (size_t i = 0; i < width; ++i) {
        if (!agreements_[i].present()) continue;
        ++pairs[i];
        const float for_match = scorer_.weight(i, agreements_[i]);
        is_vetoed = is_vetoed || for_match < Scorer::veto / 2;
        for (size_t kind = 0; kind < scorer_.kinds(); ++kind) {
          sums[kind * width + i] +=
              std::exp2(double{lean * scorer_.weight(kind, i, agreements_[i], for_match)});
        }
      }
    });
    if (is_vetoed) return -Scorer::limit;
    std::vector<float> totals;
    for (size_t kind = 0; kind < scorer_.kinds(); ++kind) {
      double total = scorer_.prior(kind);
      for (size_t i = 0; i < width; ++i) {
        if (pairs[i] > 0) total += std::log2(sums[kind * width + i] / pairs[i]) / lean;
      }
      totals.push_back(static_cast<float>(total));
    }
    return Scorer::log_odds_from(totals);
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
  // For a group, a bit for each distinct source that it has a row of.
  Vector<uint64_t> sources_;
  // For a group, the records that it must not hold.
  std::unordered_map<uint32_t, std::vector<Record>> foes_;
  CountedMap<uint64_t, uint32_t> refusals_;
  // For a group of more than `most_members`.
  CountedMap<uint32_t, std::array<Record, most_members>> lowest_;
  std::vector<Agreement> agreements_;
  Members members_;
  Members other_members_;
};

}  // namespace

Settled::Settled(std::span<const Decided> verdicts) {
  for (const Decided& verdict : verdicts)
    records_.insert(records_.end(), {verdict.pair.a, verdict.pair.b});
  interruptible_sort(records_);
  Groups groups(records_.size());
  const auto group_of = [&](Record record) { return groups.find(*place_of(record)); };
  for (const auto& [pair, same] : verdicts) {
    if (same) groups.join(group_of(pair.a), group_of(pair.b));
  }
  for (const Record record : records_) groups_.push_back(group_of(record));
  for (const auto& [pair, same] : verdicts) {
    if (!same) apart_.push_back(Pair::of(group_of(pair.a), group_of(pair.b)));
  }
  interruptible_sort(apart_);
}

Settled::Settled(const Records& records, std::span<const Verdict> verdicts)
    : Settled(on_records(records, verdicts)) {}

std::optional<uint32_t> Settled::place_of(Record record) const {
  const auto found = std::ranges::lower_bound(records_, record);
  if (found == records_.end() || *found != record) return std::nullopt;
  return found - records_.begin();
}

std::optional<bool> Settled::same(Pair pair) const {
  const std::optional<uint32_t> a = place_of(pair.a);
  const std::optional<uint32_t> b = a ? place_of(pair.b) : std::nullopt;
  if (!b || a == b) return std::nullopt;
  const Pair groups = Pair::of(groups_[*a], groups_[*b]);
  if (groups.a == groups.b) return true;
  if (std::binary_search(apart_.begin(), apart_.end(), groups)) return false;
  return std::nullopt;
}

double least_to_join(const Model& model) {
  return !model.prior || has_only_titles(model) ? threshold_in_bits(model)
                                                : least_in_a_cluster(model);
}

Linkage link_records(const Records& records, const Model& model, std::span<const Pair> pairs,
                     std::span<const float> log_odds, std::span<const Verdict> verdicts) {
  Joiner joiner(records, model);
  joiner.obey(verdicts);
  const double beyond_doubt = log_odds_of(model.threshold) + 10;
  // A row with a verdict is an odd one. It is placed last, lest it keep two halves of a cluster
  // apart.
  Vector<bool> is_odd(records.size());
  for (const Verdict& verdict : verdicts)
    is_odd[records_of(records, verdict).a] = is_odd[records_of(records, verdict).b] = true;
  const auto comes_last = [&](size_t i) { return is_odd[pairs[i].a] || is_odd[pairs[i].b]; };
  Vector<Pair> sure;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (log_odds[i] >= beyond_doubt && !comes_last(i)) sure.push_back(pairs[i]);
  }
  joiner.join_cliques(sure);

  Vector<std::tuple<bool, float, uint32_t>> order;
  const double least = least_to_join(model);
  for (uint32_t i = 0; i < pairs.size(); ++i) {
    if (log_odds[i] >= least && joiner.group_of(pairs[i].a) != joiner.group_of(pairs[i].b))
      order.emplace_back(comes_last(i), -log_odds[i], i);
  }
  interruptible_sort(order);
  for (size_t done = 0; done < order.size(); ++done) {
    if (done % 256 == 0) report_progress("clustering", done, order.size());
    const uint32_t i = std::get<2>(order[done]);
    joiner.consider(pairs[i], log_odds[i]);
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
