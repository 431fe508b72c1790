#pragma once

#include <deque>

#include "core/repair/draft.h"

// The approximate dependencies of a table, with the counts of each group.
namespace rinse::repair {

// That some columns nearly determine another.
struct Determination {
  std::vector<size_t> determinant;
  size_t dependent;
  // As discover::Dependence has it.
  double strength;
  // It is the owner's rule.
  bool is_stated = false;
};

// At most a few for each dependent, the strongest first. Columns that are `settled` are none.
std::vector<Determination> find_determinations(const Draft& draft,
                                               const std::vector<bool>& settled);

// Those that a table's parts cannot judge, since they have too few rows of each group. The draft is
// a sample, and `is_thin` tells that of a column.
std::vector<Determination> find_thin_determinations(const Draft& draft,
                                                    FunctionRef<bool(size_t)> is_thin);

// The rows that agree on some columns.
struct Determinant {
  static constexpr uint32_t alone = UINT32_MAX;

  std::vector<size_t> columns;
  // For messages.
  std::string name;
  discover::Partition groups;
  // By row.
  Vector<uint32_t> group_of = {};
};

// The credible values of a dependent column in one group.
struct GroupCounts {
  Code usual = null_code;
  Code second = null_code;
  uint32_t usual_rows = 0;
  uint32_t second_rows = 0;
  uint32_t rows = 0;
  // The rows with a value that is neither the usual one nor a slip for it.
  uint32_t exceptions = 0;

  bool has(Code code) const { return code == usual || code == second; }
};

struct Dependency {
  const Determinant* determinant;
  size_t dependent;
  double strength;
  bool is_stated;

  // By group.
  Vector<GroupCounts> counts = {};
  // By code: its rows that share a group with another of them.
  Vector<uint32_t> accompanied = {};
  // The rows beyond the first of each group, and the share of them that are exceptions.
  uint64_t tests = 0;
  double exception_rate = 0;
  // How many more groups than chance would give have exceptions that agree, as the rows of a second
  // Portland do.
  double factions = 0;

  // Null for a row that is in no group, or in one without a value.
  const GroupCounts* counts_of(Row row) const;
};

struct Dependencies {
  Dependencies(const Draft& draft, std::span<const Determination> found);

  std::deque<Determinant> determinants;
  // By dependent column, the strongest first.
  std::vector<std::vector<Dependency>> to;
  // By column that is a dependent: Draft::credible_codes().
  std::vector<Vector<Code>> codes;
  // By column: variety().
  std::vector<double> varieties;
};

// Where nearly all the rows with some value of a third column are among `odd`, that value is why.
// Marks those rows in `explained`.
void explain_by_values(const Draft& draft, size_t dependent, std::span<const Row> odd,
                       Vector<bool>& explained);

// Whether a value is rare enough beside another to be taken for a slip for it.
inline bool may_be_slip_for(const Dictionary& values, Code code, Code usual) {
  return values.count(usual) >= 2 * values.count(code);
}

}  // namespace rinse::repair
