#include "core/match/learn.h"

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "core/base/host.h"
#include "core/match/rivals.h"
#include "core/match/scorer.h"

namespace rinse::match {
double K(const char* name, double d) {
  const char* v = getenv(name);
  return v ? atof(v) : d;
}
namespace {

using Shares = std::vector<double>;

double sum(const Shares& shares, size_t end = SIZE_MAX) {
  return std::accumulate(shares.begin(), shares.begin() + std::min(end, shares.size()), 0.0);
}

// Counts, as shares, after adding `strength` imagined ones that are shared out as `assumed`.
Shares smoothed(Shares counts, const Shares& assumed, double strength) {
  const double total = sum(counts) + strength;
  for (size_t i = 0; i < counts.size(); ++i)
    counts[i] = (counts[i] + strength * assumed[i]) / total;
  return counts;
}

// The grades of one comparison, and how each kind of pair is spread over them.
struct Scale {
  explicit Scale(Method method) : grades(grades_of(method)) {
    for (const Grade& grade : grades) {
      assumed_matches.push_back(grade.among_matches);
      assumed_strangers.push_back(grade.among_strangers);
    }
    for (size_t similarity = 0, at = 0; similarity <= Agreement::equal; ++similarity) {
      if (at + 2 < grades.size() && grades[at + 1].similarity <= similarity) ++at;
      below[similarity] = at;
    }
  }

  // A similarity between two grades counts partly for each.
  void add(Shares& counts, Agreement agreement, double weight) const {
    if (!agreement.present()) return;
    const size_t at = below[agreement.similarity];
    const double part = static_cast<double>(agreement.similarity - grades[at].similarity) /
                        (grades[at + 1].similarity - grades[at].similarity);
    counts[at] += weight * (1 - part);
    counts[at + 1] += weight * part;
  }

  // The grades below this hold nearly all strangers.
  size_t low_grades() const {
    size_t end = 1;
    while (end + 1 < grades.size() && sum(strangers, end) < 0.9) ++end;
    return end;
  }
  bool differs(Agreement agreement, size_t low) const {
    return agreement.similarity * 2 < grades[low - 1].similarity + grades[low].similarity;
  }
  bool identifies() const { return strangers.back() < 0.1; }

  std::span<const Grade> grades;
  std::array<uint8_t, Agreement::equal + 1> below{};
  Shares assumed_matches;
  Shares assumed_strangers;
  Shares strangers;
};

struct Kind {
  double pairs = 0;
  double least_share = 0;
  // By comparison; empty where lookalikes differ as strangers do.
  std::vector<Shares> shares;
};

// Weights that never fall as similarity rises: neighbours that would are pooled.
std::vector<Level> rising_levels(const Scale& scale, const Shares& shares, bool rising) {
  struct Pool {
    double own;
    double strangers;
    size_t size;
  };
  std::vector<Pool> pools;
  for (size_t i = 0; i < shares.size(); ++i) {
    Pool pool{shares[i], scale.strangers[i], 1};
    while (rising && i + 1 < shares.size() && !pools.empty() &&
           pools.back().own * pool.strangers > pool.own * pools.back().strangers) {
      pool = {pool.own + pools.back().own, pool.strangers + pools.back().strangers,
              pool.size + pools.back().size};
      pools.pop_back();
    }
    pools.push_back(pool);
  }
  std::vector<Level> levels;
  for (const Pool& pool : pools) {
    for (size_t i = 0; i < pool.size; ++i) {
      levels.push_back(
          {static_cast<double>(scale.grades[levels.size()].similarity) / Agreement::equal,
           std::log2(pool.own / pool.strangers)});
    }
  }
  return levels;
}

class Learner {
 public:
  Learner(const Records& records, const Sample& sample, Model& model)
      : records_(records), sample_(sample), model_(model), log_odds_(sample.size()) {
    Kind& matches = kinds_.emplace_back();
    for (const Comparison& comparison : model.comparisons) {
      matches.shares.push_back(scales_.emplace_back(comparison.method).assumed_matches);
    }
    matches.pairs = 0.25 * smaller_side();
    for (size_t i = 0; i < scales_.size(); ++i) {
      Shares counts(scales_[i].grades.size());
      for (size_t at = 0; at < sample.size(); ++at)
        scales_[i].add(counts, sample.agreements(at)[i], sample.weights[at]);
      scales_[i].strangers = smoothed(counts, scales_[i].assumed_strangers, K("US", 100));
    }
  }

  void run() {
    const bool infer = records_.two_tables() && model_.cardinality == Cardinality::automatic;
    publish();
    if (infer) {
      expect();
      model_.cardinality = infer_cardinality(candidates(), log_odds_);
    }
    iterate(K("IT", 12));
    while (kinds_.size() < K("KINDS", 6) && add_lookalikes()) iterate(8);
  }

