#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/merge/entities.h"
#include "pg/sql/source.h"
#include "pg/store/reviewer.h"

// The tables that a merge writes.
namespace rinse::pg {

struct MergeTarget {
  Source golden;
  Source members;
  Source keys;
  std::vector<SourceColumn> key;
  // The columns that the last merge wrote and the source has lost since. They are to be emptied.
  std::vector<std::string> lost_columns;
  // The source's columns whose values `members` holds, if those are not the key any more.
  std::vector<SourceColumn> former_key;
  // Whether a change of type may have changed the text of the keys that `members` holds.
  bool key_is_retyped;
  merge::EntityId next_id;
  // Whether this call has made it. It then has no indexes until finish_target().
  bool is_new;
};

// Makes the target, or locks the one that an earlier merge made and gives it the source's present
// columns. Raises an error for any other table.
MergeTarget open_target(const Source& source, const std::vector<SourceColumn>& key,
                        std::string_view name);
// Raises an error if a change of key has left it open which row a member is.
void require_known_members(const MergeTarget& target, const Source& source);
// Saves the values that users have put in the records of the entities that end.
void save_own_values(const MergeTarget& target, const Source& source,
                     std::span<const merge::Event> events);
void finish_target(const MergeTarget& target, const Source& source, merge::EntityId next_id);

// The columns that the last merge wrote. Raises an error unless a merge made the table.
std::vector<std::string> merged_columns(const Source& golden);
Source members_of(const Source& golden);
// These make the table if the target has none.
Source events_of(const Source& golden);
Source own_values_of(const Source& golden);
// What the last merge read, unless that has been dropped.
std::optional<Source> last_source_of(const Source& golden);
// The same, or the table that now has its name, with the key of the members. Raises an error if
// there is none.
struct MergedSource {
  Source source;
  std::vector<SourceColumn> key;
};
MergedSource merged_source_of(const Source& golden);
// The grant to review a merge's source holds for its target. These two are for the same caller.
store::Reviewer reviewer_of_target(const Source& golden);
bool is_delegate_for_target(const Source& golden);
// The merged cells of the golden record `g`.
store::ShownCells shown_cells_of_target(const store::Reviewer& reviewer);
// Raises an error if the key has taken a type that may refuse the members' keys. Its own error
// would show a key, perhaps of a row that the caller may not see.
void require_readable_keys(const Source& golden, const MergedSource& merged);
// SQL for a bigint[].
std::string array_literal(std::span<const merge::EntityId> ids);
[[noreturn]] void refuse_entity(const Source& golden, merge::EntityId id);

}  // namespace rinse::pg
