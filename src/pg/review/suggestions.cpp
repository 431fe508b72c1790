#include "pg/review/suggestions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pg/repair/examined.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/statement.h"
#include "pg/sql/table.h"
#include "pg/store/reference.h"

namespace rinse::pg::review {
namespace {

Source ensure_groups(const Source& source) {
  return store::indexed_side_table(
      source, "suggestion_groups",
      R"(group_id bigint GENERATED ALWAYS AS IDENTITY, audience text NOT NULL, digest uuid NOT NULL,
         source_column rinse.reference NOT NULL, given_columns rinse.reference[] NOT NULL,
         against text, other_table rinse.reference, kind text NOT NULL, basis text NOT NULL,
         has_suggestion boolean NOT NULL, is_uniform boolean NOT NULL, key text NOT NULL, value text,
         suggestion text, confidence float8 NOT NULL, reason text NOT NULL, cells bigint NOT NULL,
         open bigint NOT NULL, accepted bigint NOT NULL, rejected bigint NOT NULL,
         applied bigint NOT NULL)",
      {"(group_id)"});
}

// `own_value` has a person's own, if any, as its one element, since that may be NULL.
Source ensure_cells(const Source& source) {
  return store::indexed_side_table(
      source, "suggestions",
      R"(suggestion_id text COLLATE "C" NOT NULL, audience text NOT NULL, group_id bigint NOT NULL,
         key text COLLATE "C" NOT NULL, value text, suggestion text, confidence float8 NOT NULL,
         reason text NOT NULL, given_values text[] NOT NULL, has_twins boolean NOT NULL,
         status text NOT NULL, former_status text, decided_by name, decided_at timestamptz,
         decided_in bigint, applied_in bigint, own_value text[])",
      {"(suggestion_id)", "(group_id, suggestion_id)",
       "(decided_in) WHERE decided_in IS NOT NULL"});
}

// The columns of rinse_batch, as the statement below names them.
void read_suspects(const Findings& findings, RowBuffer& suspects) {
  const Source& source = findings.source();
  std::vector<Value> references;
  for (const SourceColumn& column : source.columns())
    references.push_back(store::reference(source.oid(), column.number));
  // A fault of a generated column is mended in those that it is made from.
  const auto generated = sql::query<std::string>(
      R"(SELECT attname FROM pg_attribute
         WHERE attrelid = $1 AND (attgenerated <> '' OR attidentity = 'a'))",
      {oid(source.oid())});
  const Examined table(source, {.key = findings.key_name()});
  ScratchContext scratch;
  table.for_each_suspect([&](const repair::SuspectCell& suspect) {
    if (std::ranges::count(generated, source.columns()[suspect.column].name) > 0) return;
    const repair::Finding& finding = suspect.finding;
    std::vector<Value> given;
    for (const size_t column : finding.given) given.push_back(references[column]);
    suspects.add(std::array<Value, 14>{
        suspect.key, references[suspect.column], source.columns()[suspect.column].name,
        suspect.value, finding.suggestion.value_or(Cell()), finding.suggestion.has_value(),
        std::floor(100 * finding.confidence) / 100, finding.reason, name_of(finding.fault),
        name_of(finding.basis), finding.against, array(given, references[0].type),
        sql::text_array(repair::unpacked(suspect.given_values)),
        finding.is_final && finding.action == repair::Action::replace});
    scratch.reset();
  });
}

