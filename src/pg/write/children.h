#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "pg/sql/statement.h"
#include "pg/write/ties.h"

// Deleting and changing rows without losing or orphaning their children.
//
//   OrphanCheck check;
//   check.will_delete(table, {table.sql_name() + " t WHERE t.id = $1", {id}});
//   check.run([&] { sql::execute("DELETE FROM ...", {id}); });
//
// The keys that are about to go are noted, and the child tables locked if there are any. Keys that
// a trigger, a generated column or a move between partitions might take away are noted too, and
// count once the write shows them to be gone. The write runs with its AFTER triggers postponed, so
// children are looked for before any ON DELETE or ON UPDATE action could hide them. That search
// runs as each child's owner, past row security, and sees all that has been committed. A child that
// the write itself deletes or repoints is no obstacle, nor is one that follows by ON UPDATE
// CASCADE, if it does arrive.
namespace rinse::pg {

// What follows FROM in a query, run as the caller, in which the table is `t`.
struct ChosenRows {
  std::string from;
  sql::Parameters parameters = {};
  const RowBuffer* batch = nullptr;
};

class OrphanCheck {
 public:
  // The row that takes a deleted row's place, once the write is done.
  struct Successor {
    SourceColumn key;
    // SQL for its key, among the chosen rows. NULL where there is none.
    std::string value;
  };

  // When a referenced value passes from one row to another, ON UPDATE CASCADE keeps the children
  // with the first. That is right only if the user has said which row is which.
  enum class Rows : uint8_t { named_by_user, numbered_by_us };
  explicit OrphanCheck(Rows rows = Rows::named_by_user) : rows_(rows) {}

  // With successors, children are pointed at those, with the caller's rights.
  void will_delete(const Source& table, const ChosenRows& rows,
                   const std::optional<Successor>& successor = {});
  // `new_value` gives SQL for the value of columns[i], among the chosen rows.
  void will_update(const Source& table, const ChosenRows& rows,
                   std::span<const SourceColumn> columns,
                   FunctionRef<std::string(size_t)> new_value);
  // From within the write: a row has given up these referenced values, by an update or a move.
  void has_left(const Tie& tie, std::vector<Value> key, bool by_update);

  // Runs `write` as sql::as_one_statement() does, and raises foreign_key_violation if a child is
  // left without its parent. The error shows no value. Rules are checked only after `refill`.
  void run(FunctionRef<void()> write, FunctionRef<void()> refill);
  void run(FunctionRef<void()> write) {
    run(write, [] {});
  }

 private:
  // The referenced values of rows that give them up, each followed by a successor's key.
  struct Departure {
    Source table;
    Tie tie;
    bool is_update;
    Tie::Action action;
    std::optional<SourceColumn> successor_key;
    RowBuffer keys;
    // Otherwise the rows may well keep them.
    bool is_certain = true;
  };

  void note(Departure departure, std::string_view successor, std::string_view leaves,
            const ChosenRows& rows);
  void lock() const;
  void confirm();
  void repoint(const Departure& departure);
  void follow_cascade(const Departure& departure);
  void check_foreign_key(const Departure& departure);

  Rows rows_;
  // A deque, since checking one may add others.
  std::deque<Departure> departures_;
};

// Deletes all the rows of the table and calls `refill`. No foreign key may have a child, unless
// that goes too; the children of a rule must have their parents back in the end.
void replace_all_rows(const Source& table, FunctionRef<void()> refill);

}  // namespace rinse::pg
