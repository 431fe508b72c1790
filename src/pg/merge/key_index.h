#pragma once

#include "core/merge/key_buckets.h"
#include "pg/sql/prepared_stream.h"
#include "pg/sql/source.h"

// <target>_keys, which leads from a blocking key to the entities whose rows have it, and the way
// from those to their rows' keys. core/merge/key_buckets.h has the format.
namespace rinse::pg {

// Makes the table if the target has none.
Source keys_of(const Source& golden);
// Asks as the table's owner.
bool has_entries(const Source& keys);

// `crowded` is as for NewEntries::for_each_piece().
void write_entries(const Source& keys, merge::KeyLayout layout, const match::Model& model,
                   merge::NewEntries& entries, std::span<const uint64_t> crowded);

// Shows the entities that share a crowded block with one of these, which are sorted.
void for_each_in_crowds(const Source& keys, const match::Model& model,
                        std::span<const merge::EntityId> entities,
                        FunctionRef<void(merge::EntityId)> visit);

// Reads as the tables' owner, so what it finds is not for the caller's eyes.
class KeyIndex {
 public:
  KeyIndex(const Source& keys, merge::KeyLayout layout, const Source& members);

  // The keys are sorted.
  void entities_in(std::span<const uint64_t> keys, merge::EntryVisitor visit);
  void members_of(std::span<const merge::EntityId> entities,
                  FunctionRef<void(merge::EntityId, Cell key)> visit);

 private:
  Oid keys_owner_;
  Oid members_owner_;
  merge::KeyLayout layout_;
  PreparedStream buckets_;
  PreparedStream members_;
};

// A bigint[].
Value int8_array(std::span<const int64_t> numbers);

}  // namespace rinse::pg