 private:
  std::span<const Pair> candidates() const {
    return std::span(sample_.pairs).first(sample_.first_drawn);
  }
  double smaller_side() const {
    return records_.two_tables() ? std::min(records_.split(), records_.size() - records_.split())
                                 : records_.size();
  }

  void iterate(int rounds) {
    for (int round = 0; round < rounds; ++round) {
      report_progress("learning weights", round, rounds);
      expect();
      maximize();
      publish();
    }
    if (getenv("DBG")) {
      printf("  pairs:");
      for (auto& k : kinds_) printf(" %.1f", k.pairs);
      printf("\n");
    }
  }

  void expect() {
    const Scorer scorer(model_);
    const size_t kinds = kinds_.size();
    parts_.resize(sample_.size() * kinds);
    InterruptTicker ticker;
    for (size_t at = 0; at < sample_.size(); ++at) {
      ticker.tick(sample_.width);
      const auto parts = std::span(parts_).subspan(at * kinds, kinds);
      double against = 1;
      for (size_t kind = 1; kind < kinds; ++kind) {
        against += parts[kind] =
            std::exp2(std::min<float>(scorer.total(kind, sample_.agreements(at)), 120));
      }
      for (size_t kind = 1; kind < kinds; ++kind) parts[kind] /= against;
      log_odds_[at] =
          std::clamp(scorer.total(0, sample_.agreements(at)) - std::log2(against), -500.0, 500.0);
    }
    weigh_rivals(candidates(), model_.cardinality, std::span(log_odds_).first(sample_.first_drawn));
    for (size_t at = 0; at < sample_.size(); ++at) {
      double match = probability_of(log_odds_[at]);
      if (sample_.labels[at] != Sample::Label::unknown)
        match = sample_.labels[at] == Sample::Label::same;
      const bool drawn = at >= sample_.first_drawn;
      const double trust =
          !drawn ? 1
          : records_.two_tables() && model_.cardinality != Cardinality::many_to_many
              ? 0
              : std::min(1.0, 200.0 / sample_.weights[at]);
      parts_[at * kinds] = match * trust;
      for (size_t kind = 1; kind < kinds; ++kind) parts_[at * kinds + kind] *= (1 - match) * trust;
    }
  }

  void maximize() {
    const size_t kinds = kinds_.size();
    std::vector<Shares> empty;
    for (const Scale& scale : scales_) empty.emplace_back(scale.grades.size());
    std::vector<std::vector<Shares>> counts(kinds + 1, empty);
    for (Kind& kind : kinds_) kind.pairs = 0;
    InterruptTicker ticker;
    for (size_t at = 0; at < sample_.size(); ++at) {
      ticker.tick(sample_.width);
      for (size_t kind = 0; kind <= kinds; ++kind) {
        const double part = kind < kinds ? parts_[at * kinds + kind] : 1 - parts_[at * kinds];
        if (part < 1e-5) continue;
        const double weight = part * sample_.weights[at];
        if (kind < kinds) kinds_[kind].pairs += weight;
        for (size_t i = 0; i < scales_.size(); ++i)
          scales_[i].add(counts[kind][i], sample_.agreements(at)[i], weight);
      }
    }
    for (size_t i = 0; i < scales_.size(); ++i) {
      Scale& scale = scales_[i];
      scale.strangers = smoothed(counts[kinds][i], scale.assumed_strangers, K("US", 100));
      Shares& matches = kinds_[0].shares[i];
      matches = smoothed(counts[0][i], scale.assumed_matches,
                         K("MS", 10) + K("MP", 0.02) * sum(counts[0][i]));
      limit_differences(i, matches);
      for (size_t kind = 1; kind < kinds; ++kind) {
        Shares& shares = kinds_[kind].shares[i];
        if (!shares.empty()) shares = smoothed(counts[kind][i], matches, K("SS", 2));
      }
    }
  }

  // Two records of one thing agree on most of what identifies it.
  void limit_differences(size_t i, Shares& matches) const {
    const Scale& scale = scales_[i];
    if (!scale.identifies()) return;
    const size_t low = scale.low_grades();
    const double most = records_.two_tables() ? K("LCAP", 0.6) : K("CAP", 0.4);
    const double found = sum(matches, low);
    if (found <= most) return;
    for (size_t grade = 0; grade < matches.size(); ++grade) {
      matches[grade] *= grade < low ? most / found : (1 - most) / (1 - found);
    }
  }

