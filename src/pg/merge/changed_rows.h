#pragma once

#include <optional>

#include "core/merge/keyed_table.h"
#include "pg/merge/target.h"

// What has changed in a source and in its golden records since the last merge. That left a digest
// of each in the table of members. They are of the values' texts, and so outlast a rewrite of any
// table, a dump and an upgrade. Each of the three tables is read once.
namespace rinse::pg {

// A member's row_digest is of its values, and then changes with its key, its verdicts and its
// entity. Applied to that, this gives the digest of the values again.
int64_t row_digest(int64_t of_cells, Cell key, const merge::KeyedVerdicts& verdicts,
                   merge::EntityId entity);
// Likewise for the record_digest, which one member of each entity has, and the entity's pins.
int64_t record_digest(int64_t of_cells, merge::EntityId entity, uint64_t of_pins);

// The columns that a merge writes in the golden records. A record_digest is of these.
std::vector<std::string> golden_columns(const Source& source);

struct ChangedRows {
  // The keys of rows that are new, or whose values or verdicts differ.
  Dictionary changed;
  // The keys of members that have no row.
  Dictionary lost;
  // The entities of both, sorted.
  Vector<merge::EntityId> shrunk;
  // Those whose golden record is not as the last merge wrote it.
  Vector<merge::EntityId> edited;
  // How many the source and the target have now.
  uint64_t rows = 0;
  uint64_t records = 0;
};

// Nothing if a full run is quicker, or has a key to refuse, or if there are no longer so many
// `members`: one that was deleted with its row has left no other trace. `see` is shown the source's
// rows.
std::optional<ChangedRows> changed_rows(const Source& source, const MergeTarget& target,
                                        const merge::KeyedVerdicts& verdicts, uint64_t members,
                                        merge::DigestVisitor see);

}  // namespace rinse::pg
