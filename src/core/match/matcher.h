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
//
// The model is that of Fellegi and Sunter, "A theory for record linkage", 1969. Each comparison,
// such as that of two family names, puts a pair of rows at a level of agreement. If m is the
// probability of that level among matches, and u among non-matches, the level weighs log2(m / u).
// The prior and the weights add up to the log odds that the pair is a match.
//
// design.h chooses the comparisons from what the columns hold. There are too many pairs to score,
// so only those that share a blocking key are candidates (keys.h, candidates.h). No pair comes
// labelled, so m and u are estimated by expectation-maximization: guess which candidates match,
// count the levels among those, and repeat (mixture.h). Lookalikes, such as members of one
// household, are classes of their own there. Last, the likeliest pairs are joined into clusters
// (linkage.h).
//
// fit.h runs the learning, and its result is a Model (model.h). Matcher applies one in memory, and
// SpilledMatcher in temporary files.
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

class Matcher;
struct Linkage;

// Is shown some rows of a table, with their matcher and the verdicts on them.
using PartVisitor = FunctionRef<void(const Table&, const Matcher&, std::span<const Verdict>)>;
// Is shown a pair, with tables that hold its rows.
using DoubtVisitor = FunctionRef<void(Tables, const ScoredPair&)>;

// What matching finds, whether the tables are in memory or not.
class Findings {
 public:
  virtual ~Findings() = default;

  const Model& model() const { return model_; }
  // What the user should be told, such as that a bound has dropped candidates.
  const std::vector<Notice>& notices() const { return notices_; }
  void set_threshold(double threshold) { model_.threshold = threshold; }

  // For one table: every row once, in no order.
  virtual void for_each_member(FunctionRef<void(const Member&)> visit) const = 0;
  // For one table: excerpts in memory. Each cluster of several rows lies whole in one of them.
  virtual void for_each_part(PartVisitor visit) const = 0;
  // The pairs whose probability is at least the threshold, in no order. Between two tables, they
  // keep to the cardinality.
  virtual void for_each_match(FunctionRef<void(const Match&)> visit) const = 0;
  // Pairs that no verdict settles, from each kind of doubt in turn.
  virtual void for_each_doubt(size_t count, DoubtVisitor visit) const = 0;
  virtual std::vector<Contribution> explain(Row row, Row other_row) const = 0;

 protected:
  void add_notices(const Options& options, uint64_t crowded_records, bool has_more_to_compare);

  Model model_;
  std::vector<Notice> notices_;
};

// Sorted by pair.
struct Scores {
  Vector<Pair> pairs;
  Vector<float> log_odds;
};

// For tables in memory. Making one prepares the columns and learns the model. The tables must
// outlive it.
class Matcher final : public Findings {
 public:
  Matcher(std::vector<Table> tables, const Options& options);
  Matcher(const Table& table, const Options& options);
  Matcher(const Table& table, const Table& other, const Options& options);
  // For a piece of larger tables, whose pairs have been scored, and weighed against their rivals.
  // With `linkage` its clusters are known, and it needs no scores for them.
  Matcher(std::vector<Table> tables, Model model, std::span<const Verdict> verdicts,
          std::unique_ptr<Records> records, Scores scores,
          std::shared_ptr<const Linkage> linkage = {});

  // The memory that any of the following takes, at most.
  size_t bytes_to_work() const;

  void for_each_member(FunctionRef<void(const Member&)> visit) const override;
  void for_each_part(PartVisitor visit) const override;
  void for_each_match(FunctionRef<void(const Match&)> visit) const override;
  void for_each_doubt(size_t count, DoubtVisitor visit) const override;
  std::vector<Contribution> explain(Row row, Row other_row) const override;

  // For one table.
  Clusters clusters() const;
  // For one table: what the rows of a cluster have to do with each other. Only if they are
  // Relation::records may all but one be removed without the user's word.
  Reading judge(std::span<const Row> cluster) const;
  // Cuts a cluster that has twins into parts that are records of one thing each. The rows of a part
  // keep their order, and the first row is in the first part.
  Vector<Vector<Row>> divide(std::span<const Row> cluster) const;

 private:
  class Judging;
  const Judging& judging() const;
  void prepare(std::unique_ptr<Records> records);
  // The candidates whose log odds are at least `least`, with the verdicts' say.
  Scores score_candidates(double least) const;
  // Between two tables: all candidates, among their rivals.
  Scores score_links() const;
  void for_each_link(FunctionRef<void(const ScoredPair&)> visit) const;
  std::optional<Contribution> why_parted(Row row, Row other_row, double probability) const;

  std::vector<Table> tables_;
  std::vector<Verdict> verdicts_;
  std::unique_ptr<Records> records_;
  Candidates candidates_;
  // Made for the first cluster that is judged.
  mutable std::shared_ptr<const Judging> judging_;
  std::optional<Scores> given_;
  std::shared_ptr<const Linkage> linkage_;
};

// The first rows of two records.
ScoredPair rows_of(Tables tables, const Records& records, Pair pair, double log_odds);

// The probability that two rows are the same thing, by a complete model alone. With a model that
// links, the other row is read as one of the second table; it does not weigh rival partners.
double score(const Model& model, const Table& table, Row row, const Table& other, Row other_row);

// The threshold as log odds.
double threshold_in_bits(const Model& model);
// Weaker pairs can still tip a cluster, but not those with lower log odds than this.
inline double least_in_a_cluster(const Model& model) { return threshold_in_bits(model) - 8; }

}  // namespace rinse::match
