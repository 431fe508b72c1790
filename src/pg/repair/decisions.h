#pragma once

#include "core/base/spill.h"
#include "core/repair/model.h"
#include "pg/runtime/value.h"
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
  // Action::review withdraws what was decided. `time`, a TimestampTz, is by default the clock's.
  Decisions(const Source& source, repair::Action action, std::optional<int64_t> time = {});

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

  // They all have this time, by which forget_decisions() finds them.
  Value time() const { return {Int64GetDatum(time_), TIMESTAMPTZOID}; }
  // The same as jsonb, for the log of a review.
  Value details() const;

 private:
  const Source& source_;
  repair::Action action_;
  int64_t time_;
  // By row.
  Sorter<spill::Entry> chosen_{spill::room() / 2};
};

// Takes back those that have these details(), and says how many they were.
uint64_t forget_decisions(const Source& source, const Value& details);

std::optional<Source> find_decisions(const Source& source);

}  // namespace rinse::pg
