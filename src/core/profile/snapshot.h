#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/profile/stats.h"

// A profile as a list of figures, small enough to keep for every day.
namespace rinse::profile {

struct Figure {
  // The column's number; 0 for the table as a whole.
  int column = 0;
  std::string measure;
  // The format or the rule that is counted, for those two measures.
  std::optional<std::string> subject;
  std::optional<std::string> value;
  // Whether the value is a number, and so has a difference.
  bool numeric = true;
};

using Figures = std::vector<Figure>;

void add_figures(Figures& figures, int column, const Summary& summary, const Stats& stats);

struct Difference {
  Figure before;
  Figure after;
};

// Each figure of either list beside its counterpart, by column. One that a list lacks is NULL,
// except that a format is known to count 0 where all of a column's formats were listed. A column
// that has come or gone gives only what it looks like.
std::vector<Difference> side_by_side(const Figures& before, const Figures& after);

}  // namespace rinse::profile
