#pragma once

#include <map>

#include "pg/load/chunk.h"
#include "pg/load/place_set.h"
#include "pg/write/ties.h"

namespace rinse::pg::load {

// Judges rows that are already in the table, by the rules that compare rows.
class ResultCheck {
 public:
  ResultCheck(const Table& target, rules::Checker& checker);

  enum class Ties : uint8_t { foreign_keys, rules, all };
  // Runs `write`, which says whether it has made the update, and raises an error if that has taken
  // away a key that rows refer to by such ties.
  void keep_children(const Match& update, Ties which, FunctionRef<bool()> write);

  // Call it when a whole group has been written, and then holds() for each of its rows.
  void start_group();
  // Whether the row keeps the target's own rules and its children by rule. One that has failed is
  // to be left out, and so conflicts with none under a UNIQUE rule.
  bool holds(const Match& written);

 private:
  const std::vector<Tie>& ties();
  bool keeps_rules(const Match& written);
  bool agrees_with_all(size_t index, const Match& written);

  const Table& target_;
  rules::Checker& checker_;
  Layout layout_;
  std::optional<std::vector<Tie>> ties_;

  // By a rule and its values, so that a large group is read once.
  std::map<std::string, bool> agreed_;
  PlaceSet failed_;
};

// Whether writing other rows of the table can change what the rule says of a row.
bool compares_own_rows(const Rule& rule, const Table& table);

}  // namespace rinse::pg::load
