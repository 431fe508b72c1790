#pragma once

#include <array>
#include <cmath>
#include <span>

#include "core/match/records.h"

// A record that can have only one partner makes rivals of its candidates.
namespace rinse::match {

inline bool first_has_one_partner(Cardinality cardinality) {
  return cardinality == Cardinality::one_to_one || cardinality == Cardinality::many_to_one;
}
inline bool second_has_one_partner(Cardinality cardinality) {
  return cardinality == Cardinality::one_to_one || cardinality == Cardinality::one_to_many;
}

// Turns the log odds that each pair has on its own into those it has among its rivals, by belief
// propagation. Within one table, only one_to_one makes rivals.
void weigh_rivals(const Model& model, bool two_tables, std::span<const Pair> pairs,
                  std::span<float> log_odds);

// A side has many partners when its records often have a second choice that is nearly as good as
// their first. Within one table it is one_to_one when duplicates come in twos, and else
// many_to_many.
Cardinality infer_cardinality(bool two_tables, std::span<const Pair> pairs,
                              std::span<const float> log_odds);

// The share of the smaller table's records whose first choice stands out, less the share that
// would by chance. Second choices are no matches, so they show how often that is.
double share_standing_out(bool first_is_smaller, std::span<const Pair> pairs,
                          std::span<const float> similarities);

// What follows are the steps of the above, which spilled_rivals.cpp takes too.

// How a model weighs rivals between two tables.
struct Rivalry {
  explicit Rivalry(const Model& model);

  // By table.
  std::array<bool, 2> has_one_partner;
  int rounds = 0;
  float crowd_strength = 0;
};

// The log odds of a record's best candidates, the best first.
struct BestChoices {
  static constexpr float none = -1e6;

  void add(float score) {
    for (float& place : log_odds) {
      if (score > place) std::swap(score, place);
    }
  }
  // Its runners-up show how crowded its neighbourhood is.
  std::optional<float> crowd() const {
    if (log_odds.back() == none) return std::nullopt;
    return (log_odds[1] + log_odds[2] + log_odds[3]) / 3;
  }

  std::array<float, 4> log_odds = {none, none, none, none};
};

// A likeness says less of a record that is like many others, such as one of a range of products.
class CrowdAllowance {
 public:
  // Count each of the crowds before asking.
  CrowdAllowance(float strength, float median, size_t crowds)
      : strength_(strength), median_(median), crowds_(static_cast<double>(crowds)) {}
  void count(float crowd) { mean_ += std::exp2(excess(crowd)) / crowds_; }

  // What is added to a record's log odds. Non-matches are only moved about, so their odds keep
  // their mean.
  float bits_for(const BestChoices& best) const {
    const std::optional<float> crowd = best.crowd();
    return static_cast<float>(std::log2(mean_)) - (crowd ? excess(*crowd) : 0);
  }

 private:
  float excess(float crowd) const { return strength_ * std::clamp(crowd - median_, -5.0F, 5.0F); }

  float strength_;
  float median_;
  double crowds_;
  double mean_ = 0;
};

// The claims on one record. The strongest is kept apart, since subtracting it from a sum would lose
// the rest.
struct Claims {
  void add(double claim) {
    rest += std::min(claim, strongest);
    strongest = std::max(claim, strongest);
  }
  // What the others leave to one of them: 1 / (1 + their sum).
  double room_for(double claim) const { return 1 / (rest + std::max(strongest - claim, 0.0)); }

  double strongest = 0;
  double rest = 1;
};

// How many of one side's records have a partner, and how many have more.
struct Partners {
  // `best` is the best that either of the pair's records has.
  static bool counts(float log_odds, float best) {
    constexpr float nearly = 0.4F;
    return log_odds > std::max(1.0F, best * nearly);
  }
  void add_record(size_t partners) {
    matched += partners > 0 ? 1 : 0;
    torn += partners > 1 ? 1 : 0;
  }
  double share_with_more() const {
    constexpr double by_chance = 3;
    return (torn - by_chance) / std::max(matched, 1.0);
  }

  double matched = 0;
  double torn = 0;
};

Cardinality cardinality_from(const Partners& of_first, const Partners& of_second);

}  // namespace rinse::match
