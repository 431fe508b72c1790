#pragma once

#include "core/merge/key_buckets.h"
#include "pg/sql/prepared_stream.h"
#include "pg/sql/source.h"

// <target>_keys, which leads from a blocking key to the entities whose rows have it, and the way
// from those to their rows' keys. core/merge/key_buckets.h has the format. Piece 0 of each bucket
// has only a tally of its entries, by which a reader of any bucket can tell that rows are missing.
namespace rinse::pg {

// Makes the table if the target has none.
Source keys_of(const Source& golden);
// Whether it has all its tallies, and so many entries. Reads it all, as its owner.
bool is_whole(const Source& keys, merge::KeyLayout layout, uint64_t entries);

// Adds to the `held` entries that it has. `crowded` is as for NewEntries::for_each_piece().
void write_entries(const Source& keys, merge::KeyLayout layout, uint64_t held,
                   const match::Model& model, merge::NewEntries& entries,
                   std::span<const uint64_t> crowded);

// Shows the entities that share a crowded block with one of these, which are sorted.
void for_each_in_crowds(const Source& keys, const match::Model& model,
                        std::span<const merge::EntityId> entities,
                        FunctionRef<void(merge::EntityId)> visit);

// Reads as the tables' owner, so what it finds is not for the caller's eyes.
class KeyIndex {
 public:
  KeyIndex(const Source& keys, merge::KeyLayout layout, const Source& members);

  // The keys are sorted. Raises an error if one of their buckets has lost a row.
  void entities_in(std::span<const uint64_t> keys, merge::EntryVisitor visit);
  void members_of(std::span<const merge::EntityId> entities,
                  FunctionRef<void(merge::EntityId, Cell key)> visit);

 private:
  std::string keys_name_;
  Oid keys_owner_;
  Oid members_owner_;
  merge::KeyLayout layout_;
  PreparedStream buckets_;
  PreparedStream members_;
};

// A bigint[].
Value int8_array(std::span<const int64_t> numbers);

}  // namespace rinse::pg
