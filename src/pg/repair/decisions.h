#pragma once

#include "core/base/spill.h"
#include "core/repair/model.h"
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

  void add(const repair::SuspectCell& suspect);

  struct Stored {
    uint64_t cells = 0;
    // Those that are new.
    uint64_t decisions = 0;
    // Cells whose guesses were not accepted, since they contradict a likelier one.
    uint64_t contradicted = 0;
  };
  // They take the place of earlier ones about the same values.
  Stored store();

 private:
  const Source& source_;
  repair::Action action_;
  // By row.
  Sorter<spill::Entry> chosen_{spill::room() / 2};
};

}  // namespace rinse::pg
