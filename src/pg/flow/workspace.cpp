#include "pg/flow/workspace.h"

#include <fmt/core.h>

#include "pg/flow/corrections.h"

namespace rinse::pg::flows {
namespace {

void add_replacements(const flow::Input& input, const Bound& bound, flow::Overlay& overlay) {
  const Source holder(input.replacements_of.empty() ? bound.oid
                                                    : require_relation(input.replacements_of));
  const bool all = input.replaced_columns.empty();
  for (const SourceColumn& column :
       all ? holder.columns() : holder.columns(input.replaced_columns)) {
    const std::string changes =
        fmt::format("SELECT value, replacement FROM rinse.replacements({}, {})",
                    quote_text(holder.sql_name()), quote_text(column.name));
    if (all && execute(changes + " LIMIT 1") == 0) continue;
    if (!all) Source(bound.oid).column(column.name);
    overlay.add(column.name, changes, "t." + quote_name(column.name));
  }
}

}  // namespace

Oid require_relation(flow::Phrase name) {
  const Oid found = find_relation(flow::text_of(name));
  if (found != InvalidOid) return found;
  throw ProgramError(
      name[0].offset,
      fmt::format("{} is neither a table nor an earlier step", in_quotes(flow::text_of(name))),
      "Put the step that makes it first, or give the table's schema.", ERRCODE_UNDEFINED_TABLE);
}

std::string source_identity(const Source& source, const Names& key) {
  // A temporary table's schema has another name in each session.
  std::string identity = source.schema().starts_with("pg_temp") ? source.name() : source.sql_name();
  for (const std::string& column : key) identity += ' ' + quote_name(column);
  return identity;
}

std::string plain_rows(const std::string& table, const Names& key) {
  const Source source = source_named(table);
  return flow::Overlay(columns_of(source.columns())).rows(key_of(source, key), table);
}

Contents contents_of(const std::string& from) {
  const auto [rows, hash] = query<uint64_t, std::string>(fmt::format(
      "SELECT count(*), concat(sum(rinse.row_hash(rinse_row.*))) FROM {} AS rinse_row", from))[0];
  return {rows, hash};
}

bool Workspace::has_table(const std::string& name) const {
  const Outcome* step = outcome_of(name);
  return step != nullptr && contains(step->tables(), name);
}

Bound Workspace::bind(const flow::Input& input) const {
  Bound bound;
  bound.oid = require_relation(input.relation);
  const Edge edge = edge_to(bound.oid);
  bound.is_step = edge.is_step;
  bound.name = edge.input;
  bound.relation.columns = columns_of(Source(bound.oid).columns());
  find_key(input, bound);
  bound.relation.rows = rows_of(input, bound);
  return bound;
}

Edge Workspace::edge_to(Oid relation) const {
  const Source source(relation);
  const bool is_step = source.schema() == work.schema();
  return {is_step ? source.name() : source.sql_name(), is_step, "table"};
}

void Workspace::find_key(const flow::Input& input, Bound& bound) const {
  const size_t offset = input.relation[0].offset;
  Names& key = bound.relation.key;
  if (bound.is_step) {
    if (!input.key.empty()) {
      throw ProgramError(offset, "the key of a step is always row_id", "Leave KEY out.");
    }
    key = {"row_id"};
    const Outcome* step = outcome_of(bound.name);
    bound.identity = step != nullptr ? step->identity : bound.name;
    return;
  }
  const Source source(bound.oid);
  key = names_of(input.key.empty() ? source.primary_key() : source.columns(input.key));
  bound.key_is_claimed = key.empty() || !input.key.empty();
  if (key.empty() && bound.relation.find("row_id") != nullptr) key = {"row_id"};
  if (key.empty()) {
    throw ProgramError(
        offset, fmt::format("{} has no primary key", in_quotes(source.name())),
        fmt::format("Name its key with KEY (column), copy it first with CREATE QUERY, or run: "
                    "ALTER TABLE {} "
                    "ADD COLUMN row_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY;",
                    source.sql_name()),
        ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE);
  }
  bound.integer_key = key.size() == 1 && is_integer(source.column(key[0]));
  bound.identity = source_identity(source, key);
}

std::string Workspace::rows_of(const flow::Input& input, const Bound& bound) const {
  const std::string key = key_of(Source(bound.oid), bound.relation.key);
  flow::Overlay overlay(bound.relation.columns);
  if (input.with_replacements) add_replacements(input, bound, overlay);
  if (bound.is_step) return overlay.rows(key, quote_name(bound.name));
  overlay_corrections(*this, bound, overlay);
  return overlay.rows(key, bound.name, sample);
}

const Contents& Workspace::contents(const std::string& from) {
  if (dry || contents_.contains(from)) return contents_[from];
  advising(
      "This came from reading an input, so no row can be set aside. Look at its view, its "
      "replacements or its corrections.",
      [&] { contents_[from] = contents_of(from); });
  return contents_[from];
}

std::string Workspace::hash_of_rows(const StepState& step, const FlowState& state) {
  return joined(step.tables(), " ", [&](const std::string& name) {
    const Source table = source_named(state.table(name));
    const std::vector<flow::Column> columns =
        columns_of(&state == &destination ? state.columns_made(table) : table.columns());
    const flow::Overlay plain(columns);
    const std::string key = key_of(table, {"row_id"});
    // This is how later steps will ask for it.
    Contents& known = contents_[plain.rows(key, quote_name(name))];
    known = contents_of(plain.rows(key, table.sql_name()));
    return known.hash;
  });
}

uint64_t Workspace::estimated_rows(const Bound& input) const {
  if (input.is_step) {
    const Outcome* step = outcome_of(input.name);
    return step != nullptr ? step->rows_out : 0;
  }
  if (const uint64_t known = Source(input.oid).estimated_rows()) return known;
  return sql::query_one<uint64_t>(
      "SELECT least(($1::jsonb #> '{0, Plan, Plan Rows}')::numeric, 1e18)",
      {query<std::string>("EXPLAIN (FORMAT JSON) SELECT FROM " + input.name)[0]});
}

}  // namespace rinse::pg::flows
