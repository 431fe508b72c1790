#pragma once

#include <optional>

#include "core/merge/clustered_rows.h"
#include "core/merge/key_buckets.h"
#include "pg/merge/target.h"

// Finding the clusters that a merge is to write: all of them, or those that changes can reach.
namespace rinse::pg {

struct Resolution {
  explicit Resolution(const Source& source) : rows(names_of(source.columns())) {}

  // Not yet joined.
  merge::ClusteredRows rows;
  // The former entities that these rows stand for, sorted. Nothing if they stand for all.
  std::optional<Vector<merge::EntityId>> scope;
  // With a scope: how many golden records there are, also outside it.
  uint64_t records = 0;
  // As Neighbourhood::crowded_keys().
  Vector<uint64_t> crowded_keys;
};

// A member's row_digest changes with its values, its verdicts and its entity.
constexpr int64_t row_digest(int64_t of_cells, uint64_t of_verdicts, merge::EntityId entity) {
  return of_cells ^ static_cast<int64_t>(of_verdicts) ^ entity;
}

// The columns that a merge writes in the golden records. A record_digest is of these.
std::vector<std::string> golden_columns(const Source& source);

// Reads all the rows and members. The caller adds the clusters.
void read_all(const Source& source, const MergeTarget& target, Resolution& resolution);

// Compares the source and the golden records with the digests that the last merge left, and
// clusters what the differences can reach. That merge must have had the same terms. False, and
// nothing is added, if a full run is the cheaper way or the only one.
bool resolve_changes(const Source& source, uint64_t source_rows, const MergeTarget& target,
                     const match::Model& model, const merge::KeyedVerdicts& verdicts,
                     merge::KeyLayout layout, Resolution& resolution);

}  // namespace rinse::pg
