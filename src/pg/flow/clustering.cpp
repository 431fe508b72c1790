// The part of Builder that makes a CLUSTERING.

#include <fmt/core.h>

#include "pg/flow/builder.h"
#include "pg/match/cluster_pairs.h"

namespace rinse::pg::flows {

using flow::Head;

// The inputs are the members, and then the pairs if there are any.
void Builder::examine_clustering() {
  const flow::Branch& branch = step_.branches[0];
  const flow::Input& from = branch.inputs[0];
  if (step_.method.takes_rows()) {
    examine_method(from, bind(from));
    trace_to(1, true);
    if (step_.method.learns()) verdicts_ = verdicts_on(workspace_, outcome_.edges);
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
  verdicts_ = verdicts_on(workspace_, outcome_.edges);
  inputs_.push_back(pairs);
  outcome_.edges.push_back({pairs.name, true, "pairs"});
  examine(flow::mapping_job(branch, pairs.stub()));
  if (!step_.method.is("by_source")) examine_method(from, pairs);
  // Any other name is the user's own function.
  analysis_.immutable &=
      sql::execute("SELECT FROM pg_proc WHERE proname = $1", {step_.method.name.back().value}) == 0;
}

// An earlier CLUSTERING's column gives way. One of the user's own must not vanish.
flow::Relation Builder::own_columns_of(const Bound& member) const {
  const bool clusters_again =
      std::ranges::count(workspace_.outcomes, Kind::clustering, &Outcome::kind) > 0;
  flow::Relation relation = member.relation;
  if (member.is_step && clusters_again)
    std::erase_if(relation.columns, [](const flow::Column& c) { return c.name == "cluster"; });
  return relation;
}

// With row_id and the members' columns, and no rinse_key.
flow::Relation Builder::members() {
  const size_t count = inputs_.size() - (outcome_.clusters_pairs() ? 1 : 0);
  std::vector<flow::Part> parts;
  for (size_t i = 0; i < count; ++i) {
    flow::Branch all;
    all.inputs.emplace_back().alias = "member";
    flow::Relation relation = own_columns_of(inputs_[i]);
    relation.rows = tables_.without_failed(relation.rows);
    flow::Job job = flow::mapping_job(all, relation);
    if (count > 1)
      job.columns = fmt::format("{}::text AS input, {}", quote_text(inputs_[i].name), job.columns);
    const std::string select = flow::statement_of(job, numbered_ ? Head::origin : Head::row_id);
    parts.push_back({'(' + select + ')', columns_of(tables_.shape_of(select).columns()),
                     outcome_.edges[i].origin, step_.offset()});
  }
  if (!numbered_) return {parts[0].from, parts[0].columns, {"row_id"}};
  const std::string table = tables_.scratch("members");
  tables_.number(table, parts);
  return {table, columns_of(table), {"row_id"}};
}

// A SELECT of the pairs that pass, by their members' row_id, with a score.
std::string Builder::links(const std::string& members) {
  const Bound& pairs = inputs_.back();
  const std::vector<flow::Tokens>& arguments = step_.method.arguments;
  const bool by_source = step_.method.is("by_source");
  const std::string passed = tables_.scratch("passed");
  tables_.run(passed, flow::mapping_job(flow::scored_pairs(step_, pairs.relation), pairs.relation),
              Head::key, {pairs.name});
  std::string select = "SELECT key, other_key, score FROM " + passed;
  if (!numbered_ && !by_source) return select;
  if (numbered_) {
    select = flow::pairs_by_row_id(select, tables_.ids(), outcome_.edges[0].origin,
                                   outcome_.edges[inputs_.size() - 2].origin);
  }
  if (by_source) {
    if (arguments.empty() && inputs_.size() == 2) {
      throw ProgramError(step_.method.name[0].offset, "the pairs come from one input",
                         "Name the column that holds a row's source: BY by_source(column).");
    }
    select = flow::pairs_with_sources(select, members,
                                      arguments.empty() ? "input" : sql_of(arguments[0]));
  }
  const std::string table = tables_.scratch("links");
  advising("Compute a row's source in a MAPPING, which can set the row aside.",
           [&] { tables_.create(table, select); });
  return "TABLE " + table;
}

// By their row_id.
std::vector<store::StoredVerdict> Builder::verdicts_among(const std::string& members) const {
  const size_t count = inputs_.size() - 1;
  std::string renaming;
  for (size_t i = 0; numbered_ && i < count; ++i) {
    flow::append(renaming,
                 fmt::format("SELECT {} || i.key, row_id FROM {} AS i JOIN {} AS m USING (row_id) "
                             "WHERE i.origin = {}",
                             quote_text(key_prefix(i, count)), tables_.ids(), members,
                             outcome_.edges[i].origin),
                 " UNION ALL ");
  }
  if (!numbered_) renaming = fmt::format("SELECT row_id::text, row_id FROM {} AS m", members);
  std::vector<store::StoredVerdict> verdicts;
  for (const auto& [pair, same] : renamed(verdicts_, renaming))
    verdicts.push_back({pair.first, pair.second, same});
  return verdicts;
}

// These two give a SELECT of key, a row_id, and cluster. Members that it leaves out stand alone.
std::string Builder::labels_by_pairs(const std::string& members) {
  const std::string pairs = links(members);
  const std::string algorithm = flow::text_of(step_.method.name);
  if (verdicts_.empty()) {
    std::string select =
        fmt::format("SELECT key, cluster FROM rinse.cluster_pairs({}, {}{})", quote_text(pairs),
                    quote_text(algorithm), flow::options_of(step_.method));
    // With no pairs, this checks the algorithm's name.
    if (workspace_.dry) execute(select);
    return select;
  }
  const std::vector<store::StoredVerdict> verdicts = verdicts_among(members);
  Labels labels(INT8OID);
  sql::with_fresh_snapshot([&] {
    cluster_listed_pairs(pairs, algorithm, verdicts,
                         [&](Cell key, int64_t cluster) { labels.add(key, cluster); });
  });
  return labels.keep(tables_);
}

std::string Builder::labels_by_keys() {
  const flow::Branch branch = flow::compared_keys(step_, own_columns_of(inputs_[0]));
  const std::string table = tables_.scratch("keys");
  tables_.run(table, flow::mapping_job(branch, inputs_[0].relation), Head::key, origin_of(0));
  lend_verdicts(table);
  std::string labels = step_.method.is("duplicates") ? labels_of_duplicates(table)
                                                     : flow::labels_by_keys(step_.method, table);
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
  tables_.create(tables_.name(), flow::clustered(all, labels));
}

}  // namespace rinse::pg::flows
