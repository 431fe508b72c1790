#pragma once

#include <deque>

#include "core/repair/draft.h"

// The dependencies that a table nearly obeys, and how far each can be believed.
namespace rinse::repair {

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
struct Poll {
  Code usual = null_code;
  uint32_t votes = 0;
  uint32_t runner_up = 0;
  uint32_t voters = 0;
  // Voters with a value that is neither the usual one nor a slip for it.
  uint32_t dissenters = 0;
};

struct Link {
  // Errors fall anywhere, and break all the links to a column alike. Exceptions that gather in
  // some groups, or that a better link does not have, are the way things are.
  enum class Standing {
    // Good only for telling a slip.
    loose,
    // It has true exceptions, but a lone one deserves a look.
    doubtful,
    firm,
    // The owner's rule.
    stated,
  };

  const Determinant* determinant;
  size_t dependent;
  Standing standing = Standing::loose;
  double strength = 0;
  // By group.
  Vector<Poll> polls = {};
  // By code: it is the usual value of some group.
  Vector<bool> established = {};
  // By row: an exception, or a gap, that goes with a value of a third column.
  Vector<bool> explained = {};
  // The voters beyond the first of each group, and the share of them that dissent.
  uint64_t tests = 0;
  double dissent = 0;
  // The share of the dissent that is in divided groups.
  double gathered = 0;

  bool is_firm() const { return standing >= Standing::firm; }
  // Null for a row that is in no group, or in one without a value.
  const Poll* poll_of(Row row) const;
  // Whether more rows dissent than errors would account for.
  bool is_divided(const Poll& poll) const;
  // Whether more rows agree on a second value than the errors of the other groups would account
  // for.
  bool has_faction(const Poll& poll) const;
  // How the value is a slip for the usual one, if it is.
  std::optional<Fault> slip(const Dictionary& values, Code code, const Poll& poll) const;
};

struct Links {
  // Columns that are `settled` are not taken as dependents.
  Links(const Draft& draft, const std::vector<bool>& settled);

  std::deque<Determinant> determinants;
  // By dependent column, the strongest first.
  std::vector<std::vector<Link>> to;
  // By column that has links: Draft::credible_codes().
  std::vector<Vector<Code>> codes;
  // By column: variety().
  std::vector<double> varieties;
};

}  // namespace rinse::repair
