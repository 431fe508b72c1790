#include "pg/flow/builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/column/hash.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/source.h"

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
  for (const sql::Row& row : query(R"(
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
  for (const flow::Branch& branch : step.branches) refuse_row_id(branch);
  switch (step.kind) {
    case Kind::mapping: examine_mapping(); break;
    case Kind::matching: examine_matching(); break;
    case Kind::clustering: examine_clustering(); break;
    case Kind::merging: examine_merging(); break;
    default:
      analysis_.add(tables_.scoped(fmt::format("SELECT * FROM ({}) AS q", sql_of(step.query))));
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
  take_fingerprint();
}

const Bound& Builder::bind(const flow::Input& input) {
  return inputs_.emplace_back(workspace_.bind(input));
}

uint64_t Builder::rows_of(const Bound& input) const {
  return workspace_.dry ? workspace_.estimated_rows(input)
                        : workspace_.contents(input.relation.rows).rows;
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
}

// The inputs are the members, and then the pairs if there are any.
void Builder::examine_clustering() {
  const flow::Branch& branch = step_.branches[0];
  const flow::Input& from = branch.inputs[0];
  if (step_.method.is("same") || step_.method.is("learned")) {
    if (!branch.where.empty() || (step_.method.is("same") && step_.method.arguments.empty())) {
      throw ProgramError(
          step_.method.name[0].offset, "this method takes rows as they are, and what to compare",
          "Write FROM rows BY same(keys) or BY learned(columns), and filter in a MAPPING.");
    }
    examine_method(from, bind(from));
    trace_to(1, true);
    return;
  }
  const Bound pairs = workspace_.bind(from);
  const Outcome* matching = pairs.is_step ? workspace_.outcome_of(pairs.name) : nullptr;
  if (matching == nullptr || matching->members.empty()) {
    throw ProgramError(
        from.relation[0].offset, fmt::format("{} is not a MATCHING", in_quotes(pairs.name)),
        "Cluster the pairs of a MATCHING, or rows BY same(keys) or BY learned(columns).",
        ERRCODE_WRONG_OBJECT_TYPE);
  }
  for (const flow::Input& member : matching->members) bind(member);
  trace_to(inputs_.size(), true);
  inputs_.push_back(pairs);
  outcome_.edges.push_back({pairs.name, true, "pairs"});
  examine(flow::mapping_job(branch, pairs.stub()));
  if (!step_.method.is("by_source")) examine_method(from, pairs);
  // Any other name is the user's own function.
  analysis_.immutable &=
      query("SELECT FROM pg_proc WHERE proname = $1", {step_.method.name.back().value}).empty();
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
  const std::vector<sql::Row> repeated =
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
  if (!workspace_.dry && (step_.kind != Kind::mapping || !analysis_.relations.empty())) {
    // Joins are planned badly on a table that has no statistics.
    for (const Edge& edge : outcome_.edges) {
      const Outcome* input = edge.is_step ? workspace_.outcome_of(edge.input) : nullptr;
      if (input == nullptr || !input->staged || step_.kind == Kind::merging) continue;
      if (Source(find_relation(identifier(edge.input))).estimated_rows() == 0)
        execute("ANALYZE " + identifier(edge.input));
    }
  }
  switch (step_.kind) {
    case Kind::mapping: build_mapping(); break;
    case Kind::matching: build_matching(); break;
    case Kind::clustering: build_clustering(); break;
    case Kind::query: build_query(); break;
    default:
      if (!query(fmt::format("SELECT FROM {} AS r WHERE cluster IS NULL LIMIT 1",
                             inputs_[0].relation.rows))
               .empty()) {
        throw Error(ERRCODE_NOT_NULL_VIOLATION,
                    fmt::format("{} has a row whose cluster is NULL", in_quotes(inputs_[0].name)),
                    "Give such a row a cluster of its own.");
      }
      tables_.run(tables_.name(), flow::merging_job(step_.branches[0], inputs_[0].relation),
                  Head::row_id, {inputs_[0].name});
  }
  const bool merges_step = step_.kind == Kind::merging && inputs_[0].is_step;
  tables_.finish(merges_step ? inputs_[0].name : "");
}

void Builder::build_mapping() {
  std::vector<StepTables::Part> parts;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    flow::Job job = flow::mapping_job(step_.branches[i], inputs_[i].relation);
    job.many = many_[i];
    const std::string table = numbered_ ? tables_.scratch("rows") : tables_.name();
    tables_.run(table, job, numbered_ ? Head::origin : Head::row_id,
                {inputs_[i].name, outcome_.edges[i].origin});
    parts.push_back(
        {table, outcome_.edges[i].origin, step_.branches[i].inputs[0].relation[0].offset});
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
  }
  const flow::Relation first{
      {}, keys[0].empty() ? std::vector<flow::Column>() : columns_of(keys[0]), {}};
  const std::string table = tables_.scratch("pairs");
  tables_.run(
      table, flow::matching_job(step_.branches[0], candidates.pairs(keys, first), plan.tests),
      Head::origin,
      {facts.same_input ? inputs_[0].name : inputs_[0].name + ", " + inputs_[1].name, origin});
  if (plan.both_ways) tables_.keep_one_order(table);
  tables_.number(tables_.name(), {{table, origin, step_.offset()}});
}

// A relation of row_id and the members' columns.
std::string Builder::members() {
  const bool has_pairs = !step_.method.is("same") && !step_.method.is("learned");
  const size_t count = inputs_.size() - (has_pairs ? 1 : 0);
  std::vector<StepTables::Part> parts;
  for (size_t i = 0; i < count; ++i) {
    flow::Branch all;
    all.inputs.emplace_back().alias = "member";
    flow::Relation relation = inputs_[i].relation;
    if (inputs_[i].is_step)
      std::erase_if(relation.columns, [](const flow::Column& c) { return c.name == "cluster"; });
    flow::Job job = flow::mapping_job(all, relation);
    if (count > 1)
      job.columns = fmt::format("{}::text AS input, {}", literal(inputs_[i].name), job.columns);
    const std::string view = tables_.create_view(
        "members", flow::statement_of(job, numbered_ ? Head::origin : Head::row_id));
    if (!numbered_) return view;
    parts.push_back({view, outcome_.edges[i].origin, step_.offset()});
  }
  std::string table = tables_.scratch("members");
  tables_.number(table, parts);
  return table;
}

// A table of the pairs that pass, by their members' row_id, with a score.
std::string Builder::links(const std::string& members) {
  const flow::Relation& pairs = inputs_.back().relation;
  flow::Branch branch = step_.branches[0];
  const size_t offset = step_.method.name[0].offset;
  flow::Tokens score = {flow::symbol("1", offset)};
  for (const char* usual : {"score", "similarity", "probability"}) {
    if (pairs.find(usual) != nullptr) score = {flow::name_token(usual, offset)};
  }
  const std::vector<flow::Tokens>& arguments = step_.method.arguments;
  const bool by_source = step_.method.is("by_source");
  if (!by_source && !arguments.empty()) score = arguments[0];
  branch.select = {
      {flow::name_token("key", offset)}, {flow::name_token("other_key", offset)}, score};
  std::string select = fmt::format("FROM ({}) AS p (pair, a, b, score)",
                                   flow::statement_of(flow::mapping_job(branch, pairs), Head::key));
  if (numbered_) {
    select = fmt::format(
        "SELECT x.row_id AS key, y.row_id AS other_key, score::float8 {0}\n  JOIN {1} AS x ON "
        "(x.origin, x.key) = ({2}, a::text)"
        "\n  JOIN {1} AS y ON (y.origin, y.key) = ({3}, b::text)",
        select, tables_.ids(), outcome_.edges[0].origin, outcome_.edges[inputs_.size() - 2].origin);
  } else {
    select = "SELECT a AS key, b AS other_key, score::float8 " + select;
  }
  if (by_source) {
    if (arguments.empty() && inputs_.size() == 2) {
      throw ProgramError(offset, "the pairs come from one input",
                         "Name the column that holds a row's source: BY by_source(column).");
    }
    select = fmt::format(
        "WITH sources AS (SELECT row_id, {} AS source FROM {})\nSELECT p.*, x.source, y.source AS "
        "other_source FROM ({}) AS p"
        "\n  JOIN sources AS x ON x.row_id = p.key JOIN sources AS y ON y.row_id = p.other_key",
        arguments.empty() ? "input" : sql_of(arguments[0]), members, select);
  }
  std::string table = tables_.scratch("links");
  tables_.create(table, select);
  return table;
}

// A SELECT of key and cluster. Members that it leaves out stand alone.
std::string Builder::cluster_labels(const std::string& members) {
  const flow::Method& method = step_.method;
  if (!method.is("same") && !method.is("learned")) {
    std::string select = fmt::format("SELECT key, cluster FROM rinse.cluster_pairs({}, {}{})",
                                     literal("TABLE " + links(members)),
                                     literal(flow::text_of(method.name)), flow::options_of(method));
    // With no pairs, this checks the algorithm's name.
    if (workspace_.dry) query(select);
    return select;
  }
  flow::Relation relation{fmt::format("(SELECT row_id AS rinse_key, * FROM {})", members),
                          columns_of(members), inputs_[0].relation.key};
  relation.key.emplace_back("row_id");
  flow::Branch branch = step_.branches[0];
  branch.select = flow::learned_columns(method, relation);
  const std::string keyed = flow::statement_of(flow::mapping_job(branch, relation), Head::key);
  if (method.is("learned")) {
    const std::string table = tables_.scratch("keys");
    tables_.create(table, keyed);
    return fmt::format("SELECT key, cluster FROM rinse.dedupe({}, key => 'rinse_key'{})",
                       literal(table), flow::options_of(method));
  }
  std::string keys;
  for (size_t i = 1; i <= method.arguments.size(); ++i) append(keys, fmt::format("k{}", i));
  return fmt::format(
      "SELECT key, min(key) OVER (PARTITION BY {0}) AS cluster FROM ({1}) AS keyed (key, {0}) "
      "WHERE num_nulls({0}) = 0",
      keys, keyed);
}

void Builder::build_clustering() {
  const std::string all = members();
  std::string list;
  for (const flow::Column& column : columns_of(all)) {
    if (column.name != "row_id") list += ", m." + identifier(column.name);
  }
  // A cluster is known by its first member, so that later rows do not renumber it.
  tables_.create(tables_.name(),
                 fmt::format(R"(SELECT row_id, coalesce(c.cluster, row_id) AS cluster{}
FROM {} AS m
  LEFT JOIN (SELECT key::bigint AS row_id, min(key::bigint) OVER (PARTITION BY cluster) AS cluster
             FROM ({}) AS labels) AS c USING (row_id))",
                             list, all, cluster_labels(all)));
}