// Changes of form are one decision for a person, whatever the values. Others are one for each
// value.
constexpr std::string_view keep_suspects = R"(
  WITH cell AS (
    SELECT *, md5(ROW(name, kind, basis, has_suggestion, against, given_columns::int8[],
                      CASE WHEN basis <> 'form' THEN ROW(value, suggestion)::text END)::text)::uuid AS digest,
           count(*) OVER (PARTITION BY name, value, given_columns::int8[], given_values) > 1 AS has_twins
    FROM rinse_batch b (key, source_column, name, value, suggestion, has_suggestion, confidence, reason,
                        kind, basis, against, given_columns, given_values, is_accepted)),
  totals AS (
    SELECT digest, count(*) AS cells, count(*) FILTER (WHERE is_accepted) AS accepted,
           min(confidence) AS confidence, count(DISTINCT ROW(value, suggestion)::text) = 1 AS is_uniform
    FROM cell GROUP BY digest),
  made AS (
    INSERT INTO {groups} (audience, digest, source_column, given_columns, against, other_table, kind,
                          basis, has_suggestion, is_uniform, key, value, suggestion, confidence, reason,
                          cells, open, accepted, rejected, applied)
    SELECT $1, digest, source_column, given_columns, against,
           CASE WHEN kind IN ('orphan', 'reference') OR strpos(against, '.') > 0 THEN (
             SELECT t.oid::regclass::text::rinse.reference FROM pg_class t, pg_class own
             WHERE own.oid = $2 AND t.relkind IN ('r', 'p') AND starts_with(against || '.', t.relname || '.')
               AND (t.relnamespace = own.relnamespace
                    OR t.oid IN (SELECT confrelid FROM pg_constraint WHERE conrelid = $2))
             ORDER BY t.relnamespace = own.relnamespace LIMIT 1) END,
           kind, basis, has_suggestion, is_uniform, key, value, suggestion, totals.confidence, reason,
           cells, cells - accepted, accepted, 0, 0
    FROM (SELECT DISTINCT ON (digest) * FROM cell ORDER BY digest, length(key), key COLLATE "C") example
      JOIN totals USING (digest)
    ORDER BY cells DESC, totals.confidence DESC, name COLLATE "C", length(key), key COLLATE "C"
    RETURNING group_id, digest)
  INSERT INTO {cells}
  SELECT 's' || left(md5(ROW(key, name, value, suggestion, has_suggestion)::text), 16), $1, group_id, key,
         value, suggestion, confidence, reason, given_values, has_twins,
         CASE WHEN is_accepted THEN 'accepted' ELSE 'open' END
  FROM cell JOIN made USING (digest))";

}  // namespace

bool Suggestion::is_stale(const Reviewer& reviewer) const {
  if (!row || row->cell(reviewer, column) != value) return true;
  if (is_own || given_columns.empty()) return false;
  const ScratchContext scratch;
  const auto given = texts_of(parsed(given_values, TEXTARRAYOID).datum);
  for (size_t i = 0; i < given_columns.size(); ++i) {
    const std::optional<std::string>& text = row->cell(reviewer, given_columns[i]);
    if (!same_cell(text ? Cell(*text) : Cell(), given[i])) return true;
  }
  return false;
}

Suggestions::Suggestions(const Findings& findings)
    : findings_(findings),
      cells_(findings.side_table("suggestions").sql_name()),
      groups_(findings.side_table("suggestion_groups").sql_name()) {}

uint64_t Suggestions::find(const Findings& findings) {
  const Source& source = findings.source();
  const Value reference = store::reference(source.oid());
  RowBuffer suspects(
      std::array<Oid, 14>{TEXTOID, reference.type, TEXTOID, TEXTOID, TEXTOID, BOOLOID, FLOAT8OID,
                          TEXTOID, TEXTOID, TEXTOID, TEXTOID,
                          array({{reference}}, reference.type).type, TEXTARRAYOID, BOOLOID},
      RowBuffer::Storage::spills);
  const auto read = [&] { read_suspects(findings, suspects); };
  findings.audience().empty() ? findings.reviewer().as_owner(read) : read();

  const std::string groups = ensure_groups(source).sql_name();
  const std::string cells = ensure_cells(source).sql_name();
  for (const std::string& table : {groups, cells})
    findings.execute(fmt::format("DELETE FROM {} WHERE {}", table, findings.is_ours()));
  const sql::BulkJoins planning;
  const uint64_t count = findings.execute(
      fmt::format(keep_suspects, fmt::arg("groups", groups), fmt::arg("cells", cells)),
      {findings.audience(), oid(source.oid())}, &suspects);
  suspects.clear();
  findings.execute(fmt::format("ANALYZE {}, {}", groups, cells));
  return count;
}

std::string Suggestions::is_shown() const {
  const Reviewer& reviewer = findings_.reviewer();
  const Source& source = findings_.source();
  const std::string readable = joined(reviewer.columns(), ",", [&](const SourceColumn& column) {
    return std::to_string((int64_t{source.oid()} << store::column_bits) + column.number);
  });
  std::string shown =
      fmt::format("g.{} AND (g.given_columns::int8[] || g.source_column::int8) <@ '{{{}}}'",
                  findings_.is_ours(), readable);
  if (reviewer.is_owner()) return shown;
  for (const SourceColumn& column : source.columns()) {
    if (!reviewer.may_read(column.name))
      shown += " AND g.against IS DISTINCT FROM " + quote_text(column.name);
  }
  return shown +
         fmt::format(
             R"( AND CASE WHEN g.other_table IS NULL THEN g.kind NOT IN ('orphan', 'reference') ELSE (
                       SELECT has_table_privilege({0}::oid, oid, 'SELECT') AND NOT relrowsecurity
                              AND has_schema_privilege({0}::oid, relnamespace, 'USAGE')
                       FROM pg_class WHERE oid = rinse.relation_of(g.other_table)) END)",
             reviewer.role());
}

