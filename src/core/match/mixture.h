#pragma once

#include <vector>

#include "core/base/function_ref.h"
#include "core/match/sample.h"
#include "core/match/scale.h"

namespace rinse::match {

// How one comparison turns out in a kind of pair.
enum class Habit : uint8_t { free, as_matches, differs, as_strangers };

constexpr bool tells_apart(Habit habit) { return habit >= Habit::differs; }

// The matches, or one kind of lookalikes.
struct Kind {
  std::vector<Habit> habits;
  // As a share of the matches: lookalikes that are expected even where too few are seen to tell.
  double presumed = 0;
  double pairs = 0;
  std::vector<Shares> shares = {};
};

// A sample as a mixture of matches, lookalikes and strangers, fitted by expectation-maximization.
// It keeps the model's weights up to date.
class Mixture {
 public:
  Mixture(const Records& records, const Sample& sample, Model& model);

  void iterate(int rounds);
  // Shares each pair out among the kinds, by the present weights.
  void expect();
  // The kind starts from the candidates that differ as it does, each counting as `weight` says.
  void add(Kind kind, FunctionRef<float(size_t pair)> weight);
  // Where the evidence cannot say how many records have a partner, takes it that most do.
  void presume_overlap() { optimism_ = 2; }

  const std::vector<Scale>& scales() const { return scales_; }
  // The matches come first.
  const std::vector<Kind>& kinds() const { return kinds_; }
  float match_probability(size_t pair) const { return parts_[pair]; }
  std::span<const float> candidate_log_odds() const {
    return std::span(log_odds_).first(sample_.first_drawn);
  }

 private:
  struct Tallies {
    double pairs = 0;
    std::vector<Scale::Tally> by_comparison;
  };

  template <typename Part>
  Tallies tally(const Part& part_of) const;
  float& part(size_t pair, size_t kind) { return parts_[kind * sample_.size() + pair]; }
  bool is_put_to_test(const Kind& kind, size_t pair) const;
  bool differs_as(const Kind& kind, size_t pair) const;
  double smaller_table() const;
  void fit(Kind& kind, const Tallies& tallies);
  // Divides a pair between matches and lookalikes, once its log odds are known.
  void share_out(size_t pair);
  void maximize();
  void publish();

  const Records& records_;
  const Sample& sample_;
  Model& model_;
  size_t width_;
  double optimism_ = 1;
  std::vector<Scale> scales_;
  std::vector<Kind> kinds_;
  Vector<float> log_odds_;
  Vector<float> parts_;
};

}  // namespace rinse::match
