#include "core/match/linkage.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/sort.h"
#include "core/base/spill.h"
#include "core/match/matcher.h"
#include "core/match/mixture.h"

namespace rinse::match {
namespace {

Vector<Decided> on_records(const Records& records, std::span<const Verdict> verdicts) {
  Vector<Decided> decided;
  for (const Verdict& verdict : verdicts)
    decided.push_back({records.pair_of(verdict.row, verdict.other_row), verdict.same});
  return decided;
}

template <typename Key, typename Mapped>
using CountedMap = std::unordered_map<Key, Mapped, std::hash<Key>, std::equal_to<>,
                                      memory::Allocator<std::pair<const Key, Mapped>>>;

// A pair along which two clusters may join. The likeliest come first.
struct Step {
  // A row with a verdict is an odd one. It is placed last, lest it keep two halves of a cluster
  // apart.
  bool comes_last;
  float log_odds;
  Pair pair;

  uint64_t number() const {
    return static_cast<uint64_t>(((comes_last ? 4 : 1) * Scorer::certain - log_odds) * 0x1p20);
  }
  bool operator<(const Step& other) const {
    return std::tie(comes_last, other.log_odds, pair) <
           std::tie(other.comes_last, log_odds, other.pair);
  }
};

// For Records or FiledRecords.
template <typename Compared>
class Joiner {
 public:
  Joiner(const Compared& records, const Model& model, std::span<const Decided> verdicts)
      : records_(records),
        model_(model),
        scorer_(model),
        groups_(records.size()),
        has_verdict_(records.size()),
        agreements_(model.comparisons.size()) {
    for (Record record = 0; !model.distinct_sources.empty() && record < records.size(); ++record) {
      const Code source = records.distinct_source(record);
      sources_.push_back(source == null_code ? 0 : uint64_t{1} << source);
    }
    for (const auto& [pair, same] : verdicts) {
      has_verdict_[pair.a] = has_verdict_[pair.b] = true;
      if (same) {
        join(groups_.find(pair.a), groups_.find(pair.b));
      } else {
        foes_.add(groups_, pair.a, pair.b);
      }
    }
  }

  // Joins what needs no comparing, and shows the steps that are left, to be sorted and taken.
  void plan(ScoredPairs pairs, FunctionRef<void(const Step&)> add) {
    if (model_.prior) join_cliques(pairs);
    const double least = least_to_join(model_);
    pairs([&](Pair pair, float log_odds) {
      if (log_odds >= least && is_open(pair)) add({has_verdict(pair), log_odds, pair});
    });
  }
  bool is_open(Pair pair) { return groups_.find(pair.a) != groups_.find(pair.b); }

  // Steps that are taken one after another compare only what this showed for them beforehand.
  void for_each_compared(Pair pair, FunctionRef<void(Record)> visit) {
    for (const Record record : {pair.a, pair.b}) {
      choose_members(groups_.find(record), members_);
      for (const Record member : members_) visit(member);
    }
  }

  void take(const Step& step) {
    const Pair pair = step.pair;
    const double log_odds = step.log_odds;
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
    } else if (size > 4) {
      refusals_[both] = size;
    }
  }

  Linkage finish(ScoredPairs pairs) {
    Linkage linkage{Vector<uint32_t>(records_.size()), Vector<float>(records_.size())};
    for (Record record = 0; record < records_.size(); ++record)
      linkage.groups[record] = groups_.find(record);
    pairs([&](Pair pair, float log_odds) {
      const auto probability = static_cast<float>(probability_of(log_odds));
      const bool joined = linkage.groups[pair.a] == linkage.groups[pair.b];
      for (const Record record : {pair.a, pair.b}) {
        float& best = linkage.probabilities[record];
        if (joined || alone(record)) best = std::max(best, probability);
      }
    });
    for (Record record = 0; record < records_.size(); ++record) {
      if (alone(record)) linkage.probabilities[record] = 1 - linkage.probabilities[record];
    }
    return linkage;
  }