std::string Suggestions::reason(std::string_view alias) const {
  if (findings_.reviewer().sees_all_columns()) return fmt::format("{}.reason", alias);
  return "'a fault of the kind ' || g.kind";
}

void Suggestions::for_each_batch(std::string_view condition, const sql::Parameters& parameters,
                                 std::string after, uint64_t size,
                                 FunctionRef<bool(std::vector<Suggestion>&)> visit) const {
  using Text = std::string;
  using Nullable = std::optional<Text>;
  const std::string select = fmt::format(
      R"(SELECT c.suggestion_id, c.group_id, c.key, rinse.column_of(g.source_column), c.value,
                CASE WHEN c.own_value IS NULL THEN c.suggestion ELSE c.own_value[1] END,
                g.has_suggestion OR c.own_value IS NOT NULL, c.confidence, {}, g.kind, g.basis, g.against,
                ARRAY(SELECT rinse.column_of(r) FROM unnest(g.given_columns) r), c.given_values,
                c.has_twins, c.own_value IS NOT NULL, c.status, c.decided_by, c.decided_at
         FROM {} c, LATERAL (SELECT * FROM {} g WHERE g.group_id = c.group_id AND {} OFFSET 0) g
         WHERE c.{} AND c.suggestion_id > $1 AND {} ORDER BY c.suggestion_id LIMIT {})",
      reason("c"), cells_, groups_, is_shown(), findings_.is_ours(), condition, size);
  for (bool has_more = true; has_more;) {
    sql::Parameters all = {after};
    all.insert(all.end(), parameters.begin(), parameters.end());
    std::vector<Suggestion> batch;
    std::vector<std::string> keys;
    for (auto& fields : findings_.query<Text, int64_t, Text, Text, Nullable, Nullable, bool, double,
                                        Text, Text, Text, Nullable, std::vector<Text>, Text, bool,
                                        bool, Text, Nullable, Nullable>(select, all)) {
      batch.push_back(
          std::apply([](auto&... field) { return Suggestion{std::move(field)...}; }, fields));
      keys.push_back(batch.back().key);
    }
    if (batch.empty()) return;
    std::vector<std::optional<Findings::Row>> rows = findings_.rows(keys);
    for (size_t i = 0; i < batch.size(); ++i) batch[i].row = std::move(rows[i]);
    has_more = batch.size() == size;
    after = batch.back().id;
    // A row that is not there may be hidden.
    if (!findings_.reviewer().sees_all_rows())
      std::erase_if(batch, [](const Suggestion& one) { return !one.row; });
    if (!visit(batch)) return;
  }
}

uint64_t Suggestions::update(std::string_view assignments, std::string_view condition,
                             const sql::Parameters& parameters) const {
  const std::string counts = joined(Choices<CellStatus>::names, ", ", [](std::string_view status) {
    return fmt::format(
        "count(*) FILTER (WHERE status = '{0}') - count(*) FILTER (WHERE former_status = '{0}') AS "
        "{0}",
        status);
  });
  return findings_
      .query<uint64_t>(
          fmt::format(R"(WITH changed AS (
                           UPDATE {0} c SET former_status = c.status, {2} WHERE c.{3} AND {4}
                           RETURNING c.group_id, c.former_status, c.status),
                         counted AS (
                           UPDATE {1} g SET open = g.open + d.open, accepted = g.accepted + d.accepted,
                                            rejected = g.rejected + d.rejected, applied = g.applied + d.applied
                           FROM (SELECT group_id, {5} FROM changed GROUP BY 1) d
                           WHERE g.group_id = d.group_id
                             AND g.group_id = ANY (ARRAY(SELECT DISTINCT group_id FROM changed)))
                         SELECT count(*) FROM changed)",
                      cells_, groups_, assignments, findings_.is_ours(), condition, counts),
          parameters)
      .at(0);
}

}  // namespace rinse::pg::review
