#include "core/flow/corrections.h"

#include <fmt/core.h>

#include "core/base/host.h"

namespace rinse::flow {
namespace {

Records records_by(const StepState& step, const std::vector<Edge>& edges, std::string_view schema,
                   FindMaker maker, FunctionRef<Records(const Edge&)> of_source) {
  check_interrupts();
  Records all;
  for (const Edge& edge : edges) {
    // The clusters of a source are the user's own numbers, and no keys.
    if (!edge.is_by_row() || (edge.via == "cluster" && !edge.is_step)) continue;
    const StepState* input = edge.is_step ? maker(edge.input) : nullptr;
    if (edge.is_step && input == nullptr) continue;
    Records part = edge.is_step
                       ? records_by(*input, input->edges_into(edge.input), schema, maker, of_source)
                       : of_source(edge);
    if (part.select.empty()) continue;
    if (edge.via == "row_id" || edge.via == "cluster") return part;
    append(all.select,
           fmt::format("SELECT i.row_id, r.record FROM ({}) AS r JOIN {} AS i "
                       "ON (i.origin, i.{}) = ({}, r.key::text)",
                       part.select, quote_name(schema, ids_of(step.name)), quote_name(edge.via),
                       edge.origin),
           " UNION ALL ");
    append(all.numbering, part.numbering);
    append(all.contents, part.contents);
  }
  if (all.select.empty()) return all;
  all.select = fmt::format("SELECT row_id AS key, sum(record) AS record FROM ({}) AS r GROUP BY 1",
                           all.select);
  return all;
}

}  // namespace

Records records_of(const StepState& step, std::string_view schema, FindMaker maker,
                   FunctionRef<Records(const Edge&)> of_source) {
  return records_by(step, step.edges, schema, maker, of_source);
}

CorrectedColumn CorrectedColumn::of_source(const std::string& identity, std::string_view table,
                                           std::string_view key, const std::string& name,
                                           Records records) {
  return {"", identity, name,
          fmt::format("SELECT {0} AS key, {0} AS target, rinse.stable_text(t.{1}) AS value "
                      "FROM {2} AS t",
                      key, quote_name(name), table),
          std::move(records)};
}

CorrectedColumn CorrectedColumn::of_step(const StepState& step, std::string_view schema,
                                         const std::string& name, Records records,
                                         const std::string& rows) {
  std::string value = fmt::format("rinse.stable_text(t.{})", quote_name(name));
  // A cluster's number changes whenever an earlier row joins it, which undoes no correction. But
  // the new value is another row's key, so under another numbering all rows must be as they were.
  if (step.kind == Kind::clustering && name == "cluster") {
    value = "NULL::text";
    if (!records.select.empty()) {
      records.select = fmt::format("SELECT key, hashtextextended({}, 0) AS record FROM ({}) AS r",
                                   quote_text(records.contents), records.select);
    }
  }
  const std::string clusters = step.merged_step();
  return {step.name, step.identity, name,
          fmt::format("SELECT {} AS key, t.row_id AS target, {} AS value FROM {} AS t{}",
                      clusters.empty() ? "t.row_id" : "coalesce(m.row_id, t.row_id)", value,
                      rows.empty() ? quote_name(schema, step.name) : rows,
                      clusters.empty() ? ""
                                       : fmt::format(" LEFT JOIN {} AS m ON m.cluster = t.row_id",
                                                     quote_name(schema, clusters))),
          std::move(records)};
}

std::string CorrectedColumn::condition() const {
  return fmt::format("(step, identity, column_name) = ({}, {}, {})", quote_text(step),
                     quote_text(identity), quote_text(name));
}

std::string CorrectedColumn::cells_with_records() const {
  if (records.select.empty())
    return fmt::format("SELECT *, NULL::numeric AS record FROM ({}) AS v", cells);
  return fmt::format("SELECT v.*, r.record::numeric FROM ({}) AS v LEFT JOIN ({}) AS r USING (key)",
                     cells, records.select);
}

// A correction without a numbering has not seen its row yet, and takes the one with its key. Of two
// that meet in one row, the later holds.
std::string CorrectedColumn::applicable(std::string_view corrections) const {
  return fmt::format(R"(
    WITH c AS (SELECT ctid AS place, * FROM {0} WHERE {1}),
    cell AS NOT MATERIALIZED ({2}),
    stayed AS (
      SELECT place, cell.* FROM c JOIN cell ON cell.key::text = c.key
      WHERE c.numbering IS NULL OR (cell.value IS NOT DISTINCT FROM c.old_value COLLATE "C"
                                    AND (c.numbering = {3} OR c.record = cell.record) IS NOT FALSE)),
    moved AS (
      SELECT place, min(cell.key), min(cell.target), c.old_value, c.record
      FROM c JOIN cell ON cell.record = c.record
      WHERE c.numbering <> {3} AND cell.value IS NOT DISTINCT FROM c.old_value COLLATE "C"
        AND place NOT IN (SELECT place FROM stayed)
      GROUP BY 1, 4, 5 HAVING count(*) = 1)
    SELECT DISTINCT ON (f.target) place, c.column_name, c.value AS new_value, f.key::text, f.target,
           f.value COLLATE "C", f.record, {3}::text
    FROM (SELECT place, key, target, value COLLATE "C", record FROM stayed UNION ALL TABLE moved) AS f
      JOIN c USING (place)
    ORDER BY f.target, c.corrected_at DESC)",
                     corrections, condition(), cells_with_records(), quote_text(records.numbering));
}

