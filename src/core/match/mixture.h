#pragma once

#include <vector>

#include "core/match/probabilities.h"
#include "core/match/training.h"

namespace rinse::match {

bool has_only_titles(const Model& model);

// Fits the weights of a model with no labels. The training pairs are taken as a mixture of matches,
// lookalikes and unrelated pairs, which expectation-maximization separates. It also settles an
// automatic cardinality.
class Mixture {
 public:
  Mixture(const Records& records, const TrainingPairs& training, Model& model);

  // Among its rivals.
  float log_odds(size_t pair) const { return log_odds_[pair]; }
  // How often pairs that are no matches agree in a comparison.
  double agreement_by_chance(size_t comparison) const {
    return estimators_[comparison].share_agreeing(estimators_[comparison].u());
  }

 private:
  // The matches, or one kind of lookalikes.
  struct Kind {
    const LookalikePrior* prior = nullptr;
    double pairs = 0;
    // By comparison.
    std::vector<Sharing> sharing = {};
    std::vector<Probabilities> shares = {};
    // The comparisons that tell them from matches.
    std::vector<size_t> differ = {};
  };
  struct Tallies {
    double pairs = 0;
    std::vector<ProbabilityEstimator::Tally> by_comparison;
  };

  void start();
  void fit_one_table();
  void fit_two_tables();
  double overlap_of_lists() const;
  void add_lookalikes();
  void iterate(int rounds);
  // Shares each pair out among the kinds, by the present weights.
  void expect();
  void maximize();
  void publish();

  template <typename PartOf>
  Tallies tally(const PartOf& part_of) const;
  void fit(Kind& kind, const Tallies& tallies);
  float& part(size_t pair, size_t kind) { return parts_[kind * training_.size() + pair]; }
  bool is_put_to_test(const Kind& kind, size_t pair) const;
  bool differs_as(const Kind& kind, size_t pair) const;
  double smaller_table() const;
  double open_pairs(double matches) const;

  const Records& records_;
  const TrainingPairs& training_;
  Model& model_;
  size_t width_;
  double least_matches_ = 0;
  std::vector<ProbabilityEstimator> estimators_;
  std::vector<Kind> kinds_;
  // The candidates, with their records numbered anew, so that weighing rivals takes less room.
  Vector<Pair> rivals_;
  Vector<float> log_odds_;
  Vector<float> parts_;
};

}  // namespace rinse::match
