#pragma once

#include <array>
#include <span>
#include <string>

#include "core/match/table.h"
#include "core/merge/habits.h"

namespace rinse::merge {

// A value of a cluster, in all the ways that it is written there.
struct Candidate {
  // What speaks for it, the weightiest first.
  enum Merit : uint8_t { valid, votes, closeness, usualness, fullness, merit_count };

  // Folded; a phone's digits; the position of a number or a date.
  std::string normal;
  uint32_t rows = 0;
  std::array<double, merit_count> merits{};
};

// The vote of one cluster after another on one column.
class Ballot {
 public:
  // Both must outlive it.
  Ballot(const Column& column, const Usage& usage)
      : column_(&column), usage_(usage), inferred_(usage.inferred) {}

  void count(std::span<const match::Row> members);

  // These are about the cluster last counted, and take places in its list of members.
  std::span<const Candidate> candidates() const { return candidates_; }
  // Null for a member whose value is NULL or missing.
  const Candidate* candidate_of(size_t member) const {
    return choices_[member] == null_code ? nullptr : &candidates_[choices_[member]];
  }
  // Between two ways to write one value, the greater is the better.
  std::array<uint32_t, 4> neatness(size_t member) const;

  // Whether `a` says nothing that `b` does not: it is the same, or short for it.
  bool is_implied(const Candidate& a, const Candidate& b) const;
  // Whether they differ only as a slip or a short form would, and not in a digit.
  bool are_compatible(const Candidate& a, const Candidate& b) const;

 private:
  // The members that have one code.
  struct Spelling {
    std::string normal;
    Code code;
    uint32_t start;
    uint32_t rows;
  };

  std::string normal_form(std::string_view value) const;
  double usualness_of_words(std::string_view normal) const;
  void find_spellings();
  void compare_candidates();

  const Column* column_;
  const Usage& usage_;
  const profile::InferredType& inferred_;
  std::span<const match::Row> members_;
  Vector<uint32_t> by_code_;
  Vector<Spelling> spellings_;
  Vector<Candidate> candidates_;
  Vector<Code> choices_;
  Vector<uint32_t> copies_;
};

// The survivor of a cluster whose values are all that is known of their column. There must be one.
Cell best_of(const Column& cluster);

}  // namespace rinse::merge
