#include "core/match/linkage.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "core/base/sort.h"

namespace rinse::match {
double K(const char* name, double d);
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

  void consider(Pair pair, double log_odds) {
    const uint32_t a = groups_.find(pair.a);
    const uint32_t b = groups_.find(pair.b);
    if (a == b || are_foes(a, b)) return;
    const uint32_t size = groups_.size(a) + groups_.size(b);
    if (size == 2 || log_odds >= Scorer::certain) {
      if (probability_of(log_odds) >= model_.threshold - slack) join(a, b);
      return;
    }
    // Two clusters that were refused get another hearing only when one of them has grown.
    uint32_t& refused_at = refusals_[uint64_t{std::min(a, b)} << 32 | std::max(a, b)];
    if (size * 4 < refused_at * 5) return;
    if (probability_between(a, b) >= model_.threshold - slack) {
      refusals_.erase(uint64_t{std::min(a, b)} << 32 | std::max(a, b));
      join(a, b);
    } else {
      refused_at = size;
    }
  }

  uint32_t group_of(Record record) { return groups_.find(record); }
  bool alone(Record record) const { return groups_.next(record) == record; }

 private:
  static constexpr size_t most_members = 6;
  static constexpr double slack = 1e-6;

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
  void choose_members(uint32_t group, std::vector<Record>& members) const {
    const size_t size = groups_.size(group);
    const size_t step = std::clamp<size_t>(size / most_members, 1, 32);
    members.clear();
    for (Record record = group; members.size() < std::min(size, most_members);) {
      members.push_back(record);
      for (size_t i = 0; i < step; ++i) record = groups_.next(record);
    }
  }

  double probability_between(uint32_t a, uint32_t b) {
    choose_members(a, members_);
    choose_members(b, other_members_);
    const size_t width = agreements_.size();
    std::vector<double> sums(scorer_.kinds() * width), seen(width);
    double mean = 0;
    static const double T = K("T", 1), MODE = K("MODE", 0);
    for (const Record x : members_) {
      for (const Record y : other_members_) {
        records_.compare(Pair::of(x, y), model_.comparisons, agreements_);
        mean += probability_of(scorer_.log_odds(agreements_));
        for (size_t i = 0; i < width; ++i) {
          if (!agreements_[i].present()) continue;
          ++seen[i];
          for (size_t k = 0; k < scorer_.kinds(); ++k)
            sums[k * width + i] += std::exp2(T * scorer_.weight(k, i, agreements_[i]));
        }
      }
    }
    if (MODE == 1) return mean / (members_.size() * other_members_.size());
    double own = 0, against = 1;
    for (size_t k = 0; k < scorer_.kinds(); ++k) {
      double total = scorer_.prior(k);
      for (size_t i = 0; i < width; ++i)
        if (seen[i]) total += std::log2(sums[k * width + i] / seen[i]) / T;
      (k ? against : own) += std::exp2(total);
    }
    return own / (own + against);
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
  std::vector<Record> members_;
  std::vector<Record> other_members_;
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
  Vector<std::pair<float, uint32_t>> order(pairs.size());
  for (uint32_t i = 0; i < order.size(); ++i) order[i] = {-log_odds[i], i};
  interruptible_sort(order);

  Joiner joiner(records, model);
  joiner.obey(verdicts);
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