void Builder::build_query() {
  const auto reads_step = [](const Edge& edge) { return edge.is_step; };
  const bool sampled =
      workspace_.sample && std::none_of(outcome_.edges.begin(), outcome_.edges.end(), reads_step);
  const std::string rows = tables_.scratch("rows");
  tables_.create(rows, fmt::format("SELECT * FROM ({}) AS q{}", sql_of(step_.query),
                                   sampled ? fmt::format(" LIMIT {}", *workspace_.sample) : ""));
  const flow::Relation shape{{}, columns_of(rows), step_.key};
  for (const std::string& column : step_.key) {
    if (shape.find(column) != nullptr) continue;
    throw ProgramError(step_.offset(), fmt::format("the query has no column {}", in_quotes(column)),
                       "KEY takes columns of the query's result.", ERRCODE_UNDEFINED_COLUMN);
  }
  // Another step's row_id is that step's business. Here it is a column like any other.
  std::string list;
  for (const flow::Column& column : shape.columns) {
    list += ", q." + identifier(column.name) + (column.name == "row_id" ? " AS source_row_id" : "");
  }
  // Without a KEY, a row is known by its values, and equal rows by their order.
  const Names& key = step_.key;
  const std::string select =
      key.empty() ? fmt::format(
                        "SELECT rinse_key::text, row_number() OVER (PARTITION BY rinse_key ORDER "
                        "BY rinse_place)::text AS rinse_part, "
                        "rinse_place{} FROM (SELECT rinse.row_digest(q.*) AS rinse_key, "
                        "row_number() OVER () AS rinse_place, * FROM {} AS q) "
                        "AS q",
                        list, rows)
                  : fmt::format(
                        "SELECT {}::text AS rinse_key, ''::text AS rinse_part, row_number() OVER "
                        "() AS rinse_place{} FROM {} AS q",
                        key_sql(key, shape.columns, "q"), list, rows);
  const std::string keyed = tables_.scratch("keyed");
  tables_.create(keyed, select);
  if (!key.empty())
    check_unique(keyed, "the query", "Name other columns after KEY, or leave it out.");
  std::string origin;
  for (const std::string& column : key) append(origin, column);
  tables_.number(tables_.name(), {{keyed, code_of(origin), step_.offset(), "rinse_place"}});
}

}  // namespace rinse::pg::flows
