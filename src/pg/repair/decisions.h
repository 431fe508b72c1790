#pragma once

#include "core/repair/repairs.h"
#include "pg/sql/source.h"

// What a table's owner has accepted and rejected. A decision is about a value, together with the
// values of its row that the finding rested on. They lie in <table>_decisions.
namespace rinse::pg {

// As repair::Knowledge takes them, with columns numbered as in Source::columns().
repair::Model read_decisions(const Source& source);

// New decisions of one sort: to replace, or to keep.
class Decisions {
 public:
  // The source must outlive this. Call lock_for_review() first.
  Decisions(const Source& source, repair::Action action) : source_(source), action_(action) {}

  // For a cell of these repairs.
  void add(const repair::Repairs& repairs, const repair::Suspect& suspect);
  // They take the place of earlier ones about the same values. Returns how many are new.
  uint64_t store() const;

 private:
  const Source& source_;
  repair::Action action_;
  Dictionary subjects_;
  repair::Model decided_;
};

}  // namespace rinse::pg
