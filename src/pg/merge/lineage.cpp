// Reading what a merge has left in <target>_members, with the caller's rights.
#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/pins.h"
#include "pg/merge/target.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"

namespace rinse::pg {
namespace {

// SQL for the merged cells of the golden record g, as c (place, name, value).
std::string cells_of(const Source& golden) {
  const std::vector<std::string> names = merged_columns(golden);
  std::vector<SourceColumn> columns = golden.columns();
  std::erase_if(columns, [&](const SourceColumn& column) {
    return std::find(names.begin(), names.end(), column.name) == names.end();
  });
  return fmt::format(
      R"(ROWS FROM (pg_catalog.unnest(ARRAY[{}]::pg_catalog.text[]),
                    pg_catalog.unnest(ARRAY[{}]::pg_catalog.text[]))
         WITH ORDINALITY c (name, value, place))",
      list_of(columns.size(), [&](size_t i) { return quote_text(columns[i].name); }),
      list_of(columns.size(), [&](size_t i) { return sql::as_text("g", columns[i]); }));
}

bool may_read_members(const Source& golden) {
  const MergedSource merged = merged_source_of(golden);
  const auto delegate = store::Reviewer::delegate(merged.source);
  return delegate && delegate->sees_all_rows() &&
         std::ranges::all_of(merged.key, [&](const SourceColumn& column) {
           return delegate->may_read(column.name);
         });
}

}  // namespace

RINSE_FUNCTION(lineage) {
  const Source golden(args.oid(0));
  const int64_t id = args.int8(1);
  const std::string cells = cells_of(golden);
  const PinnedCells pinned(golden, id);
  std::optional<store::Reviewer> delegate;
  if (is_delegate_for_target(golden)) delegate = reviewer_of_target(golden);
  const bool shows_keys = !delegate || may_read_members(golden);
  Rows rows(args);
  bool found = false;
  const auto list = [&] {
    scan(fmt::format(
             R"(SELECT c.name, c.value, m.key, coalesce(m.won ->> c.name, 'only row')
              FROM {0} g, {1}, {2} m
              WHERE g.entity_id = {3} AND m.entity_id = {3}
                AND (m.won ? c.name OR (SELECT pg_catalog.count(*) FROM {2} WHERE entity_id = {3}) = 1)
              ORDER BY c.place)",
             golden.sql_name(), cells, members_of(golden).sql_name(), id),
         [&](const Batch& batch) {
           found = true;
           for (size_t i = 0; i < batch.rows(); ++i) {
             const auto field = [&](size_t column) { return batch.column(column)[i]; };
             if (delegate && !delegate->may_read(field(0))) continue;
             const bool is_pinned = pinned.has(id, field(0));
             rows.add({field(0), field(1), is_pinned || !shows_keys ? Cell() : field(2),
                       is_pinned ? Cell("pinned") : field(3)});
           }
         });
  };
  delegate ? delegate->as_owner(list) : list();
  if (!found) refuse_entity(golden, id);
  return Rows::done();
}

RINSE_FUNCTION(contradictions) {
  const Source golden(args.oid(0));
  const std::string cells = cells_of(golden);
  const PinnedCells pinned(golden);
  Rows rows(args);
  scan(fmt::format(R"(SELECT m.entity_id, c.name, c.value, m.lost ->> c.name, m.key
                      FROM {} m JOIN {} g USING (entity_id), {}
                      WHERE m.lost IS NOT NULL AND m.lost ? c.name
                      ORDER BY m.entity_id, c.place, pg_catalog.length(m.key), m.key)",
                   members_of(golden).sql_name(), golden.sql_name(), cells),
       [&](const Batch& batch) {
         for (size_t i = 0; i < batch.rows(); ++i) {
           const auto field = [&](size_t column) { return batch.column(column)[i]; };
           const merge::EntityId id = std::stoll(std::string(field(0)));
           if (!pinned.has(id, field(1))) rows.add({id, field(1), field(2), field(3), field(4)});
         }
       });
  return Rows::done();
}

}  // namespace rinse::pg
