#include "core/match/calibrate.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/match/scorer.h"

namespace rinse::match {
namespace {

// People err too, and some pairs cannot be told from their values.
constexpr double mistaken_verdicts = 0.03;
// In bits: what it costs to move a weight at all, and the size of move beyond which that cost grows
// only slowly, since a model that is wrong may be far wrong.
constexpr double cost_of_a_move = 7;
constexpr double usual_move = 3;
// The prior bears on every pair, so a tilt that explains the labels as well is preferred.
constexpr double extra_for_the_prior = 1;
constexpr size_t most_labels = 2000;

// Adds so many bits to the levels at which two values contradict, and less to those above.
void tilt(Comparison& comparison, double bits) {
  const double agreement = static_cast<double>(agrees_from(comparison)) / grade::equal;
  std::vector<Level>& levels = comparison.levels;
  for (size_t i = levels.size() - 1; i-- > 0;) {
    const double part =
        levels[i].similarity < agreement ? 1 : (1 - levels[i].similarity) / (1 - agreement + 0.1);
    levels[i].weight =
        std::min(std::round(100 * (levels[i].weight + part * bits)) / 100, levels[i + 1].weight);
  }
}

// The first moves the prior, and each other tilts a comparison.
Model moved_by(Model model, std::span<const double> moves) {
  *model.prior += moves[0];
  for (size_t i = 1; i < moves.size(); ++i) tilt(model.comparisons[i - 1], moves[i]);
  return model;
}

double surprise_with(std::span<const Label> labels, const Model& model, double shift) {
  const Scorer scorer(model);
  double bits = 0;
  for (const Label& label : labels) {
    const double against = std::log2(1 + label.rivals * std::exp2(shift));
    const double same = probability_of(scorer.log_odds(label.agreements) - against);
    bits -= std::log2(
        std::lerp(mistaken_verdicts, 1 - mistaken_verdicts, label.same ? same : 1 - same));
  }
  return bits;
}

}  // namespace

double surprise_at(std::span<const Label> labels, const Model& model) {
  return surprise_with(labels, model, 0);
}

void calibrate(std::span<const Label> labels, Model& model) {
  labels = labels.first(std::min(labels.size(), most_labels));
  std::vector<double> moves(1 + model.comparisons.size());
  const auto cost = [&] {
    check_interrupts();
    double bits = surprise_with(labels, moved_by(model, moves), moves[0]);
    for (const double move : moves)
      bits += move == 0 ? 0 : cost_of_a_move + std::log2(1 + std::pow(move / usual_move, 2));
    return moves[0] == 0 ? bits : bits + extra_for_the_prior;
  };
  // Each round makes the one move that gains most.
  double least = cost();
  for (int round = 0; round < 8; ++round) {
    std::vector<double> best = moves;
    for (double& move : moves) {
      const double before = move;
      for (const double size : {0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64}) {
        for (const double sign : {1, -1}) {
          move = sign * size;
          if (const double bits = cost(); bits < least - 1e-9)
            std::tie(least, best) = std::pair(bits, moves);
        }
      }
      move = before;
    }
    if (best == moves) break;
    moves = best;
  }
  model = moved_by(model, moves);
}

}  // namespace rinse::match
