#pragma once

#include <memory>

#include "core/repair/finding.h"

// Sums up the findings as a short, ranked list.
namespace rinse::repair {

class CellProblems {
 public:
  CellProblems();
  ~CellProblems();

  void add(const SuspectCell& cell);
  std::vector<Problem> list() const;

 private:
  class Tally;
  struct Tallies;
  std::unique_ptr<Tallies> tallies_;
};

void put_gravest_first(std::vector<Problem>& problems);

// A value as a list of problems shows it: short, and on one line.
std::string shown(Cell value, size_t max_characters);

}  // namespace rinse::repair
