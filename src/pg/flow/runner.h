#pragma once

#include "pg/flow/workspace.h"
#include "pg/runtime/function.h"

namespace rinse::pg::flows {

struct RunOptions {
  flow::Arguments arguments = {};
  std::optional<uint64_t> sample = {};
  // Skip nothing and resume nothing.
  bool rerun = false;
  // Ends the transaction. When set, it is called after each step.
  void (*commit)() = nullptr;
  const flow::KnownDuplicates* known_duplicates = nullptr;
};

struct RunResult {
  int64_t run_id = 0;
  std::vector<Outcome> outcomes;
};

// The caller holds the flow's lock.
RunResult run(const Flow& flow, const RunOptions& options);

// The rows of rinse.run_flow_row.
Value step_results(Args args, const RunResult& result);

// Goes through the program with empty tables, leaves nothing behind, and tells how it would run, in
// each flow::Format. Of a template, only the syntax can be checked, and nothing is told.
Names explain(const Flow& flow, const flow::Arguments& arguments);

// Stores a program and checks it. Its explanations are kept for where no dry run can be made.
void define(std::string_view name, std::string_view program);

}  // namespace rinse::pg::flows
