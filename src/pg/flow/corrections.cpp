#include "pg/flow/corrections.h"

#include <fmt/core.h>

#include "pg/flow/lineage.h"
#include "pg/flow/views.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/statement.h"
#include "pg/store/reviewer.h"
#include "pg/write/children.h"

namespace rinse::pg::flows {
namespace {

using flow::CorrectedColumn;
using flow::Records;

// A correction is for the row that the last run showed.
Records records_as_read(const Edge& edge) {
  Records records = records_in(edge);
  if (edge.numbering.empty() || records.select.empty() || records.numbering == edge.numbering ||
      !source_named(edge.input).is_local() ||
      contents_of(plain_rows(edge.input, edge.key)).hash == edge.contents) {
    return records;
  }
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("{} has been filled anew since the flow read it", edge.input),
              "Run the flow again first.");
}

Records records_of(const Workspace& workspace, const StepState& step) {
  const auto maker = [&](const std::string& table) { return workspace.outcome_of(table); };
  return flow::records_of(step, workspace.flow.name, maker, &records_in);
}

CorrectedColumn column_of_source(const Source& source, const Names& key, const std::string& name,
                                 const Records& records) {
  return CorrectedColumn::of_source(source_identity(source, key), source.sql_name(),
                                    key_of(source, key), name, records);
}

// `scope` is a condition on rinse_corrections.
Names corrected_columns(const Flow& flow, std::string_view scope) {
  return query<std::string>(fmt::format("SELECT DISTINCT column_name FROM {} WHERE {} ORDER BY 1",
                                        flow.table("rinse_corrections"), scope));
}

void tell_of_ceased(uint64_t ceased, const std::string& corrections, std::string_view whose) {
  if (ceased == 0) return;
  notice(fmt::format("{} of the corrections to {} stopped applying, since the record or the value "
                     "that was corrected is gone",
                     ceased, whose),
         fmt::format("See them with: SELECT * FROM {} WHERE NOT applies", corrections));
}

// Marks the corrections in `scope` by whether they are in rinse_applicable.
void note_applicable(const std::string& corrections, std::string_view scope,
                     std::string_view whose) {
  tell_of_ceased(execute(flow::mark_ceased(corrections, scope)), corrections, whose);
  execute(flow::mark_applicable(corrections));
}

class Correction {
 public:
  Correction(const Graph& graph, std::string_view column, std::optional<std::string_view> value)
      : graph_(graph), column_(column), value_(value ? Value(*value) : null_of(TEXTOID)) {}

  void apply(const std::string& table, const std::string& key) const {
    const StepState& step = *flow::maker_of(graph_.steps, table);
    const std::string name = graph_.table_of(table);
    const Names found = query<std::string>(
        fmt::format("SELECT row_id FROM {} WHERE row_id = $1::bigint", name), {key});
    if (found.empty()) refuse_key(table, key, "Give a row_id.");
    const std::string& row_id = found[0];
    if (table != step.name) return apply_to_input(step, row_id);

    const Source target = source_named(name);
    const std::string cast = checked_cast(target, {"row_id"});
    if (step.kind == Kind::publish) {
      apply(step.edges[0].input, row_id);
    } else {
      const auto maker = [&](const std::string& made) {
        return flow::maker_of(graph_.steps, made);
      };
      const Records records = flow::records_of(step, graph_.flow.name, maker, &records_as_read);
      keep(CorrectedColumn::of_step(step, graph_.schema, column_, records), row_id, cast);
    }
    write(is_view(target) ? stored_table_of(FlowState(graph_.schema), step) : target, row_id, cast);
  }

 private:
  void write(const Source& table, const std::string& row_id, const std::string& cast) const {
    const std::string column = quote_name(column_);
    const std::string row = fmt::format("{} t WHERE row_id = {}", table.sql_name(), row_id);
    OrphanCheck check;
    check.will_update(table, {row, {value_}}, {{table.column(column_)}},
                      [&](size_t) { return cast; });
    check.run([&] {
      execute(fmt::format("UPDATE {} SET {} = {} WHERE row_id = {}", table.sql_name(), column, cast,
                          row_id),
              {value_});
    });
    if (execute(
            fmt::format("SELECT FROM {} AND record_image_eq(ROW({}), ROW({}))", row, column, cast),
            {value_}) == 0) {
      throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                  fmt::format("a guard or trigger of {} held back or altered the value",
                              in_quotes(table.name())),
                  "Give another value, disable the trigger, or give the rule on_fail => 'flag'.");
    }
  }

