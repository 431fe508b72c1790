#include "pg/flow/patch.h"

#include <fmt/core.h>

#include <algorithm>

namespace rinse::pg::flows {
namespace {

Patch compared(Workspace& workspace, const Source& published, const Source& staged) {
  Patch patch{workspace.lasting("changed"), workspace.lasting("patch")};
  patch.size = execute(fmt::format(
      R"(CREATE UNLOGGED TABLE {0} AS
         SELECT coalesce(s.row_id, t.row_id) AS row_id FROM {1} AS t FULL JOIN {2} AS s ON s.row_id = t.row_id
         WHERE record_image_ne(ROW({3}), ROW({4})))",
      patch.keys, published.sql_name(), staged.sql_name(), column_list(staged.columns(), "t"),
      column_list(staged.columns(), "s")));
  execute(fmt::format("ANALYZE {}; CREATE UNLOGGED TABLE {} AS SELECT * FROM {} AS r", patch.keys,
                      patch.rows, rows_among(staged.sql_name(), "row_id", patch.keys, false)));
  return patch;
}

}  // namespace

const Patch* patch_since(Workspace& workspace, const std::string& table, const std::string& hash,
                         bool may_compare) {
  const Outcome* step = workspace.outcome_of(table);
  if (step == nullptr || (step->staged && !may_compare && !workspace.patches.contains(table)))
    return nullptr;
  const Contents* held = workspace.published_contents(table);
  if (held == nullptr || held->hash != hash) return nullptr;
  if (workspace.patches.contains(table)) return &workspace.patches.at(table);
  const Source published = source_named(workspace.destination.table(table));
  const Source staged = source_named(workspace.work.table(table));
  if (!has_columns_of(workspace.destination, published, staged)) return nullptr;
  return &(workspace.patches[table] =
               step->staged ? compared(workspace, published, staged)
                            : Patch{"(SELECT 0::bigint AS row_id LIMIT 0)",
                                    fmt::format("(TABLE {} LIMIT 0)", staged.sql_name())});
}

void stage_patched_view(Workspace& workspace, const std::string& step, const Patch& patch) {
  const Source rows = source_named(patch.rows);
  execute(fmt::format(R"(
    CREATE UNIQUE INDEX ON {0} (row_id); CREATE INDEX ON {1} (row_id); ANALYZE {0}, {1} (row_id);
    CREATE VIEW {2} AS
      SELECT {4} FROM {3} AS t WHERE NOT EXISTS (SELECT FROM {0} AS k WHERE k.row_id = t.row_id)
      UNION ALL TABLE {1})",
                      patch.keys, patch.rows, workspace.work.table(step),
                      workspace.destination.table(step), column_list(rows.columns(), "t")));
  const std::vector<flow::Column> columns = columns_of(rows.columns());
  workspace.note_contents(
      step, patched(*workspace.published_contents(step),
                    contents_of(published_among(workspace, step, patch.keys), columns),
                    contents_of(patch.rows, columns)));
  workspace.patches[step] = patch;
}

bool has_columns_of(const FlowState& state, const Source& published, const Source& staged) {
  return std::ranges::equal(state.columns_made(published), staged.columns(),
                            [](const SourceColumn& a, const SourceColumn& b) {
                              return a.name == b.name && a.type == b.type && a.typmod == b.typmod;
                            });
}

std::string rows_among(const std::string& table, std::string_view column, const std::string& keys,
                       bool by_index) {
  if (by_index) {
    return fmt::format(R"((SELECT t.* FROM {2} AS k,
                             LATERAL (SELECT * FROM {0} AS t WHERE t.{1} = k.row_id OFFSET 0) AS t))",
                       table, column, keys);
  }
  return fmt::format("(SELECT * FROM {} AS t WHERE t.{} IN (SELECT k.row_id FROM {} AS k))", table,
                     column, keys);
}

std::string published_among(const Workspace& workspace, const std::string& table,
                            const std::string& keys) {
  const Source published = source_named(workspace.destination.table(table));
  return rows_among(published.sql_name(), "row_id", keys, is_view(published));
}

}  // namespace rinse::pg::flows
