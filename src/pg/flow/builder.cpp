#include "pg/flow/builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/column/hash.h"
#include "pg/runtime/notice.h"
#include "pg/sql/source.h"

namespace rinse::pg::flows {
namespace {

using flow::append;
using flow::Head;
using flow::Kind;
using flow::ProgramError;

constexpr double many_pairs = 1e7;

int64_t code_of(std::string_view origin) { return static_cast<int64_t>(hash(origin) >> 1); }

Names fuzzy_indexed_columns(const Bound& input) {
  Names columns;
  for (const sql::TextRow& row : query(R"(
         SELECT attname FROM pg_index
           JOIN pg_opclass AS class ON class.oid = indclass[0]
           JOIN pg_attribute ON (attrelid, attnum) = (indrelid, indkey[0])
         WHERE indrelid = $1 AND indisvalid AND indpred IS NULL AND opcname = 'fuzzy_ops')",
                                       {oid(input.oid)})) {
    columns.push_back(*row[0]);
  }
  return columns;
}

bool is_same_input(const Bound& a, const Bound& b) { return a.relation.rows == b.relation.rows; }

// For finding a source again, when a step of the same name may have come to hide it.
void qualify(flow::Input& input, const Bound& source) {
  const size_t offset = input.relation[0].offset;
  input.relation = tokens_of(source.name);
  for (flow::Token& token : input.relation) token.offset = offset;
}

// To a QUERY, another step's row_id is a column like any other.
std::string kept_as(const std::string& column) {
  return column == "row_id" ? "source_row_id" : column;
}

// A row_id in the output would be a second column of that name.
void refuse_row_id(const flow::Branch& branch) {
  for (const flow::Tokens& item : branch.select) {
    const bool named =
        item.size() == 1 || item[item.size() - 2].is(".") || item[item.size() - 2].is("as");
    if (!named || !item.back().is_name() || item.back().value != "row_id") continue;
    throw ProgramError(item.back().offset, "a step makes its own column row_id",
                       "Give this one another name with AS.", ERRCODE_DUPLICATE_COLUMN);
  }
}

}  // namespace

Builder::Builder(Workspace& workspace, const flow::Step& step, Outcome& outcome)
    : workspace_(workspace), step_(step), outcome_(outcome), tables_(workspace, step, outcome) {
  outcome_.identity = step.name;
  outcome_.edges.clear();
  int counters = 0;
  for (const flow::Branch& branch : step.branches) {
    refuse_row_id(branch);
    for (const flow::Variable& variable : branch.variables)
      counters += variable.counter.empty() ? 0 : 1;
  }
  switch (step.kind) {
    case Kind::mapping: examine_mapping(); break;
    case Kind::matching: examine_matching(); break;
    case Kind::clustering: examine_clustering(); break;
    case Kind::merging: examine_merging(); break;
    default: examine_query();
  }
  if (!step.exception_handler.empty()) {
    analysis_.add(
        fmt::format("SELECT {}(NULL::jsonb, NULL::text)::jsonb", sql_of(step.exception_handler)));
  }
  if (analysis_.returns_sets && step.kind != Kind::mapping && step.kind != Kind::query) {
    throw ProgramError(step.offset(),
                       "a function of this step returns a set, where one value is needed",
                       "Call it in a MAPPING before or after this step.");
  }
  if (step.kind <= Kind::clustering && analysis_.summaries > counters) {
    throw ProgramError(step.offset(), "an aggregate or window function would see only one row here",
                       "Use it in a MERGING or a QUERY.", ERRCODE_GROUPING_ERROR);
  }
  take_fingerprint();
}

const Bound& Builder::bind(const flow::Input& input) {
  return inputs_.emplace_back(workspace_.bind(input));
}

uint64_t Builder::rows_of(const Bound& input) const {
  return workspace_.dry ? workspace_.estimated_rows(input)
                        : workspace_.contents(input.relation.rows).rows;
}

Origin Builder::origin_of(size_t input) const {
  return {inputs_[input].name,
          numbered_ ? std::optional(outcome_.edges[input].origin) : std::nullopt};
}

void Builder::examine(const flow::Job& job) {
  analysis_.add(tables_.scoped(flow::statement_of(job, Head::key)));
}

void Builder::trace_to(size_t inputs, bool keeps_keys) {
  numbered_ = !keeps_keys || inputs > 1 || !inputs_[0].integer_key;
  if (!numbered_) outcome_.identity = inputs_[0].identity;
  std::map<std::string, int> seen;
  for (size_t i = 0; i < inputs; ++i) {
    const Bound& input = inputs_[i];
    const std::string step = input.is_step ? input.name : "";
    const std::string origin = fmt::format("{} {} {}", step, input.identity, ++seen[input.name]);
    outcome_.edges.push_back({input.name, input.is_step, numbered_ ? "key" : "row_id",
                              input.relation.key, code_of(origin)});
    outcome_.rows_in += rows_of(input);
  }
}