  [[noreturn]] static void refuse_key(std::string_view table, std::string_view key,
                                      const char* hint) {
    throw Error(ERRCODE_NO_DATA_FOUND,
                fmt::format("{} has no row with the key {}", in_quotes(table), in_quotes(key)),
                hint);
  }

  // An exception has no columns of its own to mend: it is the step's input that is wrong.
  void apply_to_input(const StepState& step, const std::string& row_id) const {
    if (step.kind != Kind::mapping && (step.kind != Kind::clustering || step.clusters_pairs())) {
      throw Error(ERRCODE_WRONG_OBJECT_TYPE,
                  fmt::format("an exception of a {} stands for several rows", name_of(step.kind)),
                  "Find them with rinse.trace, and correct the one that is wrong.");
    }
    for (const Edge& edge : step.edges) {
      if (!edge.is_by_row()) continue;
      for (const std::string& key :
           query<std::string>(graph_.links(step, edge, {}, fmt::format("ARRAY[{}]", row_id)))) {
        if (edge.is_step) {
          apply(edge.input, key);
          continue;
        }
        const Source source = source_named(edge.input);
        const std::string cast = checked_cast(source, edge.key);
        if (!keep(column_of_source(source, edge.key, column_, records_as_read(edge)), key, cast))
          refuse_key(edge.input, key, "It has gone since the last run. Run the flow again.");
      }
    }
  }

  // SQL that gives the value in $1 the column's type.
  std::string checked_cast(const Source& table, const Names& key) const {
    const SourceColumn& column = table.column(column_);
    if (contains(key, column_)) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                  fmt::format("the key {} cannot be corrected", in_quotes(column_)),
                  "It is how the flow knows the row from one run to the next.");
    }
    std::string cast;
    sql::with_catalog_path([&] { cast = "$1::" + type_of(column); });
    execute("SELECT " + cast, {value_});
    return cast;
  }

  bool keep(const CorrectedColumn& column, std::string_view key, std::string_view cast) const {
    return execute(column.insertion(ensure_corrections(graph_.flow), key, cast),
                   {value_, oid(author_)}) > 0;
  }

  const Graph& graph_;
  std::string column_;
  Value value_;
  Oid author_ = store::acting_role();
};

}  // namespace

// A table or a sequence gets a new file when it is emptied or restarted. Nothing tells that of a
// view, so its numbering is new each time.
Records records_in(const Edge& edge) {
  if (edge.key.size() != 1 || find_relation(edge.input) == InvalidOid) return {};
  const Source source = source_named(edge.input);
  const auto [has_sequence, numbering] = sql::query_one<bool, std::string>(
      R"(SELECT sequence IS NOT NULL,
                coalesce(nullif(concat_ws(' ', pg_relation_filenode($1), pg_relation_filenode(sequence)), ''),
                         clock_timestamp()::text)
         FROM pg_get_serial_sequence($1::text, $2) AS sequence)",
      {regclass(source.oid()), edge.key[0]});
  if (!has_sequence && edge.key[0] != "row_id") return {};
  std::vector<SourceColumn> others = source.columns();
  std::erase_if(others, [&](const SourceColumn& column) { return column.name == edge.key[0]; });
  return {fmt::format("SELECT {} AS key, rinse.row_digest(ROW({})) AS record FROM {} AS t",
                      key_of(source, edge.key), column_list(others, "t"), edge.input),
          numbering, edge.contents};
}

std::string ensure_corrections(const Flow& flow) {
  const std::string table = FlowState(flow.name).side_table("rinse_corrections", R"(
    step text NOT NULL, identity text NOT NULL, key text NOT NULL, column_name text NOT NULL,
    value text, corrected_by name NOT NULL, corrected_at timestamptz NOT NULL DEFAULT now())");
  if (source_named(table).find_column("applies") != nullptr) return table;
  // One that has ceased to apply may have the key of another.
  sql::with_settings({{"client_min_messages", "warning"}}, [&] {
    execute(
        fmt::format(R"(ALTER TABLE {} ADD old_value text, ADD record numeric, ADD numbering text,
                             ADD applies boolean NOT NULL DEFAULT true, REPLICA IDENTITY FULL,
                             DROP CONSTRAINT IF EXISTS rinse_corrections_pkey)",
                    table));
  });
  return table;
}

