#pragma once

#include <optional>

#include "pg/load/constraints.h"

namespace rinse::pg::load {

// Writes converted rows with the caller's rights, and finds those that the table or a rule refuses.
class Writer {
 public:
  struct Options {
    // The places in the target's columns() of those that the rows have values for.
    std::vector<size_t> given;
    // The values of identity columns came from this table, and go back in.
    bool keeps_identity = false;
    // Any failed rule rejects the row, whatever its on_fail.
    bool strict = false;
    bool tells_places = false;
  };

  Writer(const Table& target, Options options);

  const Constraints& constraints() const { return constraints_; }

  void insert(Chunk& chunk, std::span<const size_t> rows);
  // Overwrites each record's old_row, which the caller has locked.
  void update(Chunk& chunk, std::span<const size_t> rows);

  // With tells_places, what the last call wrote. An update also gives the new row.
  struct Written {
    size_t row;
    Place place;
    Value new_row;
  };
  std::vector<Written> written;

  // While it is set, a row whose parent is missing from the target itself is postponed.
  bool may_postpone = false;

  // For rinse.admit(), which the INSERT calls before each row. Returns whether to go on with it.
  static bool admit(int32_t place_in_attempt);

 private:
  using Attempt = void (Writer::*)();

  std::vector<Rule> rules_to_apply() const;
  void choose_defaults();
  std::string insert_sql() const;
  std::string update_sql() const;

  void write(Chunk& chunk, std::span<const size_t> rows, Attempt attempt, Outcome success);
  void try_insert();
  void try_update();
  void require_written(uint64_t count, size_t offered) const;
  void fill_row(size_t row, std::span<const size_t> columns);
  bool judge(TupleTableSlot& row);
  void settle(Outcome success);
  bool awaits_parent(const rules::Findings& findings) const;

  const Table& target_;
  Options options_;
  Constraints constraints_;
  rules::Checker checker_;
  // Then the guard calls judge(), with the row as the other triggers have left it.
  bool guarded_;
  // The given columns, and then those whose defaults are worked out here for the rules to see.
  std::vector<size_t> inserted_;
  std::vector<Expression> defaults_;
  std::vector<size_t> updated_;
  std::optional<RowBuffer> batch_;
  std::optional<Statement> insert_;
  std::optional<Statement> update_;
  TupleTableSlot& row_;

  // The attempt under way.
  Chunk* chunk_ = nullptr;
  std::span<const size_t> part_;
  std::vector<rules::Findings> findings_;
  size_t offered_ = 0;
  size_t refused_ = 0;
};

// Spreads a composite value of the table's row type over the slot.
void unpack(const Value& composite, TupleTableSlot& row);

// A copy of a field that outlives its row, in the current memory context.
Value composite_copy(const TupleTableSlot& row, int index);

}  // namespace rinse::pg::load
