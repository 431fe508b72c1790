#include "pg/flow/changes.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/repair/repairs.h"
#include "pg/flow/repairs.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"

namespace rinse::pg::flows {
namespace {

bool is_string(Oid type) { return type == TEXTOID || type == VARCHAROID || type == BPCHAROID; }

// How a column of a step's input is compared with its namesake in the step.
enum class Watch { not_at_all, for_null, for_any_change };

Watch watch_of(const SourceColumn& before, const SourceColumn* after) {
  if (after == nullptr || before.name == "row_id") return Watch::not_at_all;
  const Oid was = sql::without_domain(before).type;
  const Oid is = sql::without_domain(*after).type;
  return was == is || (is_string(was) && is_string(is)) ? Watch::for_any_change : Watch::for_null;
}

// Takes each row twice, as it was and as it is, and tells how the two differ.
class CellComparison {
 public:
  CellComparison(const StepState& step, Names names, std::vector<Watch> watches,
                 const repair::Model& model, FunctionRef<void(const Change&)> visit)
      : step_(step),
        names_(std::move(names)),
        watches_(std::move(watches)),
        model_(model),
        visit_(visit) {
    reset();
  }

  // The key comes last.
  void add(const Batch& batch) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      std::vector<Column>& side = sides_[rows_++ % 2];
      for (size_t i = 0; i < side.size(); ++i) {
        side[i].append(batch.column(i).subspan(row, 1));
        bytes_ += sizeof(Cell) + batch.column(i)[row].size();
      }
      if (rows_ % 2 == 0 && bytes_ >= bytes_at_once) tell();
    }
  }

  void tell() {
    const repair::Repairs repairs(std::move(sides_[0]), model_);
    const std::vector<Column>& after = sides_[1];
    const std::string by_step = fmt::format("step {} changed it", in_quotes(step_.name));
    InterruptTicker ticker;
    for (repair::Row row = 0; row < after.back().rows(); ++row, ticker.tick(after.size())) {
      for (size_t i = 0; i < names_.size(); ++i) {
        Change change{after.back().cell(row),
                      names_[i],
                      repairs.original(i).cell(row),
                      after[i].cell(row),
                      {},
                      by_step,
                      "step"};
        const bool is_same = change.old_value == change.new_value &&
                             is_null(change.old_value) == is_null(change.new_value);
        if (is_same || watches_[i] == Watch::not_at_all) continue;
        if (watches_[i] == Watch::for_null && !is_null(change.new_value)) continue;
        explain(change, watches_[i], repairs.finding(i, row));
        visit_(change);
      }
    }
    reset();
  }

 private:
  static constexpr size_t bytes_at_once = 4 << 20;

  void reset() {
    for (std::vector<Column>& side : sides_) side = std::vector<Column>(names_.size() + 1);
    bytes_ = 0;
  }

  void explain(Change& change, Watch watch, const repair::Finding* repair) const {
    const auto as = [&](Cell basis, std::string_view kind, std::string_view reason) {
      change.basis = basis;
      change.kind = kind;
      change.reason = reason;
    };
    if (repair != nullptr && repair->action == repair::Action::replace &&
        repair->suggestion == change.new_value) {
      as(name_of(repair->basis), name_of(repair->fault), repair->reason);
    } else if (step_.kind == Kind::merging) {
      as("duplicate", "merged_value", "it comes from the rows that were merged into this one");
    } else if (watch == Watch::for_null) {
      as("form", "stand_in", "it stands for a missing value");
    }
  }

  const StepState& step_;
  Names names_;
  std::vector<Watch> watches_;
  const repair::Model& model_;
  FunctionRef<void(const Change&)> visit_;
  std::array<std::vector<Column>, 2> sides_;
  uint64_t rows_ = 0;
  size_t bytes_ = 0;
};

// SQL for the source's key of the step's row `alias`, and what to join for it.
std::pair<std::string, std::string> source_key(const std::string& keys, std::string_view alias) {
  if (keys.empty()) return {fmt::format("{}.row_id::text", alias), {}};
  return {"k.key", fmt::format(" JOIN ({}) AS k ON k.row_id = {}.row_id", keys, alias)};
}

}  // namespace

Changes::Changes(const Graph& graph, const StepState& publication, std::string_view source)
    : graph_(graph) {
  std::set<std::string> wanted = {publication.edges.at(0).input};
  for (size_t i = graph.steps.size(); i-- > 0;) {
    const auto& step = graph.steps[i];
    if (!wanted.contains(step.name) || step.kind == Kind::matching) continue;
    steps_.insert(steps_.begin(), &step);
    for (const Edge& edge : step.edges) {
      if (edge.is_step && edge.is_by_row()) wanted.insert(edge.input);
    }
  }
  std::map<std::string, std::string> keys_of;
  for (const StepState* step : steps_) {
    for (const Edge& edge : step->edges) {
      if (edge.is_step ? !keys_of.contains(edge.input) : edge.input != source) continue;
      if (step->kind == Kind::query && !edge.is_step) keys_of.emplace(step->name, "");
      if (!edge.is_by_row()) continue;
      std::string keys = edge.is_step ? keys_of.at(edge.input) : "";
      if (edge.via == "key" && keys.empty()) {
        keys = graph.links(*step, edge);
      } else if (edge.via == "key") {
        keys = fmt::format(
            "SELECT k.key, l.row_id FROM ({}) AS k JOIN ({}) AS l ON l.key = k.row_id::text", keys,
            graph.links(*step, edge));
      }
      keys_of.emplace(step->name, keys);
      if (step->kind != Kind::clustering) hops_.push_back({step, &edge, keys});
    }
  }
}

