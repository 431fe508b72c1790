#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pg/rules/comparison.h"
#include "pg/sql/expression.h"
#include "pg/store/rule.h"
#include "pg/write/exception_log.h"

namespace rinse::pg::rules {

// A rule that a row fails, by its place in Checker::rules().
struct Finding {
  size_t rule;
  // What to say instead of the rule's usual complaint, such as the data error that it raised.
  std::string error = {};
};
using Findings = std::vector<Finding>;

// `complaint` saves the rule's wording for the next row.
Reason reason_from(const Rule& rule, const Table& table, const std::string& error,
                   std::string& complaint);

// Applies rules to one row at a time, as the table's owner.
class Checker {
 public:
  Checker(const Table& table, std::vector<Rule> rules);

  const std::vector<Rule>& rules() const { return rules_; }

  // The row has the table's layout. `replaced` is the version that it is to overwrite, if any.
  Findings check(TupleTableSlot& row, const Place* replaced = nullptr);
  // Whether the row fails a rule that looks at no other. It locks nothing.
  bool fails_alone(TupleTableSlot& row);

  // For a rule that compares rows, which the row has failed: the Comparison's questions.
  bool all_conflicts(size_t rule, TupleTableSlot& row, const Place* replaced,
                     FunctionRef<bool(const Place&)> test);
  bool is_broken(size_t rule, TupleTableSlot& row);

  // Call it first in each statement but the one that made this object, in that statement's memory.
  void restart();

  // The harshest that the findings call for.
  OnFail consequence(const Findings& findings) const;
  Reasons reasons_for(const Findings& findings);
  // Raises the error for the harshest finding. It shows no value, which the caller may not read.
  [[noreturn]] void refuse(const Findings& findings, std::string hint = {}) const;

 private:
  struct Test {
    size_t rule;
    // The check, or the values to compare and then a WHERE.
    std::vector<Expression> expressions;
    std::unique_ptr<Comparison> comparison;
    // For a format.
    std::unique_ptr<TextOutput> output;
  };

  void prepare(size_t index);
  void as_owner(FunctionRef<void()> body) const;
  void apply(const Test& test, TupleTableSlot& row, const Place* replaced,
             Findings& findings) const;
  const Test& test_of(size_t rule) const;
  // Nothing when a NULL or a WHERE lets the row pass.
  std::optional<sql::Parameters> compared(const Test& test, TupleTableSlot& row,
                                          const Place* replaced) const;
  const Rule& harshest(const Findings& findings) const;

  const Table& table_;
  std::vector<Rule> rules_;
  std::vector<std::string> complaints_;
  // A subtransaction costs more than most rules, so only those that can raise an error get one.
  std::vector<Test> safe_;
  std::vector<Test> risky_;
  // The safe checks joined by AND: most rows pass, and then one evaluation has shown it.
  std::optional<Expression> all_safe_;
  bool uses_session_ = false;
  bool is_plain_ = true;
};

}  // namespace rinse::pg::rules
