#pragma once

#include <deque>

#include "core/match/calibrate.h"
#include "core/match/design.h"
#include "core/match/training.h"

// Fitting a model, in memory that does not grow with the tables.
//
// The comparisons, frequencies and keys come from a sample of the rows. The weights come from a few
// thousand anchors, each with all the rows that share a key with it. The first weights may show
// that a column says nothing, or that words move between columns; the model is then drawn up again,
// so there are up to three rounds:
//
//   Fitting fitting(tables, options);
//   do {
//     records = Records(tables, fitting.model(), verdicts);
//     candidates = find_candidates(records, fitting.model());
//   } while (!fitting.learn(tables, records, candidates.pairs, verdicts));
//
// The tables need not be whole: with `drawn_from` set, the model is the same as long as they hold
// the rows that are asked for below.
namespace rinse::match {

// Whether a row is in the sample depends on its values and the relation's size alone. Of a large
// relation's row with very many copies, it takes only some.
class Sample {
 public:
  explicit Sample(uint64_t population);

  // A row's hash starts at 0, and takes in that of each cell.
  static constexpr uint64_t null_hash = 1;
  static uint64_t with_cell(uint64_t of_row, uint64_t of_cell) { return mixed(of_row + of_cell); }
  // Ask once for each row.
  bool takes(uint64_t of_row);

 private:
  double share_;
  Frequencies copies_;
};

Vector<Row> sampled_rows(const Table& table);

// Whether a model has its weights, frequencies and keys.
bool needs_no_fitting(const Model& model);

class Fitting {
 public:
  // The tables must hold their sampled rows. They and the options must outlive it.
  Fitting(Tables tables, const Options& options);

  // Until it is complete, it has no weights.
  const Model& model() const { return model_; }
  bool is_complete() const { return is_complete_; }
  const Anchors& anchors() const { return anchors_; }
  // The records in each whole relation.
  std::array<double, 2> sizes() const { return sizes_; }

  // The tables must hold the anchors, the rows that share a key with one, and those with verdicts.
  // The records and their candidates are by model(), and the verdicts are on these tables. Says
  // whether the model is now complete.
  bool learn(Tables tables, const Records& records, std::span<const Pair> candidates,
             std::span<const Verdict> verdicts, double thinning = 1);

  // Changes whenever records by the former model would not do for the present one.
  int edition() const { return edition_; }
  // The records of the tables by model(), if it has them because the tables are small.
  std::unique_ptr<Records> take_records();

 private:
  void draw_up();
  void count(Model& model);
  bool can_name_a_row() const;
  void require_equality();
  bool redesign(const Names& unrelated);
  std::vector<Comparison> left_out(bool with_bookkeeping) const;
  std::optional<Model> adopt(const Reading& reading, bool unrelated_columns_count);
  void obey_identity();
  void obey_verdicts(Tables tables, std::span<const Verdict> verdicts,
                     std::optional<Model> other_reading, std::span<const double> rivals);

  const Options& options_;
  std::deque<Excerpt> excerpts_;
  std::vector<Table> samples_;
  bool is_sampled_ = false;
  Anchors anchors_;
  std::optional<Design> design_;
  // Whether the comparisons are the user's.
  bool is_given_;
  Names mingled_;
  int rounds_ = 0;
  int edition_ = 0;
  bool is_complete_ = false;
  Model model_;
  std::unique_ptr<Records> sample_records_;
  std::array<double, 2> sizes_{};
};

// For tables in memory.
Model fit(Tables tables, const Options& options);

}  // namespace rinse::match