void overlay_corrections(const Workspace& workspace, const Bound& source, flow::Overlay& overlay) {
  const Flow& flow = workspace.flow;
  const Source table(source.oid);
  const std::string scope = "step = '' AND identity = " + quote_text(source.identity);
  const Names names = corrected_columns(flow, scope);
  if (names.empty()) return;
  const std::string corrections = ensure_corrections(flow);
  const Names& key = source.relation.key;
  const Records records = records_in({source.name, false, "key", key});
  std::vector<CorrectedColumn> columns;
  for (const std::string& name : names) {
    if (table.find_column(name) == nullptr) continue;
    columns.push_back(column_of_source(table, key, name, records));
    overlay.add(name,
                fmt::format("SELECT key, value FROM {} WHERE {} AND column_name = {} AND applies",
                            corrections, scope, quote_text(name)),
                key_of(table, key));
  }
  if (workspace.dry) return;
  execute(flow::list_applicable(columns, corrections));
  note_applicable(corrections, scope, source.name);
  execute("DROP TABLE rinse_applicable");
}

void apply_corrections(const Workspace& workspace, const StepState& step, const Patch* patch,
                       const std::string& members) {
  const Flow& flow = workspace.flow;
  std::string scope = "step = " + quote_text(step.name);
  if (patch != nullptr) {
    scope += fmt::format(" AND key IN (SELECT row_id::text FROM (TABLE {}{}{}) AS k)", patch->keys,
                         members.empty() ? "" : " UNION ALL ", members);
  }
  const Names names = corrected_columns(flow, scope);
  if (names.empty()) return;
  const Source table =
      source_named(patch != nullptr ? patch->rows : workspace.work.table(step.name));
  const Records records = records_of(workspace, step);
  std::vector<CorrectedColumn> columns;
  for (const std::string& name : names) {
    if (table.find_column(name) == nullptr) continue;
    columns.push_back(
        CorrectedColumn::of_step(step, table.schema(), name, records, table.sql_name()));
  }
  const std::string corrections = ensure_corrections(flow);
  execute(flow::list_applicable(columns, corrections));
  for (const CorrectedColumn& column : columns) {
    execute(
        fmt::format(R"(UPDATE {} AS t SET {} = a.new_value::{} FROM rinse_applicable AS a
                             WHERE a.column_name = $1 AND t.row_id = a.target::bigint)",
                    table.sql_name(), quote_name(column.name), type_of(table.column(column.name))),
        {column.name});
  }
  if (!workspace.sample) note_applicable(corrections, scope, "step " + in_quotes(step.name));
  execute("DROP TABLE rinse_applicable");
}

void retire_corrections(const Workspace& workspace) {
  if (workspace.sample || corrected_columns(workspace.flow, "true").empty()) return;
  Names steps;
  Names sources;
  for (const Outcome& step : workspace.outcomes) {
    // Its source may be back tomorrow.
    if (step.status == "failed") return;
    steps.push_back(step.name);
    for (const Edge& edge : step.edges) {
      if (edge.is_step || !edge.is_by_row()) continue;
      sources.push_back(source_identity(source_named(edge.input), edge.key));
    }
  }
  const std::string corrections = ensure_corrections(workspace.flow);
  tell_of_ceased(
      execute(fmt::format(R"(UPDATE {} SET applies = false WHERE applies AND step <> ALL ($1)
                                          AND (step <> '' OR identity <> ALL ($2)))",
                          corrections),
              {steps, sources}),
      corrections, "former steps and sources");
}

std::string corrections_fingerprint(const Workspace& workspace, const StepState& step) {
  const auto stored = query<std::optional<std::string>>(
      fmt::format(
          R"(SELECT sum(rinse.row_hash(ROW(identity, key, column_name, value, corrected_at)))
                     FROM {} WHERE step = $1)",
          workspace.flow.table("rinse_corrections")),
      {step.name})[0];
  if (!stored) return {};
  const Records records = records_of(workspace, step);
  // Where rows may be numbered anew, a correction keeps track of its record among all of them.
  const bool may_move =
      !records.select.empty() ||
      execute(fmt::format("SELECT FROM {} WHERE step = $1 AND numbering IS DISTINCT FROM $2",
                          ensure_corrections(workspace.flow)),
              {step.name, records.numbering}) > 0;
  if (!may_move) return fmt::format("{} {}", *stored, records.numbering);
  return fmt::format("{} {} {} {}", *stored, records.numbering, records.contents,
                     joined(step.fingerprint.inputs, " ", std::identity()));
}

RINSE_FUNCTION(correct) {
  // Reading the graph again sees the run that the lock may have waited for.
  Flow::locked(require_step_table(args.oid(0)).graph.flow.name);
  const StepTable table = require_step_table(args.oid(0));
  const Correction correction(table.graph, args.text(2), args.optional_text(3));
  table.graph.flow.as_owner([&] { correction.apply(table.name, std::string(args.text(1))); });
  return Rows::done();
}

}  // namespace rinse::pg::flows