  void publish() {
    const double all = std::max(records_.possible_pairs(), 1.0);
    const double matches = kinds_[0].pairs + K("M0", 0.1);
    double strangers = std::max(all - matches, all / 2);
    double free_pairs = strangers;
    if (records_.two_tables()) {
      const auto free = [&](double size, bool one_partner) {
        return one_partner ? std::max(size - matches, size * K("FREE", 0.05)) : size;
      };
      free_pairs =
          free(records_.split(), first_has_one_partner(model_.cardinality)) *
          free(records_.size() - records_.split(), second_has_one_partner(model_.cardinality));
    }
    model_.prior = std::log2(matches / std::max(free_pairs, 1.0));
    for (size_t i = 0; i < scales_.size(); ++i) {
      model_.comparisons[i].levels = rising_levels(scales_[i], kinds_[0].shares[i], true);
      model_.comparisons[i].chance = scales_[i].strangers.back();
    }
    model_.lookalikes.clear();
    for (const Kind& kind : std::span(kinds_).subspan(1)) {
      Lookalikes& lookalikes = model_.lookalikes.emplace_back();
      lookalikes.prior = std::log2((kind.pairs + 0.01) / strangers);
      for (size_t i = 0; i < scales_.size(); ++i) {
        lookalikes.levels.push_back(kind.shares[i].empty()
                                        ? std::vector<Level>()
                                        : rising_levels(scales_[i], kind.shares[i], false));
      }
    }
  }

  // Errors strike columns one by one. So when far more of the supposed matches differ in some
  // columns together than their error rates explain, those pairs are something else.
  bool add_lookalikes() {
    expect();
    const size_t width = scales_.size();
    std::vector<size_t> low(width);
    std::vector<double> rate(width);
    for (size_t i = 0; i < width; ++i) {
      low[i] = scales_[i].low_grades();
      rate[i] = sum(kinds_[0].shares[i], low[i]);
    }
    std::vector<double> seen(width * width), expected(width * width);
    for (size_t at = 0; at < sample_.first_drawn; ++at) {
      const double match = parts_[at * kinds_.size()];
      if (match < 0.01) continue;
      const auto agreements = sample_.agreements(at);
      for (size_t i = 0; i < width; ++i) {
        if (!agreements[i].present() || !scales_[i].identifies()) continue;
        for (size_t j = i; j < width; ++j) {
          if (!agreements[j].present() || !scales_[j].identifies()) continue;
          expected[i * width + j] += match * rate[i] * (i == j ? 1 : rate[j]);
          if (scales_[i].differs(agreements[i], low[i]) &&
              scales_[j].differs(agreements[j], low[j]))
            seen[i * width + j] += match;
        }
      }
    }
    size_t best = 0;
    double best_surprise = K("SURPRISE", 4);
    bool found = false;
    for (size_t k = 0; k < seen.size(); ++k) {
      if (seen[k] <= K("EXCESS", 2) * expected[k]) continue;
      const double surprise = seen[k] * std::log(seen[k] / expected[k]) - seen[k] + expected[k];
      if (surprise > best_surprise) best = k, best_surprise = surprise, found = true;
    }
    if (!found) return false;
    const size_t first = best / width, second = best % width;
    if (getenv("DBG"))
      printf("  lookalikes differ %s, %s: %.0f vs %.0f\n", model_.comparisons[first].name.c_str(),
             model_.comparisons[second].name.c_str(), seen[best], expected[best]);

    Kind kind;
    std::vector<Shares> counts;
    for (const Scale& scale : scales_) counts.emplace_back(scale.grades.size());
    for (size_t at = 0; at < sample_.first_drawn; ++at) {
      const auto agreements = sample_.agreements(at);
      if (!scales_[first].differs(agreements[first], low[first]) ||
          !scales_[second].differs(agreements[second], low[second]))
        continue;
      const double weight = parts_[at * kinds_.size()] * sample_.weights[at];
      kind.pairs += weight;
      for (size_t i = 0; i < width; ++i) scales_[i].add(counts[i], agreements[i], weight);
    }
    for (size_t i = 0; i < width; ++i) {
      kind.shares.push_back(
          i == first || i == second ? Shares() : smoothed(counts[i], kinds_[0].shares[i], 2));
    }
    kinds_.push_back(kind);
    publish();
    return true;
  }

  const Records& records_;
  const Sample& sample_;
  Model& model_;
  std::vector<Scale> scales_;
  std::vector<Kind> kinds_;
  Vector<float> log_odds_;
  Vector<float> parts_;
};

}  // namespace

void learn(const Records& records, const Sample& sample, Model& model) {
  Learner(records, sample, model).run();
}

}  // namespace rinse::match
