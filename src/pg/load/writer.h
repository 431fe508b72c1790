#pragma once

#include <deque>
#include <optional>

#include "pg/load/constraints.h"
#include "pg/load/result_check.h"

namespace rinse::pg::load {

// Writes converted rows with the caller's rights, and finds those that the table or a rule refuses.
class Writer final : Sieve {
 public:
  struct Options {
    // The places in the target's columns() of those that the rows have values for, in order.
    std::vector<size_t> given;
    // For an upsert. A row must still be found by it after the triggers have run.
    std::vector<SourceColumn> key = {};
    // Any failed rule rejects the row, whatever its on_fail.
    bool strict = false;
    // The caller wants to know all of each inserted row.
    bool records_inserts = false;
  };

  // What becomes of a row whose fault other rows of the same table could mend.
  enum class Patience : uint8_t {
    none,
    // It is postponed if its parent is missing.
    for_parents,
    // Also if it fails a UNIQUE or DETERMINES rule, or would leave orphans.
    for_group,
    // No such rule is asked. The caller must see that the result holds.
    in_group,
  };

  Writer(const Table& target, Options options);

  const Constraints& constraints() const { return constraints_; }
  ResultCheck& result_check() { return result_check_; }
  // Those of an inserted row whose values Chunk::stored() has.
  std::vector<size_t> known_columns() const;

  // With a key, this sets the place and new_row of each match.
  void insert(Chunk& chunk, std::span<const size_t> rows);
  // Overwrites each match's old_row, which the caller has locked, and sets those too.
  void update(Chunk& chunk, std::span<const size_t> rows);

  Patience patience = Patience::none;
  // Rows are yet to be deleted, so one that collides with another is postponed too.
  bool awaits_room = false;

  // For rinse.admit(), which the INSERT calls before each row. Returns whether to go on with it.
  // If it returns rows, it calls it again for each one that it has stored, with -1.
  static bool admit(int32_t place_in_attempt);

 private:
  // What the attempt under way has learned of one row.
  struct Trial {
    rules::Findings findings;
    const Reason* lacks_parent = nullptr;
    bool stored = false;
    // Where, if the table has afterthoughts.
    Place place{};
    // The findings are about what a trigger made of the row, which has been rolled back.
    bool spoiled = false;
  };
  // Finds the rows of the batch that a foreign key would refuse.
  struct Screen {
    Screen(Reason why, const std::string& query, const RowBuffer& batch)
        : reason(std::move(why)), lacking(query, Statement::Kind::lookup, &batch) {}
    Reason reason;
    Statement lacking;
  };

  std::vector<Rule> rules_to_apply() const;
  bool can_foresee_defaults() const;
  void choose_defaults();
  std::string insert_sql() const;
  std::string update_sql() const;

  void write(Chunk& chunk, std::span<const size_t> rows, Outcome success);
  void attempt(size_t first, size_t count) override;
  size_t passed() const override;
  void accept(size_t first, size_t count) override;
  void refuse(size_t row, const Failure& failure) override;

  void try_insert();
  void try_bulk_insert();
  bool admits_next();
  void try_update();
  void require_written(uint64_t count) const;
  void follow(Match& match) const;
  void follow_inserted();
  void verify(size_t row) const;
  bool has_moved(const Place& place) const;
  rules::Findings findings_on(TupleTableSlot& row, const Place* replaced);
  bool judge(TupleTableSlot& row);
  void judge_again(const Match& update);
  bool awaits_others(const rules::Findings& findings) const;
  void note_flagged(Record& record, const Image& image);

  const Table& target_;
  Options options_;
  Layout layout_;
  Constraints constraints_;
  rules::Checker checker_;
  ResultCheck result_check_;
  // Then the guard calls judge(), with the row as the other triggers have left it.
  bool guarded_;
  // Otherwise the rules may need a preview of that row.
  bool previews_;
  // All the defaults are worked out here, and no trigger changes a new row.
  bool foresees_rows_;
  bool returns_rows_;
  // Until an attempt fails: an INSERT tells better at which row.
  bool inserts_in_bulk_;
  // The given columns, and then those whose defaults are worked out here for the rules to see.
  std::vector<size_t> inserted_;
  std::vector<Expression> defaults_;
  std::vector<size_t> updated_;
  std::vector<SourceColumn> partition_key_;
  std::optional<RowBuffer> batch_;
  // Each row that fails a statement costs transaction ids. So once a unique or a foreign key has
  // refused one, the next are found without an error.
  std::deque<Screen> screens_;
  const Constraints::Arbiter* arbiter_ = nullptr;
  std::map<const Constraints::Arbiter*, Statement> inserts_;
  std::optional<Statement> update_;

  // The call and the attempt under way.
  Chunk* chunk_ = nullptr;
  std::span<const size_t> rows_;
  Outcome success_ = Outcome::pending;
  std::span<const size_t> part_;
  std::vector<Trial> trials_;
  size_t offered_ = 0;
  size_t refused_ = 0;
};

}  // namespace rinse::pg::load
