#include "pg/flow/workspace.h"

#include <fmt/core.h>

#include "core/column/hash.h"
#include "pg/flow/corrections.h"
#include "pg/flow/views.h"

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

std::string declarations_in(Oid relation) {
  return sql::query_one<std::string>(R"(
    SELECT ARRAY(SELECT (attname, atttypid, atttypmod, attcollation,
                         ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = atttypid ORDER BY oid))
                 FROM pg_attribute WHERE attrelid = $1 AND attnum > 0 ORDER BY attnum))",
                                     {oid(relation)});
}

std::string recipe_of(std::string_view facts) {
  return fmt::format("{:016x}{:016x}", hash(facts), hash(facts, 1));
}

Contents contents_of(const std::string& from) {
  const auto [rows, hash] = query<uint64_t, std::string>(fmt::format(
      "SELECT count(*), concat(sum(rinse.row_hash(rinse_row.*))) FROM {} AS rinse_row", from))[0];
  return {rows, hash};
}

Contents contents_of(const std::string& from, const std::vector<flow::Column>& columns) {
  return contents_of(flow::Overlay(columns).rows("t.row_id", from));
}

// A hash is a sum over the rows.
Contents patched(const Contents& before, const Contents& gone, const Contents& come) {
  const uint64_t rows = before.rows - gone.rows + come.rows;
  if (rows == 0) return {};
  const auto number = [](const Contents& part) { return part.hash.empty() ? "0" : part.hash; };
  return {rows, sql::query_one<std::string>("SELECT $1::numeric - $2::numeric + $3::numeric",
                                            {number(before), number(gone), number(come)})};
}

bool Workspace::has_table(const std::string& name) const {
  const Outcome* step = outcome_of(name);
  return step != nullptr && contains(step->tables(), name);
}

Bound Workspace::bind(const flow::Input& input) const {
  Bound bound;
  bound.oid = require_relation(input.relation);
  const Edge edge = edge_to(bound.oid);
  bound.is_step = bound.is_steady = edge.is_step;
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
  advising(input_advice, [&] { contents_[from] = contents_of(from); });
  return contents_[from];
}

const Contents& Workspace::contents_of_step(const std::string& table) {
  return contents(plain_rows(quote_name(table), {"row_id"}));
}

void Workspace::note_contents(const std::string& table, const Contents& known) {
  contents_[plain_rows(quote_name(table), {"row_id"})] = known;
}

const Contents* Workspace::published_contents(const std::string& table) {
  if (!published_contents_.contains(table))
    published_contents_.emplace(table, read_published(table));
  const std::optional<Contents>& known = published_contents_.at(table);
  return known ? &*known : nullptr;
}

// A view's rows follow from its input and its exceptions, which are quicker to read.
std::optional<Contents> Workspace::read_published(const std::string& table) {
  const StepState* step = published_state_of(table);
  if (step == nullptr || !is_published(table)) return {};
  if (!is_computed(destination, table)) {
    const Source source = source_named(destination.table(table));
    const std::vector<SourceColumn> columns = destination.columns_made(source);
    if (!contains(names_of(columns), "row_id")) return {};
    return contents_of(source.sql_name(), columns_of(columns));
  }
  const flow::Fingerprint& known = step->fingerprint;
  if (step->edges.empty() || known.inputs.empty() || known.rows.size() != 2) return {};
  // This also ends the search where a damaged record leads in a circle.
  if (published_state_of(step->edges[0].input) >= step) return {};
  const Contents* input = published_contents(step->edges[0].input);
  const Contents* exceptions = published_contents(flow::exceptions_of(table));
  if (input == nullptr || input->hash != known.inputs[0] || exceptions == nullptr ||
      exceptions->hash != known.rows[1]) {
    return {};
  }
  return Contents{step->rows_out, known.rows[0]};
}

bool Workspace::is_intact(const StepState& step) {
  Names hashes;
  for (const std::string& table : step.tables()) {
    const Contents* held = published_contents(table);
    if (held == nullptr) return false;
    hashes.push_back(held->hash);
  }
  return hashes == step.fingerprint.rows;
}

std::string Workspace::lasting(std::string_view purpose) {
  return work.table(fmt::format("rinse_{}_{}", purpose, ++lasting_tables_));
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