void Builder::examine_mapping() {
  for (const flow::Branch& branch : step_.branches) {
    const flow::Job job = flow::mapping_job(branch, bind(branch.inputs[0]).stub());
    analysis_.returns_sets = false;
    examine(job);
    many_.push_back(job.many || analysis_.returns_sets);
  }
  trace_to(inputs_.size(), !many_[0]);
}

void Builder::examine_method(const flow::Input& input, const Bound& bound) {
  flow::Branch branch;
  branch.inputs = {input};
  branch.select = step_.method.arguments;
  for (const flow::Tokens& option : step_.method.options)
    branch.select.emplace_back(option.begin() + 2, option.end());
  examine(flow::mapping_job(branch, bound.stub()));
}

void Builder::examine_matching() {
  const flow::Branch& branch = step_.branches[0];
  const flow::Relation a = bind(branch.inputs[0]).stub();
  const flow::Relation b = bind(branch.inputs[1]).stub();
  flow::Pairs pairs{a, b};
  if (step_.method.is("learned")) {
    pairs.scored = true;
    pairs.candidates = "SELECT '' AS a, '' AS b, 0::float8 AS probability";
  }
  examine(flow::matching_job(branch, pairs,
                             branch.where.empty() ? std::vector<flow::Tokens>()
                                                  : std::vector<flow::Tokens>(1, branch.where)));
  examine_method(branch.inputs[0], inputs_[0]);

  const int64_t origin = code_of(inputs_[0].identity + ' ' + inputs_[1].identity);
  outcome_.edges = {{inputs_[0].name, inputs_[0].is_step, "key", a.key, origin},
                    {inputs_[1].name, inputs_[1].is_step, "part", b.key, origin}};
  const bool same = is_same_input(inputs_[0], inputs_[1]);
  outcome_.rows_in = rows_of(inputs_[0]) + (same ? 0 : rows_of(inputs_[1]));
  outcome_.members = {branch.inputs.begin(), branch.inputs.end() - (same ? 1 : 0)};
  for (size_t side = 0; side < outcome_.members.size(); ++side) {
    if (!inputs_[side].is_step) qualify(outcome_.members[side], inputs_[side]);
  }
  if (same && step_.method.is("learned")) verdicts_ = verdicts_on(workspace_, outcome_.edges[0]);
}

void Builder::examine_merging() {
  const flow::Input& from = step_.branches[0].inputs[0];
  const Bound& input = bind(from);
  const flow::Column* cluster = input.relation.find("cluster");
  if (cluster == nullptr || !is_integer(*cluster)) {
    throw ProgramError(from.relation[0].offset,
                       fmt::format("{} has no integer column \"cluster\"", in_quotes(input.name)),
                       "A MERGING reads a CLUSTERING.", ERRCODE_WRONG_OBJECT_TYPE);
  }
  examine(flow::merging_job(step_.branches[0], input.stub()));
  outcome_.identity = input.identity;
  outcome_.edges = {{input.name, input.is_step, "cluster", input.relation.key}};
  outcome_.rows_in = rows_of(input);
}

void Builder::examine_query() {
  analysis_.add(tables_.scoped(fmt::format("SELECT * FROM ({}) AS q", sql_of(step_.query))));
  outcome_.copies = analysis_.copies;
  for (Analysis::Copy& copy : outcome_.copies) copy.name = kept_as(copy.name);
  for (const std::string& column : step_.key) outcome_.key.push_back(kept_as(column));
}

