#pragma once

#include <span>
#include <string_view>

#include "core/match/model.h"

// What is assumed before any data is seen. Without labels, only such knowledge can say which of two
// kinds of similar pairs is the matches.
namespace rinse::match {

// Similarities run from 0 to `equal`.
namespace grade {
constexpr uint8_t remote = 60;
constexpr uint8_t similar = 120;
constexpr uint8_t close = 160;
constexpr uint8_t reworded = 190;
constexpr uint8_t nearly_equal = 198;
constexpr uint8_t equal = 200;
}  // namespace grade

// A similarity that a method can give, with its assumed share among matches and among non-matches.
struct Grade {
  uint8_t similarity;
  double m;
  double u;
  std::string_view meaning;
};

struct Comparator {
  // By rising similarity. The text methods also give similarities between their grades.
  std::span<const Grade> grades;
  // Below this, two values contradict each other.
  uint8_t agrees_from;
  // From here on, they differ by a slip of the pen at most. Two numbers never show that they do.
  uint8_t slip_from;

  // Empty between grades.
  std::string_view meaning_of(uint8_t similarity) const;
};

const Comparator& comparator_of(Method method);

// Titles must be more alike than other texts to agree, and the next year is no typing error.
uint8_t agrees_from(const Comparison& comparison);

struct RolePrior {
  // The assumed share of matches in which the value has been replaced by another.
  double changes;
  // The most that may contradict each other here, within a table and between two.
  double most_differing;
  double most_differing_in_links;

  // A column in another role may turn out to say nothing.
  bool always_counts() const { return most_differing < 1; }
};

const RolePrior& prior_of(Role role);

// How lookalikes compare in a column.
enum class Sharing : uint8_t {
  // As any two rows do, or as matches do.
  none,
  all,
  // One pair in ten as matches do.
  seldom,
  // As the data shows, but never more like matches than matches are.
  learned,
  // As the data shows, but they do not agree.
  near_miss,
  // They have no such value: persons have no title, and things no family name.
  never,
};

struct LookalikePrior {
  std::string_view name;
  // The table must have a comparison in one of the first roles, and in one of the second.
  uint32_t needs;
  uint32_t also_needs;
  // By role.
  std::array<Sharing, Choices<Role>::names.size()> sharing;
  // So many are presumed for each match, beside those that are seen.
  double presumed;
  // Whether they can be counted at all: nothing tells twins from a wrong given name.
  bool can_be_counted = true;
  // Whether they are first sought among all candidates, and not among the supposed matches.
  bool are_distant = false;
};

constexpr uint32_t role_set(std::initializer_list<Role> roles) {
  uint32_t set = 0;
  for (const Role role : roles) set |= 1U << static_cast<unsigned>(role);
  return set;
}

std::span<const LookalikePrior> lookalike_priors();

}  // namespace rinse::match
