#pragma once

#include "core/match/matcher.h"
#include "core/match/spilled_records.h"

// Matching tables that do not fit in memory, with the results of Matcher.
//
// Rows, keys and pairs lie in temporary files, which are only sorted and read in order. Whatever
// compares values works on a piece: some pairs with the rows that they need, loaded as an ordinary
// table. The model is fitted on one piece, of the anchors' candidates. All candidates are then
// scored piece by piece. Clusters and links depend only on a connected component of the likely
// pairs, so a Matcher finds them in pieces of whole components. A component that is too large for a
// piece is clustered with its rows in a file.
namespace rinse::match {

class Fitting;

// The memory that fitting a model takes, which stops growing at so many rows.
constexpr uint64_t most_rows_to_fit = 60'000;
size_t bytes_to_fit(uint64_t rows, size_t columns, size_t mean_bytes);
[[noreturn]] void refuse_fitting(size_t bytes);

// For a table of which only the first rows have come: throws memory::Exhausted if they show that no
// model could be fitted, which spares reading the rest.
void require_room_to_fit(SpilledTable& table, const Options& options);

class SpilledMatcher final : public Findings {
 public:
  // One table or two, which must outlive it. `room` is the memory for each sort; several times
  // that must be free.
  SpilledMatcher(std::vector<SpilledTable*> tables, const Options& options,
                 size_t room = spill::room());

  void for_each_member(FunctionRef<void(const Member&)> visit) const override;
  void for_each_part(PartVisitor visit) const override;
  void for_each_match(FunctionRef<void(const Match&)> visit) const override;
  void for_each_doubt(size_t count, DoubtVisitor visit) const override;
  std::vector<Contribution> explain(Row row, Row other_row) const override;

 private:
  using Copies = SpilledRecords::Copies;

  void fit(const Options& options);
  void learn(Fitting& fitting) const;
  // The candidates whose log odds are at least `least`, and each record's pair with itself.
  Spool<Link> score_candidates(double least) const;
  Spool<Link> score_links() const;
  // The links that clusters or partners are chosen from, in units that can be settled one by one.
  Spool<Link> components(std::optional<Pair> asked_about = {}) const;
  Matcher matcher_of(Piece& piece) const;
  // For one table: pieces whose matchers know their clusters. Without all copies of the records, a
  // large cluster comes in several pieces, each with its first row.
  void for_each_clustered(Copies copies,
                          FunctionRef<void(const Piece&, const Matcher&)> visit) const;

  std::vector<SpilledTable*> tables_;
  size_t room_;
  std::unique_ptr<SpilledRecords> records_;
};

}  // namespace rinse::match
