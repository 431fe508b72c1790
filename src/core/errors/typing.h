#pragma once

#include <array>
#include <map>

#include "core/errors/difference.h"

namespace rinse::errors {

// How common a difference is, before a table has shown anything.
struct Commonness {
  // Its share of the errors of its sort.
  double among_slips;
  // The share of true values that have another true value at that difference.
  double among_values;
};

Commonness commonness_of(Difference difference);

// How many times as likely a typo is as a true word to be so much less ordinary than its neighbour.
// "Chicgao" gives much, and "Easement" beside "Basement" less than one.
double oddness(const Slip& slip);

// For a small letter.
constexpr bool is_vowel(char32_t c) {
  return std::u32string_view(U"aeiouy").find(c) != std::u32string_view::npos;
}

// A slip's first and last edit, each as its kind and the key that was struck; 0 where none was.
using Keystrokes = std::array<uint32_t, 2>;
Keystrokes keystrokes_of(const Slip& slip);

// The typos that a table is given to: a key that sticks, a letter that a scanner misreads.
class TypoModel {
 public:
  void learn(const Slip& slip);
  // How many times as likely this table's typists are to make the slip as any typist. At least 1.
  double favour(Keystrokes slip) const;

 private:
  std::map<uint32_t, double> made_;
  double slips_ = 0;
};

}  // namespace rinse::errors
