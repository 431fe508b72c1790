#pragma once

#include <map>
#include <set>

#include "pg/load/chunk.h"
#include "pg/runtime/subtransaction.h"

namespace rinse::pg::load {

// What the server will ask of a target's rows, so that some of it can be asked beforehand.
class Constraints {
 public:
  explicit Constraints(const Table& target);

  // False when a trigger may yet mend a row that looks bad.
  bool can_be_foreseen() const { return !triggers_on_insert_ && !triggers_on_update_; }
  bool has_triggers_on_insert() const { return triggers_on_insert_; }
  // Whether a trigger or a rewrite rule may change or delete a row once it has been stored.
  bool have_afterthoughts() const { return afterthoughts_; }
  bool refer_to_own_table() const { return self_referring_; }

  // Whether the caller's INSERT of all the columns would store just what it is given.
  bool stores_as_given() const;
  // Whether it would also do nothing that bulk_insert() does not, given these columns.
  bool allow_bulk_insert(std::span<const size_t> columns) const;
  bool has_rewrite_rules() const { return has_rewrite_rules_; }

  // The CHECK constraints that mean the same for every role and session.
  std::vector<Rule> checks_as_rules() const;

  Reason reason_for(const Failure& failure);

  // An ON CONFLICT clause that passes over the rows which one unique or exclusion key refuses, and
  // no others.
  struct Arbiter {
    std::string clause;
    Reason reason;
  };
  // For the key that this failure is about. Null if there is none that the caller can use.
  const Arbiter* arbiter_for(const Failure& failure);

  // SQL for the c0 of those rows of a batch that lack a parent, if this is the first failure of a
  // foreign key that can be asked beforehand. From c1 on, the batch has these columns of the
  // target.
  std::optional<std::string> screen_for(const Failure& failure, std::span<const size_t> columns);

  // The columns that choose a row's partition.
  std::vector<SourceColumn> partition_key() const;

 private:
  const Table& target_;
  bool triggers_on_insert_ = false;
  bool triggers_on_update_ = false;
  bool afterthoughts_ = false;
  bool self_referring_ = false;
  bool has_rewrite_rules_ = false;
  bool inserts_fire_triggers_ = false;
  bool is_partition_ = false;
  std::map<std::string, std::vector<std::string>> columns_;
  std::map<std::string, std::optional<Arbiter>> arbiters_;
  std::set<std::string> screened_;
};

}  // namespace rinse::pg::load