bool Changes::can_be_told() const {
  return std::ranges::all_of(hops_, [](const Hop& hop) {
    const Edge& edge = *hop.edge;
    return edge.is_step || (find_relation(edge.input) != InvalidOid &&
                            contents_of(plain_rows(edge.input, edge.key)).hash == edge.contents);
  });
}

void Changes::for_each(FunctionRef<void(const Change&)> visit) const {
  for (const Hop& hop : hops_) {
    compare_cells(hop, visit);
    if (hop.edge->via == "cluster" && hop.edge->is_step) list_merged(hop, visit);
  }
}

// A join of the input as t and the step as s. A merged row meets its first member.
std::string Changes::before_and_after(const Hop& hop) const {
  const Edge& edge = *hop.edge;
  std::string sql = fmt::format("{} AS t ", graph_.table_of(edge.input, edge.is_step));
  if (edge.via == "key") {
    sql += fmt::format("JOIN ({}) AS l ON l.key = {}::text ", graph_.links(*hop.step, edge),
                       graph_.key_of(edge));
  }
  sql += fmt::format("JOIN {} AS s ON s.row_id = {}{}", graph_.table_of(hop.step->name),
                     edge.via == "key" ? "l.row_id" : graph_.key_of(edge),
                     source_key(hop.keys, "s").second);
  return sql;
}

// A condition on s. A row that a later step sets aside has only its reason there.
std::string Changes::stays_to_the_end(const Hop& hop) const {
  std::string sql = "true";
  for (auto later = std::ranges::find(steps_, hop.step) + 1; later != steps_.end(); ++later) {
    if ((*later)->identity != hop.step->identity || (*later)->exceptions.value_or(0) == 0) continue;
    sql += fmt::format(" AND NOT EXISTS (SELECT FROM {} AS e WHERE e.row_id = s.row_id)",
                       graph_.table_of(flow::exceptions_of((*later)->name)));
  }
  return sql;
}

void Changes::compare_cells(const Hop& hop, FunctionRef<void(const Change&)> visit) const {
  const Source input = source_named(graph_.table_of(hop.edge->input, hop.edge->is_step));
  const Source output = source_named(graph_.table_of(hop.step->name));
  std::vector<Watch> watches;
  std::string before;
  std::string after;
  std::string differs = "false";
  for (const SourceColumn& column : input.columns()) {
    const SourceColumn* namesake = output.find_column(column.name);
    const Watch watch = watches.emplace_back(watch_of(column, namesake));
    const std::string was = fmt::format("({}) COLLATE \"C\"", sql::as_text("t", column));
    const std::string is = watch == Watch::not_at_all
                               ? "NULL"
                               : fmt::format("({}) COLLATE \"C\"", sql::as_text("s", *namesake));
    before += was + ", ";
    after += is + ", ";
    if (watch == Watch::for_any_change)
      differs += fmt::format(" OR {} IS DISTINCT FROM {}", was, is);
    if (watch == Watch::for_null)
      differs += fmt::format(" OR num_nulls(s.{0}) > num_nulls(t.{0})", quote_name(column.name));
  }
  const Names names = names_of(input.columns());
  repair::Model model;
  for (const Edge& edge : hop.step->edges) {
    if (edge.via == "repairs" && edge.origin == hop.edge->origin)
      model = flow::model_of(read_repairs(graph_.table_of(edge.input, edge.is_step)), names);
  }
  CellComparison comparison(*hop.step, names, std::move(watches), model, visit);
  scan(fmt::format(R"(SELECT side.* FROM {0}, LATERAL (VALUES ({1}{3}, 0), ({2}{3}, 1)) AS side
                      WHERE {4} AND ({5}) ORDER BY s.row_id, {6})",
                   before_and_after(hop), before, after, source_key(hop.keys, "s").first,
                   stays_to_the_end(hop), differs, names.size() + 2),
       [&](const Batch& batch) { comparison.add(batch); });
  comparison.tell();
}

void Changes::list_merged(const Hop& hop, FunctionRef<void(const Change&)> visit) const {
  const auto [key, join] = source_key(hop.keys, "t");
  scan(fmt::format(R"(SELECT {}, to_jsonb(t.*) - 'row_id' - 'cluster', t.cluster FROM {} AS t{}
                      WHERE t.cluster <> t.row_id AND t.cluster IN (SELECT row_id FROM {})
                      ORDER BY t.row_id)",
                   key, graph_.table_of(hop.edge->input), join, graph_.table_of(hop.step->name)),
       [&](const Batch& batch) {
         for (size_t row = 0; row < batch.rows(); ++row) {
           const Cell kept = batch.column(2)[row];
           visit({batch.column(0)[row],
                  {},
                  batch.column(1)[row],
                  kept,
                  "duplicate",
                  fmt::format("it was merged into the row with row_id {}", kept),
                  "merged_row"});
         }
       });
}

}  // namespace rinse::pg::flows
