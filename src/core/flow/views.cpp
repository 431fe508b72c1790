#include "core/flow/views.h"

#include <fmt/core.h>

#include "core/flow/statements.h"

namespace rinse::flow {

// OFFSET 0 keeps the planner from trying an expression, or a reader's condition on its result, on a
// row that is an exception.
std::string mapping_view(Branch branch, const Relation& input, std::string_view exceptions) {
  branch.checks.clear();
  Job job = mapping_job(branch, input);
  job.units = fmt::format(
      "SELECT u.*, e.row_id AS rinse_failed FROM ({}) AS u LEFT JOIN {} AS e ON e.row_id = "
      "u.rinse_key",
      job.units, exceptions);
  job.body = fmt::format(
      "SELECT * FROM ({} OFFSET 0) AS rinse_body WHERE rinse_failed IS NULL OFFSET 0", job.body);
  return statement_of(job, Head::row_id);
}

std::string merging_view(Branch branch, const Relation& input, std::string_view exceptions) {
  branch.checks.clear();
  Job job = merging_job(branch, input);
  job.units = fmt::format(
      "SELECT * FROM ({}) AS u WHERE NOT EXISTS (SELECT FROM {} AS e WHERE e.row_id = u.rinse_key)",
      job.units, exceptions);
  return statement_of(job, Head::row_id);
}

std::string clustering_view(const Relation& members, std::string_view labels,
                            std::string_view exceptions) {
  const std::string columns = joined(own_columns(members.columns), "", [](const Column& column) {
    return ", m." + quote_name(column.name);
  });
  return fmt::format(R"(SELECT m.row_id, l.cluster{0} FROM {1} AS m JOIN {2} AS l USING (row_id)
UNION ALL
SELECT m.row_id, m.row_id{0} FROM {1} AS m
WHERE NOT EXISTS (SELECT FROM {2} AS l WHERE l.row_id = m.row_id)
  AND NOT EXISTS (SELECT FROM {3} AS e WHERE e.row_id = m.row_id))",
                     columns, members.rows, labels, exceptions);
}

}  // namespace rinse::flow
