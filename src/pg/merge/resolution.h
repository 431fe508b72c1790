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

// Reads all the rows and members. The caller adds the clusters.
void read_all(const Source& source, const MergeTarget& target, Resolution& resolution);

// What the last merge, which had the same terms, has left for following changes.
struct Footing {
  const match::Model& model;
  const merge::KeyedVerdicts& verdicts;
  merge::KeyLayout layout;
  uint64_t members;
  // With more rows, the terms no longer hold.
  uint64_t most_rows;
};

// Clusters what the changes since then can reach, and returns the number of the source's rows,
// which `see` is shown. Nothing, and nothing is added, if a full run is the cheaper way or the only
// one.
std::optional<uint64_t> resolve_changes(const Source& source, const MergeTarget& target,
                                        const Footing& footing, merge::DigestVisitor see,
                                        Resolution& resolution);

}  // namespace rinse::pg
