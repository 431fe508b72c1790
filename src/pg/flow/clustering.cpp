// The part of Builder that makes a CLUSTERING.

#include <fmt/core.h>

#include <algorithm>

#include "pg/flow/builder.h"

namespace rinse::pg::flows {

using flow::append;
using flow::Head;
using flow::ProgramError;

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
    if (step_.method.is("learned")) verdicts_ = verdicts_on(workspace_, outcome_.edges[0]);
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

// With row_id and the members' columns, and no rinse_key.
flow::Relation Builder::members() {
  const bool has_pairs = !step_.method.is("same") && !step_.method.is("learned");
  const size_t count = inputs_.size() - (has_pairs ? 1 : 0);
  // An earlier CLUSTERING's column gives way. One of the user's own must not vanish.
  const bool clusters_again =
      std::any_of(workspace_.outcomes.begin(), workspace_.outcomes.end(),
                  [](const Outcome& earlier) { return earlier.kind == flow::Kind::clustering; });
  std::vector<StepTables::Part> parts;
  for (size_t i = 0; i < count; ++i) {
    flow::Branch all;
    all.inputs.emplace_back().alias = "member";
    flow::Relation relation = inputs_[i].relation;
    if (inputs_[i].is_step && clusters_again)
      std::erase_if(relation.columns, [](const flow::Column& c) { return c.name == "cluster"; });
    flow::Job job = flow::mapping_job(all, relation);
    if (count > 1)
      job.columns = fmt::format("{}::text AS input, {}", literal(inputs_[i].name), job.columns);
    const std::string select = flow::statement_of(job, numbered_ ? Head::origin : Head::row_id);
    parts.push_back({'(' + select + ')', tables_.columns_of_select(select),
                     outcome_.edges[i].origin, step_.offset()});
  }
  if (!numbered_) return {parts[0].from, parts[0].columns, {"row_id"}};
  const std::string table = tables_.scratch("members");
  tables_.number(table, parts);
  return {table, columns_of(table), {"row_id"}};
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
        "WITH sources AS (SELECT row_id, {} AS source FROM {} AS m)\nSELECT p.*, x.source, "
        "y.source AS "
        "other_source FROM ({}) AS p"
        "\n  JOIN sources AS x ON x.row_id = p.key JOIN sources AS y ON y.row_id = p.other_key",
        arguments.empty() ? "input" : sql_of(arguments[0]), members, select);
  }
  std::string table = tables_.scratch("links");
  tables_.create(table, select);
  return table;
}

// A SELECT of key and cluster. Members that it leaves out stand alone.
std::string Builder::cluster_labels(const flow::Relation& members) {
  const flow::Method& method = step_.method;
  if (!method.is("same") && !method.is("learned")) {
    std::string select = fmt::format("SELECT key, cluster FROM rinse.cluster_pairs({}, {}{})",
                                     literal("TABLE " + links(members.rows)),
                                     literal(flow::text_of(method.name)), flow::options_of(method));
    // With no pairs, this checks the algorithm's name.
    if (workspace_.dry) query(select);
    return select;
  }
  flow::Relation relation{fmt::format("(SELECT row_id AS rinse_key, * FROM {} AS m)", members.rows),
                          members.columns, inputs_[0].relation.key};
  relation.key.emplace_back("row_id");
  flow::Branch branch = step_.branches[0];
  branch.select = flow::learned_columns(method, relation);
  const std::string keyed = flow::statement_of(flow::mapping_job(branch, relation), Head::key);
  if (method.is("learned")) {
    const std::string table = tables_.scratch("keys");
    tables_.create(table, keyed);
    attach(passed_on(workspace_, verdicts_, step_.name, outcome_.edges[0], members.rows), table);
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
  const flow::Relation all = members();
  std::string list;
  for (const flow::Column& column : all.columns) {
    if (column.name != "row_id") list += ", m." + identifier(column.name);
  }
  // A cluster is known by its first member, so that later rows do not renumber it.
  tables_.create(tables_.name(),
                 fmt::format(R"(SELECT row_id, coalesce(c.cluster, row_id) AS cluster{}
FROM {} AS m
  LEFT JOIN (SELECT key::bigint AS row_id, min(key::bigint) OVER (PARTITION BY cluster) AS cluster
             FROM ({}) AS labels) AS c USING (row_id))",
                             list, all.rows, cluster_labels(all)));
}

}  // namespace rinse::pg::flows
