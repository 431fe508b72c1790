#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/repair/dependency.h"
#include "core/repair/detectors.h"

// Cells that differ from those of like rows, and gaps that like rows could fill.
//
// A wrong value and a true exception look the same. But errors fall anywhere and alone, while true
// exceptions gather: in some groups, on a second value, with some value of a third column, or at
// one end of time. So those that gather give the rate of true exceptions, and the evidence against
// a cell is the inverse of that rate.
namespace rinse::repair {
namespace {

// Whether nearly all the exceptions are older or newer than all the rows with their group's usual
// value, as those of an employee's new team are.
bool changes_over(const discover::Field& time, const Dependency& dependency,
                  std::span<const Code> codes) {
  uint64_t exceptions = 0;
  uint64_t changes = 0;
  InterruptTicker ticker;
  for (size_t index = 0; index < dependency.counts.size(); ++index) {
    const GroupCounts& group = dependency.counts[index];
    if (group.exceptions == 0) continue;
    const auto rows = dependency.determinant->groups.group(index);
    ticker.tick(rows.size());
    double first = NAN;
    double last = NAN;
    for (const Row row : rows) {
      if (codes[row] != group.usual) continue;
      first = std::fmin(first, time.at(row));
      last = std::fmax(last, time.at(row));
    }
    for (const Row row : rows) {
      if (codes[row] == group.usual || codes[row] == null_code) continue;
      ++exceptions;
      changes += time.at(row) < first || time.at(row) > last ? 1 : 0;
    }
  }
  return share(changes, exceptions) >= prior::most;
}

// A dependency, with how far it can be believed.
struct Witness {
  const Dependency* dependency;
  // The chance that a right value differs from its group's, and that a gap in it is meant.
  double true_exception = 0;
  double true_gap = 0;
  // By row.
  Vector<bool> is_explained = {};
  // The strong dependencies from the same determinant to other columns.
  std::vector<const Dependency*> siblings = {};
};

class Exceptions {
 public:
  Exceptions(Draft& draft, const Dependencies& dependencies, size_t column)
      : draft_(draft),
        dependencies_(dependencies),
        column_(column),
        values_(draft[column].dictionary),
        codes_(dependencies.codes[column]) {
    for (const Dependency& dependency : dependencies.to[column]) {
      if (dependency.strength >= credible_strength) witnesses_.push_back(witness_of(dependency));
    }
  }

  void propose() {
    if (witnesses_.empty()) return;
    InterruptTicker ticker;
    for (Row row = 0; row < draft_.rows(); ++row, ticker.tick(16)) judge(row);
  }

 private:
  static constexpr double credible_strength = 0.7;

  struct Objection {
    const Witness* witness = nullptr;
    const GroupCounts* group = nullptr;
    double ratio = 0;
  };

