#pragma once

#include <string>
#include <vector>

#include "core/advise/plan.h"

// Writing a cleaning flow from the data.
//
// The planner fits each model once: the repairs, each column's reading, and the matcher. It applies
// each to its copy of the rows, with the function that the flow will call, so that the next is
// fitted to what it will meet. The result is a Plan (plan.h). print() turns that into a program
// which carries the models, so a run learns nothing, and does only what its user could read.
//
// Of a large source, that copy has an even sample and the rows that stand out (witnesses.h). The
// repairs and the matcher are still fitted to all rows, which pass through a part at a time.
namespace rinse::advise {

class Planner {
 public:
  Planner(Options options, size_t sources) : options_(std::move(options)), sources_(sources) {}

  // The sheet has the source's facts, but gets its columns from the examination. The last source
  // must last until finish().
  void add(Sheet sheet, ExaminedSource& source);
  Plan finish() &&;

 private:
  void for_each_part(FunctionRef<void(Sheet&)> visit);

  Options options_;
  size_t sources_;
  std::vector<Sheet> sheets_;
  Plan plan_;
  // Of an only source that is large: itself, and its sheet as it was before any stage, with no
  // rows.
  const ExaminedSource* large_ = nullptr;
  Sheet blank_;
};

Suggestion print(const Plan& plan, const Options& options);

// Whether the program is just as print() wrote it.
bool is_unedited(std::string_view program);

}  // namespace rinse::advise