// A step's table shows the value of the former correction, which has the value that it replaced.
std::string CorrectedColumn::insertion(std::string_view corrections, std::string_view target,
                                       std::string_view value) const {
  return fmt::format(R"(
    WITH cell AS (SELECT * FROM ({2}) AS v WHERE target = {3}),
    former AS (
      DELETE FROM {0} WHERE {1} AND applies AND key IN (SELECT key::text FROM cell) RETURNING *)
    INSERT INTO {0}
    SELECT {4}, {5}, cell.key, {6}, rinse.stable_text({7}), pg_get_userbyid($2), clock_timestamp(),
           CASE WHEN former.applies THEN former.old_value ELSE cell.value COLLATE "C" END, {8},
           CASE WHEN former.applies IS NULL OR former.numbering IS NOT NULL THEN {9} END
    FROM cell LEFT JOIN former ON former.step <> '' ORDER BY cell.key LIMIT 1)",
                     corrections, condition(), cells, quote_text(target), quote_text(step),
                     quote_text(identity), quote_text(name), value,
                     records.select.empty()
                         ? "NULL"
                         : fmt::format("(SELECT min(record) FROM ({}) AS r WHERE r.key = cell.key)",
                                       records.select),
                     quote_text(records.numbering));
}

std::string list_applicable(const std::vector<CorrectedColumn>& columns,
                            std::string_view corrections) {
  std::string statements = R"(
    CREATE UNLOGGED TABLE rinse_applicable (place tid, column_name text, new_value text, key text,
                                            target text, value text, record numeric, numbering text);)";
  for (const CorrectedColumn& column : columns) {
    statements += fmt::format("INSERT INTO rinse_applicable {};", column.applicable(corrections));
  }
  return statements + "ANALYZE rinse_applicable";
}

std::string mark_ceased(std::string_view corrections, std::string_view scope) {
  return fmt::format(
      R"(UPDATE {} AS c SET applies = false
         WHERE {} AND applies AND NOT EXISTS (SELECT FROM rinse_applicable WHERE place = c.ctid))",
      corrections, scope);
}

std::string mark_applicable(std::string_view corrections) {
  return fmt::format(
      R"(UPDATE {} AS c
         SET (key, old_value, record, numbering, applies) = (a.key, a.value, a.record, a.numbering, true)
         FROM rinse_applicable AS a
         WHERE a.place = c.ctid AND (c.key, c.record, c.numbering, c.applies)
                                    IS DISTINCT FROM (a.key, a.record, a.numbering, true))",
      corrections);
}

}  // namespace rinse::flow
