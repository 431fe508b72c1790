#include "pg/flow/builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/column/hash.h"
#include "core/flow/checks.h"
#include "core/flow/views.h"
#include "pg/flow/corrections.h"
#include "pg/flow/patch.h"
#include "pg/flow/repairs.h"
#include "pg/flow/views.h"
#include "pg/runtime/notice.h"

namespace rinse::pg::flows {
namespace {

using flow::Head;
using flow::kept_as;

constexpr double many_pairs = 1e7;

int64_t code_of(std::string_view origin) { return static_cast<int64_t>(hash(origin) >> 1); }

Names fuzzy_indexed_columns(const Bound& input) {
  return sql::query<std::string>(R"(
         SELECT attname FROM pg_index
           JOIN pg_opclass AS class ON class.oid = indclass[0]
           JOIN pg_attribute ON (attrelid, attnum) = (indrelid, indkey[0])
         WHERE indrelid = $1 AND indisvalid AND indpred IS NULL AND opcname = 'fuzzy_ops')",
                                 {oid(input.oid)});
}

bool is_same_input(const Bound& a, const Bound& b) { return a.relation.rows == b.relation.rows; }

// For finding a source again, when a step of the same name may have come to hide it.
void qualify(flow::Input& input, const Bound& source) {
  const size_t offset = input.relation[0].offset;
  input.relation = tokens_of(source.name);
  for (flow::Token& token : input.relation) token.offset = offset;
}

}  // namespace

Builder::Builder(Workspace& workspace, const flow::Step& step, Outcome& outcome)
    : workspace_(workspace), step_(step), outcome_(outcome), tables_(workspace, step, outcome) {
  outcome_.identity = step.name;
  outcome_.edges.clear();
  flow::check_clauses(step);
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
  flow::check_shape(step, analysis_.returns_sets, analysis_.summaries);
  analysis_.immutable &= !flow::may_name_the_present(step.text);
  take_fingerprint();
  outcome_.view = view();
  for (size_t i = 0; i < repairs_.size(); ++i) {
    if (repairs_[i] == InvalidOid) continue;
    Edge edge = workspace_.edge_to(repairs_[i]);
    edge.via = "repairs";
    edge.origin = outcome_.edges[i].origin;
    outcome_.edges.push_back(std::move(edge));
  }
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
    const std::string origin = fmt::format("{} {} {}", input.is_step ? input.name : "",
                                           input.identity, ++seen[input.name]);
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
    const flow::Tokens& repairs = branch.inputs[0].repairs;
    repairs_.push_back(repairs.empty() ? InvalidOid : require_relation(repairs));
    if (repairs.empty()) continue;
    Analysis().add(select_repairs(sql_of(repairs)));
    analysis_.relations.insert(repairs_.back());
  }
  read_changes_early();
  trace_to(inputs_.size(), !many_[0]);
}

void Builder::examine_method(const flow::Input& input, const Bound& bound) {
  examine(flow::mapping_job(flow::arguments_of(step_.method, input), bound.stub()));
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
  if (step_.method.is("learned"))
    verdicts_ = verdicts_on(workspace_, std::span(outcome_.edges).first(same ? 1 : 2));
}

void Builder::examine_merging() {
  const flow::Input& from = step_.branches[0].inputs[0];
  const Bound& input = bind(from);
  const Source table(input.oid);
  const SourceColumn* cluster = table.find_column("cluster");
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
  for (flow::CopiedColumn& copy : outcome_.copies) copy.name = kept_as(copy.name);
  for (const std::string& column : step_.key) outcome_.key.push_back(kept_as(column));
}

