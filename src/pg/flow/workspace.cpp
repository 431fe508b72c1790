#include "pg/flow/workspace.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/sql/source.h"

namespace rinse::pg::flows {
namespace {

using flow::ProgramError;

template <typename State>
const State* find_named(const std::vector<State>& steps, std::string_view name) {
  const auto found = std::find_if(steps.begin(), steps.end(),
                                  [&](const State& step) { return step.name == name; });
  return found == steps.end() ? nullptr : &*found;
}

Oid require_relation(flow::Phrase name) {
  const Oid found = find_relation(flow::text_of(name));
  if (found != InvalidOid) return found;
  throw ProgramError(
      name[0].offset,
      fmt::format("{} is neither a table nor an earlier step", in_quotes(flow::text_of(name))),
      "Put the step that makes it first, or give the table's schema.", ERRCODE_UNDEFINED_TABLE);
}

// Changes values on their way from a table to a step.
class Overlay {
 public:
  explicit Overlay(const std::vector<flow::Column>& columns) : columns_(columns) {
    for (const flow::Column& column : columns) values_.push_back("t." + identifier(column.name));
  }

  // `changes` is a SELECT of `found_by` and the new value as text.
  void add(std::string_view column_name, std::string_view changes, std::string_view found_by) {
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].name != column_name) continue;
      const std::string alias = fmt::format("change{}", ++count_);
      joins_ += fmt::format(" LEFT JOIN ({}) AS {} (old, new) ON {}.old = {}::text", changes, alias,
                            alias, found_by);
      values_[i] = fmt::format("CASE WHEN {0}.old IS NULL THEN {1} ELSE {0}.new::{2} END", alias,
                               values_[i], columns_[i].type);
    }
  }

  std::string select(std::string_view key, std::string_view table) const {
    std::string list;
    for (size_t i = 0; i < columns_.size(); ++i) {
      list += ", " + values_[i];
      if (values_[i].starts_with("CASE")) list += " AS " + identifier(columns_[i].name);
    }
    return fmt::format("SELECT {} AS rinse_key{} FROM {} AS t{}", key, list, table, joins_);
  }

 private:
  const std::vector<flow::Column>& columns_;
  Names values_;
  std::string joins_;
  int count_ = 0;
};

void add_replacements(const flow::Input& input, const Bound& bound, Overlay& overlay) {
  const Source holder(input.replacements_of.empty() ? bound.oid
                                                    : require_relation(input.replacements_of));
  const bool all = input.replaced_columns.empty();
  for (const SourceColumn& column :
       all ? holder.columns() : holder.columns(input.replaced_columns)) {
    const std::string changes =
        fmt::format("SELECT value, replacement FROM rinse.replacements({}, {})",
                    literal(holder.sql_name()), literal(column.name));
    if (all && query(changes + " LIMIT 1").empty()) continue;
    if (!all) Source(bound.oid).column(column.name);
    overlay.add(column.name, changes, "t." + identifier(column.name));
  }
}

}  // namespace

std::string plain_rows(const std::string& table, const Names& key) {
  const std::vector<flow::Column> columns = columns_of(table);
  return '(' + Overlay(columns).select(key_sql(key, columns, "t"), table) + ')';
}

Contents contents_of(const std::string& from) {
  const sql::TextRow row = query(fmt::format(
      "SELECT count(*), sum(rinse.row_hash(rinse_row.*)) FROM {} AS rinse_row", from))[0];
  return {std::stoull(*row[0]), row[1].value_or("")};
}

flow::Relation Bound::stub() const {
  std::string list = integer_key ? "NULL::bigint AS rinse_key" : "NULL::text AS rinse_key";
  for (const flow::Column& column : relation.columns) {
    list += fmt::format(", NULL::{} AS {}", column.type, identifier(column.name));
  }
  return {"(SELECT " + list + ')', relation.columns, relation.key};
}

const Outcome* Workspace::outcome_of(std::string_view step) const {
  return find_named(outcomes, step);
}

const StepState* Workspace::published_state_of(std::string_view step) const {
  return find_named(published, step);
}

bool Workspace::is_published(std::string_view table_name) const {
  return std::count(published_tables.begin(), published_tables.end(),
                    destination.table(table_name)) > 0;
}

bool Workspace::has_table(const std::string& name) const {
  return std::any_of(outcomes.begin(), outcomes.end(), [&](const Outcome& step) {
    const Names tables = step.tables();
    return std::find(tables.begin(), tables.end(), name) != tables.end();
  });
}

Bound Workspace::bind(const flow::Input& input) const {
  Bound bound;
  bound.oid = require_relation(input.relation);
  const Edge edge = edge_to(bound.oid);
  bound.is_step = edge.is_step;
  bound.name = edge.input;
  bound.relation.columns = columns_of(bound.oid);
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
    if (step == nullptr) step = outcome_of(bound.name.substr(0, bound.name.rfind("_exceptions")));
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
  bound.integer_key = key.size() == 1 && is_integer(*bound.relation.find(key[0]));
  bound.identity = source_identity(source, key);
}

std::string Workspace::rows_of(const flow::Input& input, const Bound& bound) const {
  const std::string key = key_sql(bound.relation.key, bound.relation.columns, "t");
  Overlay overlay(bound.relation.columns);
  if (input.with_replacements) add_replacements(input, bound, overlay);
  if (bound.is_step) return '(' + overlay.select(key, identifier(bound.name)) + ')';

  const std::string corrections =
      fmt::format("FROM {} WHERE step = '' AND identity = {}", flow.table("rinse_corrections"),
                  literal(bound.identity));
  for (const sql::TextRow& row :
       query("SELECT DISTINCT column_name " + corrections + " ORDER BY 1")) {
    overlay.add(
        *row[0],
        fmt::format("SELECT key, value {} AND column_name = {}", corrections, literal(*row[0])),
        key);
  }
  const std::string part =
      sample ? fmt::format(" ORDER BY hashtextextended({}::text, 0), 1 LIMIT {}", key, *sample)
             : "";
  return '(' + overlay.select(key, bound.name) + part + ')';
}

const Contents& Workspace::contents(const std::string& from) {
  if (dry || contents_.contains(from)) return contents_[from];
  advising(
      "This came from reading an input, so no row can be set aside. Look at its view, its "
      "replacements or its corrections.",
      [&] { contents_[from] = contents_of(from); });
  return contents_[from];
}

uint64_t Workspace::estimated_rows(const Bound& input) const {
  if (input.is_step) {
    const Outcome* step = outcome_of(input.name);
    return step != nullptr ? step->rows_out : 0;
  }
  if (const uint64_t known = Source(input.oid).estimated_rows()) return known;
  return number("SELECT least(($1::jsonb #> '{0, Plan, Plan Rows}')::numeric, 1e18)",
                {query("EXPLAIN (FORMAT JSON) SELECT FROM " + input.name)[0][0]});
}

}  // namespace rinse::pg::flows
