#pragma once

#include <array>
#include <span>
#include <unordered_map>

#include "core/base/choice.h"
#include "core/base/memory.h"
#include "core/match/table.h"

// From pairs to clusters.
namespace rinse::match {

struct Edge {
  Row row;
  Row other_row;
  // Only its order matters to clustering.
  float score;
};

// Disjoint sets whose members can be listed.
class Groups {
 public:
  explicit Groups(size_t members);

  // The member that stands for its group.
  uint32_t find(uint32_t member);
  // These take what find() gives.
  uint32_t size(uint32_t group) const { return sizes_[group]; }
  uint32_t join(uint32_t group, uint32_t other);
  // Steps through a member's group, and comes back to it.
  uint32_t next(uint32_t member) const { return next_[member]; }

 private:
  Vector<uint32_t> parents_;
  Vector<uint32_t> sizes_;
  Vector<uint32_t> next_;
};

// Which groups must not join, since two of their members are known to differ.
class Foes {
 public:
  void add(Groups& groups, uint32_t member, uint32_t other);
  // These take what Groups::find() gives.
  bool part(Groups& groups, uint32_t group, uint32_t other) const;
  void follow_join(uint32_t kept, uint32_t gone);

 private:
  // For a group, the members that it must not hold.
  std::unordered_map<uint32_t, Vector<uint32_t>> barred_;
};

enum class Algorithm : uint8_t {
  // Two clusters join when at least half of the pairs between them are edges.
  cohesive,
  transitive_closure,
  // A cluster takes at most one row from each source.
  by_source,
};

// The cluster of each row that has a key. The best edges are taken first. `sources` has a number
// for each row, and only by_source reads it. The verdicts bind, whatever the edges are.
Vector<uint32_t> cluster_edges(const Column& keys, Vector<Edge> edges, Algorithm algorithm,
                               std::span<const Code> sources = {},
                               std::span<const Verdict> verdicts = {});

// Replaces labels below the number of rows by 1, 2, ..., in the order of each cluster's first key.
void number_clusters(const Column& keys, std::span<uint32_t> clusters);

}  // namespace rinse::match

template <>
struct rinse::Choices<rinse::match::Algorithm> {
  static constexpr std::string_view argument = "algorithm";
  static constexpr std::array<std::string_view, 3> names = {"cohesive", "transitive_closure",
                                                            "by_source"};
};