  Witness witness_of(const Dependency& dependency) const {
    Witness witness{&dependency};
    witness.is_explained.resize(draft_.rows());
    if (dependency.is_stated) return witness;
    Vector<Row> exceptions;
    Vector<Row> gaps;
    uint64_t gaps_elsewhere = 0;
    for (Row row = 0; row < draft_.rows(); ++row) {
      const GroupCounts* group = dependency.counts_of(row);
      if (draft_[column_].codes[row] == null_code) {
        if (group != nullptr) gaps.push_back(row);
        gaps_elsewhere += group == nullptr ? 1 : 0;
      } else if (group != nullptr && codes_[row] != group->usual && codes_[row] != null_code) {
        exceptions.push_back(row);
      }
    }
    explain_by_values(draft_, column_, exceptions, witness.is_explained);
    explain_by_values(draft_, column_, gaps, witness.is_explained);

    // With few groups, or many exceptions, it is more a tendency than a fact about things.
    const auto groups = static_cast<double>(dependency.counts.size());
    const double chance_of_differing = std::max(dependencies_.varieties[column_], 0.01);
    const double tendency =
        prior::exception_is_true +
        prior::groups_of_a_tendency / (prior::groups_of_a_tendency + groups) +
        dependency.exception_rate / chance_of_differing / prior::exceptions_of_a_tendency;
    const auto tests = static_cast<double>(dependency.tests + 1);
    witness.true_exception =
        (prior::true_exceptions + prior::lone_for_each_faction * dependency.factions) / tests +
        dependency.exception_rate * tendency;
    // A value that is wrong shows only as often as two values differ.
    witness.true_exception /= chance_of_differing;
    witness.true_gap = witness.true_exception + share(gaps_elsewhere, draft_.rows());
    if ((draft_.is_measure(column_) && semantics::is_quantity(draft_.info(column_).holds)) ||
        changes_with_time(dependency)) {
      witness.true_exception *= prior::freedom_to_differ;
    }
    for (size_t other = 0; other < draft_.size(); ++other) {
      // Agreeing on what is nearly constant proves nothing.
      if (other == column_ || dependencies_.varieties[other] < 0.5) continue;
      for (const Dependency& sibling : dependencies_.to[other]) {
        if (sibling.determinant == dependency.determinant &&
            sibling.strength >= credible_strength) {
          witness.siblings.push_back(&sibling);
        }
      }
    }
    return witness;
  }

  bool changes_with_time(const Dependency& dependency) const {
    for (size_t other = 0; other < draft_.size() && dependency.exception_rate > 0; ++other) {
      if (other != column_ && semantics::is_time(draft_.info(other).holds) &&
          is_on_calendar(draft_.field(other)) &&
          changes_over(draft_.field(other), dependency, codes_)) {
        return true;
      }
    }
    return false;
  }

  // How many more of the row's other cells agree with its group than differ from it.
  int belonging(const Witness& witness, Row row) const {
    int balance = 0;
    for (const Dependency* sibling : witness.siblings) {
      const GroupCounts* group = sibling->counts_of(row);
      const Code own = dependencies_.codes[sibling->dependent][row];
      if (group != nullptr && own != null_code && group->rows > 1)
        balance += own == group->usual ? 1 : -1;
    }
    return balance;
  }

  // How many times as likely the cell is if it should have its group's usual value as if it is
  // right.
  double ratio_against(const Witness& witness, const GroupCounts& group, Row row) const {
    const Dependency& dependency = *witness.dependency;
    const Code code = codes_[row];
    const bool is_gap = draft_[column_].codes[row] == null_code;
    const auto size = static_cast<double>(
        dependency.determinant->groups.group(dependency.determinant->group_of[row]).size());
    // The group's other oddities, beyond those that any group has, speak for this one.
    const double others = is_gap ? size - group.rows - 1 + group.exceptions
                                 : group.exceptions - (code == null_code ? 0.0 : 1.0);
    const double usual_rate =
        is_gap ? 1 - share(draft_.filled(column_), draft_.rows()) : dependency.exception_rate;
    const double own_rate = std::max(0.0, others / size - 2 * usual_rate);
    // Errors seldom agree.
    const double repeats = code != null_code && code == group.second ? group.second_rows : 1;
    // A small majority may itself be the exception.
    const double is_settled =
        group.usual_rows / (group.usual_rows + prior::rows_of_half_a_majority);
    return is_settled / ((is_gap ? witness.true_gap : witness.true_exception) + own_rate) / repeats;
  }

  // Where a part has only some of a group's rows, a narrow majority of them may be chance.
  bool holds_in_table(const GroupCounts& group, Row row) const {
    constexpr double standard_errors = 3;
    const Vector<bool>& is_spread = draft_.knowledge().is_spread;
    return is_spread.empty() || !is_spread[row] ||
           group.usual_rows - group.second_rows >
               standard_errors * std::sqrt(group.usual_rows + group.second_rows);
  }