 private:
  static constexpr size_t most_members = 10;
  static constexpr uint32_t large = 8;
  using Members = std::vector<Record>;

  bool alone(Record record) const { return groups_.next(record) == record; }
  bool has_verdict(Pair pair) const { return has_verdict_[pair.a] || has_verdict_[pair.b]; }

  // Nearly all clusters are a few records that each match all the others beyond doubt, and can be
  // joined without comparing them again.
  void join_cliques(ScoredPairs pairs) {
    const double beyond_doubt = log_odds_of(model_.threshold) + 10;
    const auto for_each_sure = [&](const auto& visit) {
      pairs([&](Pair pair, float log_odds) {
        if (log_odds >= beyond_doubt && !has_verdict(pair)) visit(pair);
      });
    };
    const uint32_t most = model_.cardinality == Cardinality::one_to_one ? 2 : large;
    Groups connected(records_.size());
    for_each_sure(
        [&](Pair pair) { connected.join(connected.find(pair.a), connected.find(pair.b)); });
    Vector<uint32_t> edges(records_.size());
    for_each_sure([&](Pair pair) { ++edges[connected.find(pair.a)]; });
    for_each_sure([&](Pair pair) {
      const uint32_t group = connected.find(pair.a);
      const uint32_t size = connected.size(group);
      const uint32_t a = groups_.find(pair.a);
      const uint32_t b = groups_.find(pair.b);
      if (size <= most && edges[group] == size * (size - 1) / 2 && !are_foes(a, b)) join(a, b);
    });
  }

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
    foes_.follow_join(kept, a + b - kept);
  }

  bool are_foes(uint32_t a, uint32_t b) {
    if (!sources_.empty() && (sources_[a] & sources_[b]) != 0) return true;
    return foes_.part(groups_, a, b);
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

  const Compared& records_;
  const Model& model_;
  Scorer scorer_;
  Groups groups_;
  Vector<bool> has_verdict_;
  // For a group, a bit for each distinct source that it has a row of.
  Vector<uint64_t> sources_;
  Foes foes_;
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
  const auto scored = [&](FunctionRef<void(Pair, float)> visit) {
    InterruptTicker ticker;
    for (size_t i = 0; i < pairs.size(); ++i, ticker.tick()) visit(pairs[i], log_odds[i]);
  };
  Joiner<Records> joiner(records, model, on_records(records, verdicts));
  Vector<Step> steps;
  joiner.plan(scored, [&](const Step& step) { steps.push_back(step); });
  interruptible_sort(steps);
  for (size_t done = 0; done < steps.size(); ++done) {
    if (done % 256 == 0) report_progress("clustering", done, steps.size());
    joiner.take(steps[done]);
  }
  return joiner.finish(scored);
}

Linkage link_records(FiledRecords& records, const Model& model, ScoredPairs pairs,
                     std::span<const Decided> verdicts, size_t room) {
  Joiner<FiledRecords> joiner(records, model, verdicts);
  Sorter<Step> steps(room);
  joiner.plan(pairs, [&](const Step& step) { steps.add(step); });
  const size_t most_steps = room / (4 * sizeof(Step)) + 1;
  Vector<Step> next;
  uint64_t done = 0;
  for (auto step = steps.read(); step; next.clear()) {
    for (; step && next.size() < most_steps && records.has_room_for_more(); ++step) {
      if (++done % 4096 == 0) report_progress("clustering", done, steps.size());
      if (!joiner.is_open(step->pair)) continue;
      joiner.for_each_compared(step->pair, [&](Record record) { records.want(record); });
      next.push_back(*step);
    }
    records.load();
    for (const Step& one : next) {
      check_interrupts();
      joiner.take(one);
    }
  }
  return joiner.finish(pairs);
}

}  // namespace rinse::match