void Builder::take_fingerprint() {
  const Flow& flow = workspace_.flow;
  std::string facts =
      fmt::format("{} {} {} {} {} {}\n", flow::text_of(step_.text), outcome_.identity,
                  flow.search_path, flow.date_style, flow.time_zone, workspace_.sample.value_or(0));
  const auto add = [&](const std::string& from, const std::vector<flow::Column>& columns) {
    for (const flow::Column& column : columns) facts += column.name + ' ' + column.type + ',';
    facts += from + workspace_.contents(from).hash + '\n';
  };
  for (const Bound& input : inputs_) add(input.relation.rows, input.relation.columns);
  for (const flow::Description& described : workspace_.descriptions) {
    if (step_.kind == Kind::matching) facts += flow::text_of(described.text);
  }
  for (const auto& [pair, same] : verdicts_) {
    facts += fmt::format("{} {} {}\n", literal(pair.first), literal(pair.second), same);
  }
  for (Edge& edge : outcome_.edges) {
    if (!edge.is_step && !workspace_.sample)
      edge.contents = workspace_.contents(plain_rows(edge.input, edge.key)).hash;
  }
  std::map<std::string, Oid> others;
  for (const Oid relation : analysis_.relations)
    others[workspace_.edge_to(relation).input] = relation;
  for (const auto& [name, relation] : others) {
    const bool is_step = workspace_.has_table(name);
    const std::string from = is_step ? identifier(name) : name;
    add(from, columns_of(relation));
    outcome_.edges.push_back({name, is_step, "table"});
    if (step_.kind != Kind::query) continue;
    Bound whole;
    whole.oid = relation;
    whole.name = name;
    whole.is_step = is_step;
    whole.relation.rows = from;
    outcome_.rows_in += rows_of(whole);
  }
  if (workspace_.dry) return;

  std::string functions;
  for (const Oid function : analysis_.functions) append(functions, std::to_string(function));
  facts += *query(fmt::format(R"(
    SELECT concat((SELECT extversion FROM pg_extension WHERE extname = 'pg_rinse'),
                  (SELECT sum(hashtextextended(pg_get_functiondef(oid), 0)) FROM pg_proc
                   WHERE oid = ANY ('{{{}}}') AND prokind = 'f'), ' ',
                  (SELECT sum(rinse.row_hash(c.*)) FROM {} AS c WHERE step = $1)))",
                              functions, flow.table("rinse_corrections")),
                  {step_.name})[0][0];
  outcome_.fingerprint = fmt::format("{:016x}{:016x}", hash(facts), hash(facts, 1));
}

void Builder::check_unique(std::string_view rows, std::string_view what, std::string hint) const {
  if (workspace_.dry) return;
  const std::vector<sql::TextRow> repeated =
      query(fmt::format("SELECT rinse_key FROM {} AS r GROUP BY 1 HAVING count(*) > 1 OR rinse_key "
                        "IS NULL ORDER BY 1 LIMIT 1",
                        rows));
  if (repeated.empty()) return;
  const std::optional<std::string>& key = repeated[0][0];
  throw Error(key ? ERRCODE_UNIQUE_VIOLATION : ERRCODE_NOT_NULL_VIOLATION,
              key ? fmt::format("{} has the key {} more than once", what, in_quotes(*key))
                  : fmt::format("{} has a row whose key is NULL", what),
              std::move(hint));
}

void Builder::build() {
  for (const Bound& input : inputs_) {
    if (!input.key_is_claimed) continue;
    check_unique(input.relation.rows, input.name,
                 "Name another KEY, or copy the table first with CREATE QUERY.");
  }
  if (!workspace_.dry) analyze_inputs();
  switch (step_.kind) {
    case Kind::mapping: build_mapping(); break;
    case Kind::matching: build_matching(); break;
    case Kind::clustering: build_clustering(); break;
    case Kind::merging: build_merging(); break;
    default: advising(query_advice, [&] { build_query(); });
  }
  const bool merges_step = step_.kind == Kind::merging && inputs_[0].is_step;
  tables_.finish(merges_step ? inputs_[0].name : "");
}

// Joins are planned badly on a table that has no statistics.
void Builder::analyze_inputs() const {
  if (step_.kind == Kind::merging || (step_.kind == Kind::mapping && analysis_.relations.empty()))
    return;
  for (const Edge& edge : outcome_.edges) {
    const Outcome* input = edge.is_step ? workspace_.outcome_of(edge.input) : nullptr;
    if (input == nullptr || !input->staged) continue;
    if (Source(find_relation(identifier(edge.input))).estimated_rows() == 0)
      execute("ANALYZE " + identifier(edge.input));
  }
}

void Builder::build_mapping() {
  std::vector<StepTables::Part> parts;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    flow::Job job = flow::mapping_job(step_.branches[i], inputs_[i].relation);
    job.many = many_[i];
    const std::string table = numbered_ ? tables_.scratch("rows") : tables_.name();
    tables_.run(table, job, numbered_ ? Head::origin : Head::row_id, origin_of(i));
    parts.push_back({table, columns_of(table), outcome_.edges[i].origin,
                     step_.branches[i].inputs[0].relation[0].offset});
  }
  if (numbered_) tables_.number(tables_.name(), parts);
}