  void judge(Row row) {
    const Code code = codes_[row];
    Objection best;
    double support = 1;
    int objections = 0;
    for (const Witness& witness : witnesses_) {
      const GroupCounts* group = witness.dependency->counts_of(row);
      if (group == nullptr) continue;
      if (code == group->usual) {
        // A wrong value would agree with another group only by chance.
        if (group->usual_rows > 1)
          support = std::min(support, share(values_.count(code), draft_.filled(column_)));
        continue;
      }
      const bool has_majority = group->usual_rows > group->second_rows;
      if (witness.dependency->is_stated) {
        const Permission permission = has_majority && holds_in_table(*group, row)
                                          ? Permission::granted
                                          : Permission::by_default;
        return propose(
            row, {&witness, group},
            Evidence::odds(prior::plain, 1 - share(group->second_rows, 2 * uint64_t{group->rows})),
            permission);
      }
      if (!has_majority || group->usual_rows < 2 || witness.is_explained[row]) continue;
      const int balance = belonging(witness, row);
      if (balance < 0) {
        doubt_determinant(witness, *group, row, balance);
        continue;
      }
      ++objections;
      const double ratio = ratio_against(witness, *group, row) * (1 + std::min(balance, 3));
      if (ratio > best.ratio) best = {&witness, group, ratio};
    }
    if (best.witness == nullptr) return;
    const double is_usual =
        1 - std::min(0.5, best.witness->true_exception +
                              share(best.group->exceptions - std::min(best.group->exceptions, 1U),
                                    best.group->rows) /
                                  2);
    const Finding* earlier = draft_.repairs().finding(column_, row);
    if (code == null_code && draft_[column_].codes[row] != null_code) {
      return propose(row, best, Evidence::chance(earlier->suspicion, is_usual));
    }
    propose(row, best, Evidence::ratio(best.ratio * support * objections, is_usual));
  }

  void propose(Row row, const Objection& objection, Evidence evidence,
               Permission permission = Permission::by_default) {
    const Determinant& determinant = *objection.witness->dependency->determinant;
    const GroupCounts& group = *objection.group;
    const Finding* earlier = draft_.repairs().finding(column_, row);
    const bool is_gap = draft_[column_].codes[row] == null_code;
    const bool is_refused = !is_gap && codes_[row] == null_code;
    // Only what the owner has ruled out is surely no value of the column.
    const bool is_invalid = is_refused && earlier->suspicion == 1;
    const Fault fault = is_gap ? Fault::missing : is_refused ? earlier->fault : Fault::dependency;
    draft_.propose_for_row(column_, row,
                           {fault, is_invalid ? Basis::invalid : Basis::guess,
                            values_.value(group.usual), reason(determinant, group),
                            is_refused ? earlier->against : determinant.name, determinant.columns},
                           evidence, permission);
  }

  std::string reason(const Determinant& determinant, const GroupCounts& group) const {
    return fmt::format("{} of {} rows with this {} have {}", group.usual_rows, group.rows,
                       determinant.name, in_quotes(values_.value(group.usual)));
  }

  // A row that differs from its group in much is more likely in the wrong group.
  void doubt_determinant(const Witness& witness, const GroupCounts& group, Row row, int balance) {
    const Determinant& determinant = *witness.dependency->determinant;
    if (determinant.columns.size() > 1 || codes_[row] == null_code ||
        group.usual_rows < prior::established || -balance < std::ssize(witness.siblings)) {
      return;
    }
    draft_.propose_for_row(determinant.columns.front(), row,
                           {Fault::dependency,
                            Basis::guess,
                            {},
                            fmt::format("the other rows with this {} differ in {} and more",
                                        determinant.name, draft_[column_].name),
                            draft_[column_].name,
                            {&column_, 1}},
                           Evidence::ratio(ratio_against(witness, group, row)));
  }

  Draft& draft_;
  const Dependencies& dependencies_;
  size_t column_;
  const Dictionary& values_;
  const Vector<Code>& codes_;
  std::vector<Witness> witnesses_;
};

}  // namespace

void find_exceptions(Draft& draft, const Dependencies& dependencies, size_t column) {
  Exceptions(draft, dependencies, column).propose();
}

}  // namespace rinse::repair
