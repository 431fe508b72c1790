// Listing and pruning the undo log.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pg/repository/change_step.h"
#include "pg/repository/reference.h"
#include "pg/repository/repository.h"
#include "pg/repository/run.h"
#include "pg/repository/side_table.h"
#include "pg/runtime/as_text.h"
#include "pg/runtime/reader.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/sql.h"

namespace rinse::pg::repository {

RINSE_FUNCTION(changes) {
  std::vector<ChangeStep> steps = steps_of(args.int8(0));
  std::reverse(steps.begin(), steps.end());
  Rows rows(args);
  for (const ChangeStep& step : steps) {
    const std::string names = sql::list_of(step.columns.size(), [&](size_t i) {
      return step.columns[i] ? sql::quote_text(step.columns[i]->name) : "NULL";
    });
    scan(fmt::format(R"(SELECT key, (ARRAY[{}]::pg_catalog.text[])[place], old_value, new_value,
                               why_left
                        FROM {} WHERE {} AND old_value IS DISTINCT FROM new_value
                        ORDER BY pg_catalog.length(key), key, place, row_number)",
                     names, log_of(step.table).sql_name(), step.entries()),
         [&](const Batch& batch) {
           for (size_t i = 0; i < batch.rows(); ++i) {
             const auto field = [&](size_t column) { return batch.column(column)[i]; };
             rows.add(
                 {regclass(step.table.oid()), field(0), field(1), field(2), field(3), field(4)});
           }
         });
  }
  return Rows::done();
}

// A run that also changed other tables is forgotten there too: half of it could not be undone.
RINSE_FUNCTION(prune_changes) {
  const Source table(args.oid(0));
  const sql::Parameters parameters = {reference(table.oid()), Value(args.datum(1), INTERVALOID)};
  lock_for_review(table);
  std::vector<sql::Row> runs;
  as_owner([&] {
    runs = sql::query(
        R"(SELECT DISTINCT run_id FROM rinse.change_steps JOIN rinse.run_store USING (run_id)
                         WHERE source = $1 AND started_at <= clock_timestamp() - $2)",
        parameters);
  });
  // Each log is scanned once, however many runs there are.
  std::map<Oid, std::vector<Value>> runs_by_table;
  for (const sql::Row& run : runs) {
    for (const ChangeStep& step : steps_of(std::stoll(*run[0]))) {
      runs_by_table[step.table.oid()].emplace_back(step.run_id);
      forget_step(step);
    }
  }
  uint64_t entries = 0;
  for (const auto& [relation, run_ids] : runs_by_table) {
    const Source changed(relation);
    lock_for_review(changed);
    entries += sql::execute(
        fmt::format("DELETE FROM {} WHERE run_id = ANY ($1)", log_of(changed).sql_name()),
        {array(run_ids, INT8OID)});
  }
  Run("prune_changes", table).finish({{"deleted", entries}});
  return entries;
}

}  // namespace rinse::pg::repository
