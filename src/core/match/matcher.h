#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/match/candidates.h"
#include "core/match/options.h"
#include "core/match/scorer.h"
#include "core/match/table.h"

// Finding the rows that are the same thing, in one table or between two.
namespace rinse::match {

struct ScoredPair {
  Row row;
  // Of the second table, if there is one.
  Row other_row;
  double probability;
};

struct Match : ScoredPair {
  Cell key;
  Cell other_key;
};

// A row in its cluster; see Clusters.
struct Member {
  Row row;
  Cell key;
  uint32_t cluster;
  float probability;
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

  void set_threshold(double threshold) { model_.threshold = threshold; }

  // For one table.
  Clusters clusters() const;
  // The pairs whose probability is at least the threshold, in no order. Between two tables, they
  // keep to the cardinality.
  void for_each_match(FunctionRef<void(const ScoredPair&)> visit) const;
  // Pairs that no verdict settles, from each kind of doubt in turn.
  std::vector<ScoredPair> doubtful_pairs(size_t count) const;
  std::vector<Contribution> explain(Row row, Row other_row) const;
  // For one table: what the rows of a cluster have to do with each other. Only if they are
  // Relation::records may all but one be removed without the user's word.
  Reading judge(std::span<const Row> cluster) const;

 private:
  struct Scores {
    Vector<Pair> pairs;
    Vector<float> log_odds;
  };

  Matcher(std::vector<Table> tables, const Options& options);
  void prepare(std::unique_ptr<Records> records);
  void add_notices(const Options& options);
  // The candidates whose log odds are at least `least`, with the verdicts' say.
  Scores score_candidates(double least) const;
  // Between two tables: all candidates, among their rivals.
  Scores score_links() const;
  void for_each_link(FunctionRef<void(const ScoredPair&)> visit) const;
  ScoredPair rows_of(Pair pair, double log_odds) const;
  std::optional<Contribution> why_parted(Row row, Row other_row, double probability) const;

  std::vector<Table> tables_;
  std::vector<Verdict> verdicts_;
  Model model_;
  std::unique_ptr<Records> records_;
  Candidates candidates_;
  std::vector<Notice> notices_;
};

// Is shown some rows of a table, with their matcher and the verdicts on them.
using PartVisitor = FunctionRef<void(const Table&, const Matcher&, std::span<const Verdict>)>;

// The probability that two rows are the same thing, by a complete model alone. With a model that
// links, the other row is read as one of the second table; it does not weigh rival partners.
double score(const Model& model, const Table& table, Row row, const Table& other, Row other_row);

// A row's keys by a complete model alone, sorted. `side` is 1 for a row of a link's second table.
// For many rows, use Records and Keys.
std::vector<uint64_t> keys(const Model& model, const Table& table, Row row, size_t side = 0);

// The threshold as log odds.
double threshold_in_bits(const Model& model);

}  // namespace rinse::match
