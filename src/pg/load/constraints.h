#pragma once

#include <map>

#include "pg/load/chunk.h"
#include "pg/runtime/subtransaction.h"

namespace rinse::pg::load {

// What the server will ask of a target's rows, so that some of it can be asked beforehand.
class Constraints {
 public:
  explicit Constraints(const Table& target);

  // False when a trigger may yet mend a row that looks bad.
  bool can_be_foreseen() const { return foreseeable_; }
  bool refer_to_own_table() const { return self_referring_; }

  // The CHECK constraints that mean the same for every role and session.
  std::vector<rules::Rule> checks_as_rules() const;

  rules::Reason reason_for(const Failure& failure);

  // Whether an error is one row's doing, unlike a cancel, a deadlock or a full disk.
  static bool is_fault_of_row(const ErrorData& error);

 private:
  const Table& target_;
  bool foreseeable_ = false;
  bool self_referring_ = false;
  std::map<std::string, std::vector<std::string>> columns_;
};

// Runs `body` with the target's deferrable constraints checked at the end of each statement, when
// the row at fault can still be found.
void with_immediate_constraints(const Table& target, FunctionRef<void()> body);

}  // namespace rinse::pg::load
