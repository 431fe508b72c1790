#pragma once

#include <deque>
#include <string>
#include <vector>

#include "pg/sql/source.h"
#include "pg/sql/statement.h"

// Making tables equal to staged rows, by writing only the rows that differ. Readers are not
// blocked, one with an older snapshot still sees the former rows, and views, indexes and grants
// stay. All of it runs with the caller's rights.
namespace rinse::pg {

struct StagedRows {
  Source target;
  // The target's columns that are staged, the key first. The others keep their values, and take
  // their defaults in a new row.
  std::vector<SourceColumn> columns;
  // A table, or a query in brackets, that has those columns by name and with the same types.
  std::string rows;
  // Empty, or a query for pairs of keys, of the key's type: a row that goes, and the one that its
  // children are to follow. It is run only if rows go, and before anything is written.
  std::string successors = {};
  // What `rows` reads as rinse_batch.
  const RowBuffer* batch = nullptr;
  // A condition on the target `t`. Rows outside it are neither compared nor written.
  std::string scope = {};
};

class Differences {
 public:
  struct Counts {
    uint64_t deleted;
    uint64_t updated;
    uint64_t inserted;
  };

  // Compares, and returns what write() will do to this table.
  Counts add(StagedRows staged);

  // Writes all the tables as one statement, at whose end their foreign keys are checked. In each,
  // deletes come before updates and those before inserts, which a unique index may need. Raises an
  // error if a guard, trigger, rule or policy holds back or alters a row, or if a child would lose
  // its parent. Once add() has been called, this must be too.
  void write();

 private:
  struct Pending {
    explicit Pending(StagedRows rows);
    void write() const;
    void verify() const;

    StagedRows staged;
    RowBuffer gone;
    RowBuffer changed;
    RowBuffer added;
  };

  std::deque<Pending> tables_;
};

}  // namespace rinse::pg
