#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/base/function_ref.h"
#include "core/merge/ballot.h"
#include "core/merge/entities.h"
#include "core/merge/plan.h"

// Making one golden record of each cluster of duplicates, which is known as survivorship or data
// fusion (Bleiholder and Naumann, "Data fusion", 2008).
//
// Every cell of the record is a cell of one of the rows, as it stands. A plan (plan.h) says how
// each column chooses. By default the rows vote, and values that do not contradict each other lend
// one another support (ballot.h). Columns that belong together, like those of an address, come from
// one row. What the vote needs to know of the whole table is learned once (habits.h), so a record
// depends on its own cluster alone.
//
// That lets a later run redo only what has changed: recorded_rows.h finds the changed rows,
// neighbourhood.h the clusters that they can touch, and entities.h hands each entity's id on to the
// cluster that overlaps it most.
namespace rinse::merge {

struct Survivor {
  Row row = 0;
  // For people to read.
  std::string_view why;
};

// A cell that contradicts the survivor.
struct Dissent {
  Row row;
  size_t column;

  auto operator<=>(const Dissent&) const = default;
};

// Where each value of a column lies in its order, by code; NaN for one that has no place.
using Order = Vector<double>;

// The order of the numbers or dates that a column of text holds, or else of its code points.
Order order_of_text(const Column& column, const profile::InferredType& inferred);

class Merger {
 public:
  // The table may be an excerpt. It, the plan and the usages, which are by column, must outlive
  // this. `order_of` is asked about the columns that rank rows.
  Merger(const match::Table& table, const Plan& plan, std::span<const Usage> usages,
         FunctionRef<Order(size_t column)> order_of);

  // By column, until the next call. The members are in the order of their keys. Raises an error
  // where they differ in a column that is to be sole.
  std::span<const Survivor> merge(std::span<const Row> members);
  // Of the last merge, sorted.
  std::span<const Dissent> dissents() const { return dissents_; }

  // The row that is most complete and agrees most with the others; of several, the latest or first.
  Row best_row(std::span<const Row> members);

 private:
  using Score = std::array<double, Candidate::merit_count + 1>;

  void rank(std::span<const Row> members);
  double position(const Order& order, size_t column, uint32_t member) const;
  bool has_value(const Rule& rule, uint32_t member) const;
  Score score(const Rule& rule, uint32_t member) const;
  bool agree(const Rule& rule, uint32_t a, uint32_t b) const;
  void require_sole(size_t column) const;
  void apply(const Rule& rule);
  std::string_view reason(const Rule& rule, uint32_t winner) const;
  void fill_gaps(const Rule& rule);
  void avoid_doubled_name(size_t given, size_t family);

  match::Table table_;
  const Plan& plan_;
  std::vector<Ballot> ballots_;
  std::vector<Order> orders_;
  // By rule, for those that have favorites.
  std::vector<Order> favor_;

  // About the cluster at hand. A member is a place in `members_`.
  std::span<const Row> members_;
  Vector<uint32_t> ranked_;
  Vector<uint32_t> contenders_;
  Vector<Score> scores_;
  std::vector<uint32_t> givers_;
  std::vector<Survivor> survivors_;
  Vector<Dissent> dissents_;
};

}  // namespace rinse::merge
