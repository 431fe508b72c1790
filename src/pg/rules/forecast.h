#pragma once

#include <map>

#include "core/base/memory.h"
#include "pg/rules/checker.h"
#include "pg/rules/firing.h"

extern "C" {
#include <utils/tuplestore.h>
}

namespace rinse::pg::rules {

// A row is checked while its statement is half done, and may fail a rule only for that reason: its
// conflicts are still to be changed, or its parent is still to come. Such a row is let in on trust,
// and checked again when the statement ends.
class Forecast {
 public:
  // It lives in the statement's memory, which must be current.
  Forecast(const Table& table, Checker& checker) : table_(table), checker_(checker) {}

  // As Checker::check(), without the failures that the rest of the statement should mend.
  Findings check(const Firing& firing, TupleTableSlot& row, const Place* replaced);

  // Tells of each row that was trusted in vain.
  void verify(FunctionRef<void(TupleTableSlot&, const Findings&)> failed);

 private:
  // For one rule.
  struct Outlook {
    // The rows whose values in the rule's columns are to change, sorted.
    Vector<Place> changing;
    bool brings_all_parents = false;
    Tuplestorestate* trusted = nullptr;
  };

  bool may_mend(const Firing& firing, const Finding& finding) const;
  Vector<Place> changing_rows(const Firing& firing, const Rule& rule) const;
  bool brings_all_parents(const Firing& firing, size_t rule) const;

  const Table& table_;
  Checker& checker_;
  MemoryContext statement_ = CurrentMemoryContext;
  std::map<size_t, Outlook> outlooks_;
};

}  // namespace rinse::pg::rules
