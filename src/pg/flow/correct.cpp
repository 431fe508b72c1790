#include <fmt/core.h>

#include <algorithm>

#include "pg/flow/lineage.h"
#include "pg/runtime/rows.h"
#include "pg/sql/source.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg::flows {
namespace {

using flow::Kind;

class Correction {
 public:
  Correction(const Graph& graph, std::string_view column, std::optional<std::string_view> value,
             Oid author)
      : graph_(graph), column_(column), value_(value), author_(author) {}

  void apply(const std::string& table, const std::string& key) const {
    const StepState& step = *graph_.maker_of(table);
    const std::string name = graph_.table_of(table, true);
    const std::vector<sql::TextRow> found =
        query(fmt::format("SELECT row_id FROM {} WHERE row_id = $1::bigint", name), {key});
    if (found.empty()) {
      throw Error(ERRCODE_NO_DATA_FOUND,
                  fmt::format("{} has no row with the key {}", in_quotes(table), in_quotes(key)),
                  "Give a row_id.");
    }
    const std::string row_id = *found[0][0];
    if (table != step.name) {
      apply_to_input(step, row_id);
      return;
    }
    const std::string cast = checked_cast(name, {"row_id"});
    query(fmt::format("UPDATE {} SET {} = {} WHERE row_id = {}", name, identifier(column_), cast,
                      row_id),
          {value_});
    // The table no longer follows from its fingerprint, even if the correction is withdrawn.
    query(fmt::format("UPDATE {} SET fingerprint = '' WHERE step = $1",
                      graph_.shelf.table("rinse_steps")),
          {step.name});
    if (step.kind == Kind::publish) {
      apply(step.edges[0].input, row_id);
    } else {
      keep(step.name, step.identity, anchor_of(step, row_id), cast);
    }
  }

 private:
  // An exception has no columns of its own to mend: it is the step's input that is wrong.
  void apply_to_input(const StepState& step, const std::string& row_id) const {
    if (step.kind != Kind::mapping && (step.kind != Kind::clustering || step.clusters_pairs())) {
      throw Error(ERRCODE_WRONG_OBJECT_TYPE,
                  fmt::format("an exception of a {} stands for several rows", name_of(step.kind)),
                  "Find them with rinse.trace, and correct the one that is wrong.");
    }
    for (const Edge& edge : step.edges) {
      if (edge.via == "table") continue;
      for (const sql::TextRow& link :
           query(graph_.links(step, edge, {}, fmt::format("ARRAY[{}]", row_id)))) {
        if (edge.is_step) {
          apply(edge.input, *link[0]);
          continue;
        }
        keep("", source_identity(Source(find_relation(edge.input)), edge.key), *link[0],
             checked_cast(edge.input, edge.key));
      }
    }
  }

  // SQL that gives the value in $1 the column's type.
  std::string checked_cast(const std::string& table, const Names& key) const {
    const Source source(find_relation(table));
    source.column(column_);
    if (std::find(key.begin(), key.end(), column_) != key.end()) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                  fmt::format("the key {} cannot be corrected", in_quotes(column_)),
                  "It is how the flow knows the row from one run to the next.");
    }
    return "$1::text::" + flow::Relation{{}, columns_of(table), {}}.find(column_)->type;
  }

  // A merged row's correction follows its first member, whichever cluster that comes to be in.
  std::string anchor_of(const StepState& step, const std::string& row_id) const {
    if (step.kind != Kind::merging || step.edges[0].via != "cluster" || !step.edges[0].is_step)
      return row_id;
    return query(fmt::format("SELECT min(row_id) FROM {} WHERE cluster = {}",
                             graph_.table_of(step.edges[0].input, true), row_id))[0][0]
        .value_or(row_id);
  }

  // In a form that means the same under any DateStyle and TimeZone.
  void keep(std::string_view step, const std::string& identity, const std::string& key,
            const std::string& cast) const {
    query(fmt::format(R"(
            INSERT INTO {} VALUES ($2, $3, $4, $5, rinse.stable_text({}), pg_get_userbyid($6), clock_timestamp())
            ON CONFLICT (step, identity, column_name, key) DO UPDATE
              SET (value, corrected_by, corrected_at) = (excluded.value, excluded.corrected_by, excluded.corrected_at))",
                      graph_.flow.table("rinse_corrections"), cast),
          {value_, step, identity, key, column_, oid(author_)});
  }

  const Graph& graph_;
  std::string column_;
  std::optional<std::string_view> value_;
  Oid author_;
};

}  // namespace

RINSE_FUNCTION(correct) {
  // Reading the graph again sees the run that the lock may have waited for.
  Flow::locked(require_step_table(args.oid(0)).graph.flow.name);
  const StepTable table = require_step_table(args.oid(0));
  const Correction correction(table.graph, args.text(2), args.optional_text(3), GetUserId());
  table.graph.flow.as_owner([&] { correction.apply(table.name, std::string(args.text(1))); });
  return Rows::done();
}

}  // namespace rinse::pg::flows