void Builder::take_fingerprint() {
  const Flow& flow = workspace_.flow;
  std::string facts =
      fmt::format("{} {} {} {} {} {}\n", flow::text_of(step_.text), outcome_.identity,
                  flow.search_path, flow.date_style, flow.time_zone, workspace_.sample.value_or(0));
  for (const Bound& input : inputs_) {
    if (!input.is_step) sources_.insert(input.relation.rows);
    facts += declarations_in(input.oid) + input.relation.rows + '\n';
    outcome_.fingerprint.inputs.push_back(workspace_.contents(input.relation.rows).hash);
  }
  for (const flow::Description& described : workspace_.descriptions) {
    if (step_.kind == Kind::matching) facts += flow::text_of(described.text);
  }
  for (const auto& [pair, same] : verdicts_) {
    facts += fmt::format("{} {} {}\n", quote_text(pair.first), quote_text(pair.second), same);
  }
  for (Edge& edge : outcome_.edges) {
    if (edge.is_step || workspace_.sample) continue;
    edge.contents = workspace_.contents(plain_rows(edge.input, edge.key)).hash;
    edge.numbering = records_in(edge).numbering;
  }
  std::map<std::string, Oid> others;
  for (const Oid relation : analysis_.relations)
    others[workspace_.edge_to(relation).input] = relation;
  for (const auto& [name, relation] : others) {
    const bool is_step = workspace_.has_table(name);
    const std::string from = is_step ? plain_rows(quote_name(name), {"row_id"}) : name;
    if (!is_step) sources_.insert(from);
    facts += declarations_in(relation) + from + workspace_.contents(from).hash + '\n';
    outcome_.edges.push_back({name, is_step, "table"});
    if (step_.kind != Kind::query) continue;
    outcome_.rows_in +=
        rows_of({.relation = {from, {}, {}}, .oid = relation, .name = name, .is_step = is_step});
  }
  if (workspace_.dry) return;

  const std::string corrections = corrections_fingerprint(workspace_, outcome_);
  is_corrected_ = !corrections.empty();
  facts += fmt::format("{} {} {} {} {}", analysis_.definitions, analysis_.immutable, step_.as_view,
                       corrections,
                       sql::query_one<std::string>(
                           "SELECT extversion FROM pg_extension WHERE extname = 'pg_rinse'"));
  outcome_.fingerprint.recipe = recipe_of(facts);
}

// A view must give the rows that the step did, whenever it is read and by whomever.
std::string Builder::view() const {
  if (!step_.as_view || workspace_.dry || workspace_.sample || inputs_.size() != 1) return {};
  const Bound& input = inputs_[0];
  const flow::Branch& branch = step_.branches[0];
  const Outcome* maker = input.is_step ? workspace_.outcome_of(input.name) : nullptr;
  if (maker == nullptr || (numbered_ && step_.kind != Kind::merging) || is_corrected_ ||
      !analysis_.immutable || !analysis_.relations.empty() || !step_.exception_handler.empty() ||
      step_.on_failure.go_on || branch.inputs[0].with_replacements) {
    return {};
  }
  const FlowState& state = workspace_.destination;
  const std::string exceptions = state.table(flow::exceptions_of(step_.name));
  flow::Relation rows = step_.kind == Kind::clustering ? own_columns_of(input) : input.relation;
  if (step_.kind == Kind::clustering) {
    rows.rows = state.table(input.name);
    return flow::clustering_view(rows, state.table(labels_of_view(step_.name)), exceptions);
  }
  rows.rows = flow::Overlay(rows.columns).rows("t.row_id", state.table(input.name));
  if (step_.kind == Kind::mapping) return flow::mapping_view(branch, rows, exceptions);
  // Without an index on the cluster, each row of the view would cost a scan.
  const bool is_indexed = maker->kind == Kind::clustering && maker->name == input.name &&
                          is_kept_as_view(workspace_, *maker);
  return is_indexed ? flow::merging_view(branch, rows, exceptions) : "";
}

bool Builder::sources_have_changed() const {
  return std::ranges::any_of(sources_, [&](const std::string& from) {
    return contents_of(from).hash != workspace_.contents(from).hash;
  });
}

void Builder::check_unique(std::string_view rows, std::string_view what, std::string hint) const {
  if (workspace_.dry) return;
  const auto repeated = query<std::optional<std::string>>(
      fmt::format("SELECT rinse_key FROM {} AS r GROUP BY 1 HAVING count(*) > 1 OR rinse_key "
                  "IS NULL ORDER BY 1 LIMIT 1",
                  rows));
  if (repeated.empty()) return;
  const std::optional<std::string>& key = repeated[0];
  throw Error(key ? ERRCODE_UNIQUE_VIOLATION : ERRCODE_NOT_NULL_VIOLATION,
              key ? fmt::format("{} has the key {} more than once", what, in_quotes(*key))
                  : fmt::format("{} has a row whose key is NULL", what),
              std::move(hint));
}

void Builder::check_keys() const {
  for (const Bound& input : inputs_) {
    if (!input.key_is_claimed) continue;
    check_unique(input.relation.rows, input.name,
                 "Name another KEY, or copy the table first with CREATE QUERY.");
  }
}

