// Paging through the golden records of a merge.
#include <fmt/core.h>

#include "pg/merge/pins.h"
#include "pg/review/findings.h"
#include "pg/runtime/rows.h"
#include "pg/sql/statement.h"

namespace rinse::pg::review {

RINSE_FUNCTION(golden_records) {
  const Source golden(args.oid(0));
  merged_columns(golden);
  const Reviewer reviewer = reviewer_of_target(golden);
  const store::ShownCells cells = shown_cells_of_target(reviewer);
  const std::optional<Source> pins = find_pins(golden);
  const std::string pinned =
      pins ? fmt::format(R"(ARRAY(SELECT column_name FROM {} p WHERE p.entity_id = g.entity_id
                                    AND column_name = ANY ({}) ORDER BY 1))",
                         pins->sql_name(), cells.names)
           : "'{}'::text[]";
  const std::string is_found = args.is_null(4) ? "true"
                                               : fmt::format(R"(EXISTS (SELECT FROM unnest({}) cell
                                               WHERE strpos(rinse.fold(cell), rinse.fold({})) > 0))",
                                                             cells.cells, quote_text(args.text(4)));
  const std::string query = fmt::format(
      R"(SELECT m.entity_id, m.count, {}, {}, {}
         FROM (SELECT entity_id, count(*) FROM {} WHERE entity_id > {} GROUP BY 1 HAVING count(*) > {}) m,
           LATERAL (SELECT * FROM {} g WHERE g.entity_id = m.entity_id AND {} OFFSET 0) g
         ORDER BY 1{})",
      cells.record(), pinned, cells.version(), members_of(golden).sql_name(),
      after_argument(args, 1), args.boolean(3) ? 1 : 0, golden.sql_name(), is_found,
      limit_clause(args.optional_count(2)));
  const InIndexOrder planning;
  reviewer.as_owner([&] { rows_of_query(args, query); });
  return Rows::done();
}

RINSE_FUNCTION(golden_members) {
  const Source golden(args.oid(0));
  const MergedSource merged = merged_source_of(golden);
  reviewer_of_target(golden);
  const Reviewer reviewer(merged.source);
  reviewer.require_all_rows("golden records");
  const Findings by_key(reviewer, Work::pairs,
                        merged.key.size() == 1 ? std::optional(merged.key[0].name) : std::nullopt);
  const Source members = members_of(golden);
  const auto keys = sql::as_role(members.owner(), [&] {
    return sql::query<std::string>(
        fmt::format("SELECT key FROM {} WHERE entity_id = $1 ORDER BY length(key), key{}",
                    members.sql_name(), limit_clause(args.optional_count(2))),
        {args.int8(1)});
  });
  const auto records = by_key.rows(keys);
  Rows rows(args);
  for (size_t i = 0; i < keys.size(); ++i) {
    if (records[i]) rows.add({keys[i], parsed(records[i]->record, JSONBOID)});
  }
  return Rows::done();
}

}  // namespace rinse::pg::review
