#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/match/candidates.h"
#include "core/match/design.h"
#include "core/match/model.h"
#include "core/match/scorer.h"
#include "core/match/table.h"

// Finding the rows that are the same thing, in one table or between two.
namespace rinse::match {

struct Options {
  // Without one, or for what it leaves open, the model is learned from the tables.
  std::optional<Model> model = {};
  // Overrides the model's.
  std::optional<double> threshold = {};
  // Whether the user named the columns, so that none is left out as bookkeeping.
  bool columns_chosen = false;
  // For one table.
  std::span<const Verdict> verdicts = {};
  // For two tables.
  std::span<const ColumnMapping> mapping = {};
  Cardinality cardinality = Cardinality::automatic;
};

struct ScoredPair {
  Row row;
  // Of the second table, if there is one.
  Row other_row;
  double probability;
};

// By row.
struct Clusters {
  // From 1, in the order of each cluster's first key.
  Vector<uint32_t> numbers;
  // That the row belongs with the rest of its cluster; for a row alone, that it has no duplicate.
  Vector<float> probabilities;
};

// One line of the reckoning for a pair. The weights add up to its log odds.
struct Contribution {
  std::string comparison;
  // NULL for a line that is not about a column.
  std::optional<std::string> value;
  std::optional<std::string> other_value;
  std::optional<double> similarity;
  std::optional<double> weight;
  // After this line and those before it.
  double probability;
  std::string why;
};

struct Notice {
  std::string message;
  std::string hint;
};

// Making one prepares the columns and learns the model. The tables must outlive it.
class Matcher {
 public:
  Matcher(const Table& table, const Options& options);
  Matcher(const Table& table, const Table& other, const Options& options);

  const Model& model() const { return model_; }
  // What the user should be told, such as that a bound has dropped candidates.
  const std::vector<Notice>& notices() const { return notices_; }

  // For one table.
  Clusters clusters() const;
  // The pairs whose probability is at least the threshold, in no order. Between two tables, they
  // keep to the cardinality.
  void for_each_match(FunctionRef<void(const ScoredPair&)> visit) const;
  // For one table: the pairs nearest to the threshold that no verdict settles, the nearest first.
  std::vector<ScoredPair> doubtful_pairs(size_t count) const;
  std::vector<Contribution> explain(Row row, Row other_row) const;

 private:
  struct Scores {
    Vector<Pair> pairs;
    Vector<float> log_odds;
  };

  Matcher(std::vector<Table> tables, const Options& options);
  void complete_model();
  bool shares_exact_key(Pair pair) const;
  // Of a pair by itself, before verdicts and rivals.
  double log_odds(Pair pair, const Scorer& scorer, std::span<Agreement> agreements) const;
  // The candidates whose log odds are at least `least`.
  Scores score_candidates(double least) const;
  void for_each_link(FunctionRef<void(const ScoredPair&)> visit) const;

  std::vector<Table> tables_;
  std::vector<Verdict> verdicts_;
  Model model_;
  Records records_;
  std::vector<std::vector<size_t>> exact_keys_;
  Vector<Pair> candidates_;
  std::vector<Notice> notices_;
};

}  // namespace rinse::match
