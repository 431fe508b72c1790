#pragma once

#include "pg/flow/workspace.h"

namespace rinse::pg::flows {

// A run's rows in rinse.runs: one for the whole, and one for each step.
class RunLog {
 public:
  // `schema` is where the results go.
  RunLog(const Flow& flow, std::string schema);

  int64_t id() const { return id_; }
  void add(const Outcome& outcome, std::string_view error) const;
  // Also notifies the channel rinse_flow.
  void finish(std::string_view status, std::string_view error = "") const;

 private:
  const Flow& flow_;
  std::string schema_;
  int64_t id_ = 0;
};

}  // namespace rinse::pg::flows
