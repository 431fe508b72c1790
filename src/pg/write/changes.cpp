// Listing and pruning the undo log.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/store/reference.h"
#include "pg/store/run.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"
#include "pg/write/insertion.h"

namespace rinse::pg {
namespace {

std::string listing_of(const ChangeStep& step) {
  if (step.kind == ChangeStep::Kind::insertion) return listing_of_inserted(step);
  const std::string names = list_of(step.columns.size(), [&](size_t i) {
    return step.columns[i] ? quote_text(step.columns[i]->name) : "NULL";
  });
  return fmt::format(R"(SELECT key, (ARRAY[{}]::pg_catalog.text[])[place], old_value, new_value,
                               why_left
                        FROM {} WHERE {} AND old_value IS DISTINCT FROM new_value
                        ORDER BY pg_catalog.length(key), key, place, row_number)",
                     names, log_of(step.table).sql_name(), step.entries());
}

}  // namespace

RINSE_FUNCTION(changes) {
  std::vector<ChangeStep> steps = steps_of(args.int8(0));
  std::reverse(steps.begin(), steps.end());
  std::erase_if(steps,
                [](const ChangeStep& step) { return step.kind == ChangeStep::Kind::retried; });
  std::vector<std::string> listings;
  for (const ChangeStep& step : steps) listings.push_back(listing_of(step));
  Rows rows(args);
  const sql::BulkJoins planning;
  for (size_t at = 0; at < steps.size(); ++at) {
    scan(listings[at], [&](const Batch& batch) {
      for (size_t i = 0; i < batch.rows(); ++i) {
        const auto field = [&](size_t column) { return batch.column(column)[i]; };
        rows.add(
            {regclass(steps[at].table.oid()), field(0), field(1), field(2), field(3), field(4)});
      }
    });
  }
  return Rows::done();
}

// A run that also changed other tables is forgotten there too: half of it could not be undone.
RINSE_FUNCTION(prune_changes) {
  const Source table(args.oid(0));
  const sql::Parameters parameters = {store::reference(table.oid()),
                                      Value(args.datum(1), INTERVALOID)};
  store::lock_for_review(table);
  const std::vector<int64_t> runs = store::query<int64_t>(
      R"(SELECT DISTINCT run_id FROM rinse.change_steps JOIN rinse.run_store USING (run_id)
         WHERE source = $1 AND started_at <= clock_timestamp() - $2)",
      parameters);
  // Each log is scanned once, however many runs there are.
  std::map<Oid, std::vector<Value>> runs_by_table;
  for (const int64_t run : runs) {
    for (const ChangeStep& step : steps_of(run)) {
      runs_by_table[step.table.oid()].emplace_back(step.run_id);
      forget_step(step);
    }
  }
  uint64_t entries = 0;
  for (const auto& [relation, run_ids] : runs_by_table) {
    const Source changed(relation);
    store::lock_for_review(changed);
    entries += sql::execute(
        fmt::format("DELETE FROM {} WHERE run_id = ANY ($1)", log_of(changed).sql_name()),
        {array(run_ids, INT8OID)}, sql::Sees::latest);
  }
  store::Run("prune_changes", table).finish({{"deleted", entries}});
  return entries;
}

}  // namespace rinse::pg
