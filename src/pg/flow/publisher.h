#pragma once

#include "pg/flow/workspace.h"
#include "pg/write/differences.h"

namespace rinse::pg::flows {

// Brings published tables up to date with staged ones, and keeps what users have added to them.
//
// The values in a user's own columns wait in rinse_own_values while their row is away, as when it
// is an exception for a night. The children of a merged row follow it when it is fused with
// another.
class Publisher {
 public:
  explicit Publisher(const Workspace& workspace) : workspace_(workspace) {}

  // `name` is that of the step, or of its exceptions.
  void add(const StepState& step, const std::string& name, const std::string& published,
           const Source& staged);
  void write();

 private:
  void match_columns(const Source& target, const Source& staged) const;
  std::string successors_of(const StepState& step, const Source& target) const;
  void put_away(const std::string& name, const Source& target, const Source& staged) const;
  void bring_back(const std::string& name, const Source& target) const;

  const Workspace& workspace_;
  Differences differences_;
  // The tables that gain rows, by name.
  std::map<std::string, Source> growing_;
};

// Those that a user has added to a published table, and that hold values of their own.
std::vector<SourceColumn> own_columns_of(const FlowState& state, const Source& table);

}  // namespace rinse::pg::flows