void Builder::build_matching() {
  flow::MatchingFacts facts;
  for (size_t side = 0; side < 2; ++side) {
    const Bound& input = inputs_[side];
    facts.sides[side] = {input.relation, rows_of(input), fuzzy_indexed_columns(input)};
  }
  facts.same_input = is_same_input(inputs_[0], inputs_[1]);
  facts.functions = analysis_.function_facts();
  facts.descriptions = workspace_.descriptions;
  const flow::Plan plan = flow::plan_matching(step_, facts);
  outcome_.plan = flow::describe(plan, facts);
  if (plan.warns &&
      static_cast<double>(facts.sides[0].rows) * static_cast<double>(facts.sides[1].rows) >
          many_pairs) {
    notice(fmt::format("step {} tests every pair of {} and {} rows", in_quotes(step_.name),
                       facts.sides[0].rows, facts.sides[1].rows),
           "Add a condition with =, within() or alike(), or a DESCRIBE FUNCTION that implies one.");
  }

  const flow::Candidates candidates(step_, plan, facts);
  const int64_t origin = outcome_.edges[0].origin;
  std::array<std::string, 2> keys;
  for (size_t side = 0; side < 2; ++side) {
    if (!candidates.keys_of(side)) continue;
    keys[side] = tables_.scratch("keys");
    tables_.run(keys[side], flow::mapping_job(*candidates.keys_of(side), inputs_[side].relation),
                Head::key, {inputs_[side].name, origin}, side == 1);
    execute("ANALYZE " + keys[side]);
    attach(verdicts_, keys[side]);
  }
  const flow::Relation first{
      {}, keys[0].empty() ? std::vector<flow::Column>() : columns_of(keys[0]), {}};
  const std::string table = tables_.scratch("pairs");
  tables_.run(
      table, flow::matching_job(step_.branches[0], candidates.pairs(keys, first), plan.tests),
      Head::origin,
      {facts.same_input ? inputs_[0].name : inputs_[0].name + ", " + inputs_[1].name, origin});
  if (plan.both_ways) tables_.keep_one_order(table);
  tables_.number(tables_.name(), {{table, columns_of(table), origin, step_.offset()}});
}

void Builder::build_merging() {
  const Bound& input = inputs_[0];
  if (!query(fmt::format("SELECT FROM {} AS r WHERE cluster IS NULL LIMIT 1", input.relation.rows))
           .empty()) {
    throw Error(ERRCODE_NOT_NULL_VIOLATION,
                fmt::format("{} has a row whose cluster is NULL", in_quotes(input.name)),
                "Give such a row a cluster of its own.");
  }
  tables_.run(tables_.name(), flow::merging_job(step_.branches[0], input.relation), Head::row_id,
              {input.name});
}

void Builder::build_query() {
  const auto reads_step = [](const Edge& edge) { return edge.is_step; };
  const bool sampled =
      workspace_.sample && std::none_of(outcome_.edges.begin(), outcome_.edges.end(), reads_step);
  const std::string select =
      fmt::format("SELECT * FROM ({}) AS q{} OFFSET 0", sql_of(step_.query),
                  sampled ? fmt::format(" LIMIT {}", *workspace_.sample) : "");
  const flow::Relation shape{{}, tables_.columns_of_select(select), step_.key};
  for (const std::string& column : step_.key) {
    if (shape.find(column) != nullptr) continue;
    throw ProgramError(step_.offset(), fmt::format("the query has no column {}", in_quotes(column)),
                       "KEY takes columns of the query's result.", ERRCODE_UNDEFINED_COLUMN);
  }
  std::string list;
  for (const flow::Column& column : shape.columns) {
    list += fmt::format(", q.{} AS {}", identifier(column.name), identifier(kept_as(column.name)));
  }
  // Without a KEY, a row is known by its values, and equal rows by their order.
  const Names& key = step_.key;
  const std::string keyed = fmt::format(
      "SELECT rinse_key::text, {} AS rinse_part, rinse_place{}\n"
      "FROM (SELECT {} AS rinse_key, row_number() OVER () AS rinse_place, * FROM ({}) AS q) AS q",
      key.empty() ? "row_number() OVER (PARTITION BY rinse_key ORDER BY rinse_place)::text"
                  : "''::text",
      list, key.empty() ? "rinse.row_digest(q.*)" : key_sql(key, shape.columns, "q"), select);
  std::string from = '(' + tables_.scoped(keyed) + ')';
  if (!key.empty()) {
    tables_.create(from = tables_.scratch("keyed"), keyed);
    check_unique(from, "the query", "Name other columns after KEY, or leave it out.");
  }
  std::string origin;
  for (const std::string& column : key) append(origin, column);
  tables_.number(tables_.name(),
                 {{from, tables_.columns_of_select(keyed), code_of(origin), step_.offset()}});
}

}  // namespace rinse::pg::flows
