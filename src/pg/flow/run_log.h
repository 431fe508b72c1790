#pragma once

#include <fmt/core.h>

#include "pg/flow/store.h"
#include "pg/sql/statement.h"
#include "pg/store/run.h"

namespace rinse::pg::flows {

// A run's rows in rinse.runs: one for the whole, and one for each step. They are entered under the
// owner's name, so that all who may run the flow see them.
class RunLog {
 public:
  // `schema` is where the results go.
  RunLog(const Flow& flow, const std::string& schema)
      : flow_(flow), schema_(schema), run_("run_flow", quote_name(schema), flow.owner) {
    save(run_, "'flow', $1, 'called_by', current_user, 'status', 'unfinished'", {flow.name}, false,
         "");
  }

  int64_t id() const { return run_.id(); }

  void add(const Outcome& step, std::string_view error) const {
    Names outputs;
    for (const std::string& table : step.tables()) outputs.push_back(quote_name(schema_, table));
    if (outputs.empty()) outputs.push_back(step.identity);
    save(store::Run("flow step", outputs[0], flow_.owner, step.seconds),
         R"('run', $1, 'step', $2, 'kind', $3, 'status', $4, 'inputs', $5, 'outputs', $6,
            'rows_in', $7, 'rows_out', $8, 'exceptions', $9, 'rows_computed', $10)",
         {id(), step.name, name_of(step.kind), step.status, step.inputs(), outputs, step.rows_in,
          step.rows_out, step.exceptions ? Value(*step.exceptions) : null_of(INT8OID),
          step.status == "done" ? step.rows_changed.value_or(step.rows_in) : 0},
         true, error);
  }

  // Also notifies the channel rinse_flow.
  void finish(std::string_view status, std::string_view error = "") const {
    save(run_, "'status', $1", {status}, true, error);
    sql::execute(R"(SELECT pg_notify('rinse_flow',
                      jsonb_build_object('flow', $1, 'run_id', $2, 'status', $3, 'sample', $4)::text))",
                 {flow_.name, id(), status, schema_ != flow_.name});
  }

 private:
  static void save(const store::Run& run, std::string_view members, const sql::Parameters& values,
                   bool ended, std::string_view error) {
    const std::string counts =
        fmt::format("SELECT jsonb_strip_nulls(jsonb_build_object({}))", members);
    run.save(sql::query_one<Value>(counts, values), ended, error);
  }

  const Flow& flow_;
  std::string schema_;
  store::Run run_;
};

}  // namespace rinse::pg::flows