void Builder::build() {
  if (step_.kind == Kind::mapping && may_patch()) capture_sources();
  check_keys();
  if (!workspace_.dry) analyze_inputs();
  switch (step_.kind) {
    case Kind::mapping: build_mapping(); break;
    case Kind::matching: build_matching(); break;
    case Kind::clustering: build_clustering(); break;
    case Kind::merging: build_merging(); break;
    default: advising(query_advice, [&] { build_query(); });
  }
  tables_.finish();
}

void Builder::lend_verdicts(const std::string& table, const std::string& other) {
  store::StoredVerdicts lent{"rinse_key", {}};
  const size_t inputs = other.empty() ? 1 : 2;
  const std::string first = key_prefix(0, inputs);
  const std::string last = key_prefix(inputs - 1, inputs);
  for (const auto& [pair, same] : verdicts_) {
    if (!pair.first.starts_with(first) || !pair.second.starts_with(last)) continue;
    lent.verdicts.push_back(
        {pair.first.substr(first.size()), pair.second.substr(last.size()), same});
  }
  lent_verdicts_.emplace(find_relation(table), std::move(lent),
                         other.empty() ? InvalidOid : find_relation(other));
}

// Joins are planned badly on a table that has no statistics.
void Builder::analyze_inputs() const {
  if (step_.kind == Kind::merging || (step_.kind == Kind::mapping && analysis_.relations.empty()))
    return;
  for (const Edge& edge : outcome_.edges) {
    const Outcome* input = edge.is_step ? workspace_.outcome_of(edge.input) : nullptr;
    if (input == nullptr || !input->staged || input->rows_changed) continue;
    if (source_named(quote_name(edge.input)).estimated_rows() == 0)
      execute("ANALYZE " + quote_name(edge.input));
  }
}

void Builder::build_mapping() {
  std::vector<flow::Part> parts;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    const bool repairs = repairs_[i] != InvalidOid && !workspace_.dry;
    flow::Job job = flow::mapping_job(
        step_.branches[i], repairs
                               ? with_repairs(inputs_[i], Source(repairs_[i]).sql_name(), tables_)
                               : inputs_[i].relation);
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
  }
  if (!verdicts_.empty()) lend_verdicts(keys[0], facts.same_input ? "" : keys[1]);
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
  if (execute(fmt::format("SELECT FROM {} AS r WHERE cluster IS NULL LIMIT 1",
                          input.relation.rows)) > 0) {
    throw Error(ERRCODE_NOT_NULL_VIOLATION,
                fmt::format("{} has a row whose cluster is NULL", in_quotes(input.name)),
                "Give such a row a cluster of its own.");
  }
  tables_.run(tables_.name(), flow::merging_job(step_.branches[0], input.relation), Head::row_id,
              {input.name});
}

void Builder::build_query() {
  const auto reads_step = [](const Edge& edge) { return edge.is_step; };
  // A list of constants, such as one of repairs, is part of the program.
  const bool is_constant = analysis_.relations.empty() && analysis_.functions.empty();
  const bool sampled = workspace_.sample && !is_constant &&
                       std::none_of(outcome_.edges.begin(), outcome_.edges.end(), reads_step);
  const std::string select =
      fmt::format("SELECT * FROM ({}) AS q{} OFFSET 0", sql_of(step_.query),
                  sampled ? fmt::format(" LIMIT {}", *workspace_.sample) : "");
  const Source shape = tables_.shape_of(select);
  for (const std::string& column : step_.key) {
    if (shape.find_column(column) != nullptr) continue;
    throw ProgramError(step_.offset(), fmt::format("the query has no column {}", in_quotes(column)),
                       "KEY takes columns of the query's result.", ERRCODE_UNDEFINED_COLUMN);
  }
  const Names& key = step_.key;
  const std::string keyed = flow::keyed_query(select, columns_of(shape.columns()),
                                              key.empty() ? "" : key_of(shape, key, "q"));
  std::string from = '(' + tables_.scoped(keyed) + ')';
  if (!key.empty()) {
    tables_.create(from = tables_.scratch("keyed"), keyed);
    check_unique(from, "the query", "Name other columns after KEY, or leave it out.");
  }
  tables_.number(tables_.name(), {{from, columns_of(tables_.shape_of(keyed).columns()),
                                   code_of(joined(key, ", ", std::identity())), step_.offset()}});
}

}  // namespace rinse::pg::flows
