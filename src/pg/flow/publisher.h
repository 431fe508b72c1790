#pragma once

#include "pg/flow/own_values.h"
#include "pg/flow/workspace.h"
#include "pg/write/differences.h"

namespace rinse::pg::flows {

// Brings published tables up to date with staged ones, and keeps what users have added to them.
// The children of a merged row follow it when it is fused with another.
class Publisher {
 public:
  explicit Publisher(const Workspace& workspace) : workspace_(workspace) {}

  // `name` is that of the step, or of its exceptions. With a patch, no other row is looked at.
  void add(const StepState& step, const std::string& name, const std::string& published,
           const Source& staged, const Patch* patch = nullptr);
  // For a table that only the flow knows of. `rows` is a subquery, of the patch if there is one.
  void add_plain(const Source& target, const std::string& rows, const Patch* patch);
  void write();

 private:
  void match_columns(const Source& target, const Source& staged) const;
  // The row_ids that go to other records, as a bigint[]. NULL if there are none, or if nothing
  // hangs on them. Raises an error if rows refer to one.
  Value find_displaced(const Source& target, const Source& staged, const Names& columns) const;

  const Workspace& workspace_;
  Differences differences_;
  std::vector<OwnValues> own_values_;
};

}  // namespace rinse::pg::flows
