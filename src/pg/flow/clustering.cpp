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

// An earlier CLUSTERING's column gives way. One of the user's own must not vanish.
flow::Relation Builder::own_columns_of(const Bound& member) const {
  const bool clusters_again =
      std::any_of(workspace_.outcomes.begin(), workspace_.outcomes.end(),
                  [](const Outcome& earlier) { return earlier.kind == flow::Kind::clustering; });
  flow::Relation relation = member.relation;
  if (member.is_step && clusters_again)
    std::erase_if(relation.columns, [](const flow::Column& c) { return c.name == "cluster"; });
  return relation;
}

// With row_id and the members' columns, and no rinse_key.
flow::Relation Builder::members() {
  const size_t count = inputs_.size() - (outcome_.clusters_pairs() ? 1 : 0);
  std::vector<StepTables::Part> parts;
  for (size_t i = 0; i < count; ++i) {
    flow::Branch all;
    all.inputs.emplace_back().alias = "member";
    flow::Relation relation = own_columns_of(inputs_[i]);
    relation.rows = tables_.without_failed(relation.rows);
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

// A SELECT of the pairs that pass, by their members' row_id, with a score.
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
  branch.select = {{flow::name_token("key", offset)},
                   {flow::name_token("other_key", offset)},
                   flow::labelled(flow::cast(score, "float8"), "score")};
  const std::string passed = tables_.scratch("passed");
  tables_.run(passed, flow::mapping_job(branch, pairs), Head::key, {inputs_.back().name});
  std::string select = "SELECT key, other_key, score FROM " + passed;
  if (!numbered_ && !by_source) return select;
  if (numbered_) {
    select = fmt::format(R"(SELECT x.row_id AS key, y.row_id AS other_key, score FROM {0} AS p
  JOIN {1} AS x ON (x.origin, x.key) = ({2}, p.key::text)
  JOIN {1} AS y ON (y.origin, y.key) = ({3}, p.other_key::text))",
                         passed, tables_.ids(), outcome_.edges[0].origin,
                         outcome_.edges[inputs_.size() - 2].origin);
  }
  if (by_source) {
    if (arguments.empty() && inputs_.size() == 2) {
      throw ProgramError(offset, "the pairs come from one input",
                         "Name the column that holds a row's source: BY by_source(column).");
    }
    select = fmt::format(R"(WITH sources AS (SELECT row_id, {} AS source FROM {} AS m)
SELECT p.*, x.source, y.source AS other_source FROM ({}) AS p
  JOIN sources AS x ON x.row_id = p.key JOIN sources AS y ON y.row_id = p.other_key)",
                         arguments.empty() ? "input" : sql_of(arguments[0]), members, select);
  }
  const std::string table = tables_.scratch("links");
  advising("Compute a row's source in a MAPPING, which can set the row aside.",
           [&] { tables_.create(table, select); });
  return "TABLE " + table;
}

// These two give a SELECT of key, a row_id, and cluster. Members that it leaves out stand alone.
std::string Builder::labels_by_pairs(const std::string& members) {
  std::string select =
      fmt::format("SELECT key, cluster FROM rinse.cluster_pairs({}, {}{})", literal(links(members)),
                  literal(flow::text_of(step_.method.name)), flow::options_of(step_.method));
  // With no pairs, this checks the algorithm's name.
  if (workspace_.dry) query(select);
  return select;
}

std::string Builder::labels_by_keys() {
  const flow::Method& method = step_.method;
  flow::Branch branch = step_.branches[0];
  branch.select = flow::learned_columns(method, own_columns_of(inputs_[0]));
  std::string keys;
  for (size_t i = 0; method.is("same") && i < branch.select.size(); ++i) {
    branch.select[i] = flow::labelled(branch.select[i], fmt::format("k{}", i + 1));
    append(keys, branch.select[i].back().value);
  }
  const std::string table = tables_.scratch("keys");
  tables_.run(table, flow::mapping_job(branch, inputs_[0].relation), Head::key, origin_of(0));
  attach(verdicts_, table);
  std::string labels =
      method.is("same")
          ? fmt::format(
                "SELECT rinse_key AS key, min(rinse_key) OVER (PARTITION BY {0}) AS cluster FROM "
                "{1} WHERE num_nulls({0}) = 0",
                keys, table)
          : fmt::format("SELECT key, cluster FROM rinse.dedupe({}, key => 'rinse_key'{})",
                        literal(table), flow::options_of(method));
  if (!numbered_) return labels;
  return fmt::format(
      "SELECT i.row_id AS key, cluster FROM ({}) AS l JOIN {} AS i ON (i.origin, i.key) = ({}, "
      "l.key::text)",
      labels, tables_.ids(), outcome_.edges[0].origin);
}

void Builder::build_clustering() {
  // A row whose keys raise an error is no member.
  std::string labels = outcome_.clusters_pairs() ? "" : labels_by_keys();
  const flow::Relation all = members();
  if (labels.empty()) labels = labels_by_pairs(all.rows);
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
                             list, all.rows, labels));
}

}  // namespace rinse::pg::flows
