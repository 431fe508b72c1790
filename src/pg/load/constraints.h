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
  std::vector<Rule> checks_as_rules() const;

  Reason reason_for(const Failure& failure);

 private:
  const Table& target_;
  bool foreseeable_ = false;
  bool self_referring_ = false;
  std::map<std::string, std::vector<std::string>> columns_;
};

}  // namespace rinse::pg::load
