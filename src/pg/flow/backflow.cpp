#include <fmt/core.h>

#include <algorithm>

#include "pg/flow/lineage.h"
#include "pg/flow/workspace.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"
#include "pg/write/change_log.h"

extern "C" {
#include <utils/builtins.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::flows {
namespace {

using flow::append;

// SQL for the text that the column would hold, given its namesake in the step `s`. A cast to the
// declared type would cut short a value that is too long, which the write must refuse.
std::string as_stored(const SourceColumn& column) {
  const std::string text = fmt::format(
      "rinse.stable_text({})",
      sql::from_text(fmt::format("rinse.stable_text(s.{})", identifier(column.name)), column));
  int32_t typmod = column.typmod;
  const char* type = call([&] {
    const Oid base = getBaseTypeAndTypmod(column.type, &typmod);
    return format_type_extended(base, typmod,
                                FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY);
  });
  return typmod < 0
             ? text
             : fmt::format("coalesce(rinse.stable_text(rinse.try_cast({0}, NULL::{1})), {0})", text,
                           to_utf8(type));
}

// How a source's rows lead to those of the steps after it.
class Paths {
 public:
  Paths(const Graph& graph, const Source& source) : graph_(graph), source_(source) {
    for (const StepState& step : graph.steps) {
      if (step.kind != flow::Kind::matching && step.kind < flow::Kind::query) follow(step);
    }
    if (steps_.empty()) {
      throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                  fmt::format("no step of flow {} can be traced to the rows of {}",
                              in_quotes(graph.flow.name), in_quotes(source.name())),
                  "Run the flow first. A MAPPING must read the table itself, by a key.");
    }
  }

  const Edge& first_edge() const { return *first_; }

  // The named step, or the last that has one row for a source row and shares a column with it.
  std::string choose_step(std::optional<std::string_view> wanted) const {
    const auto last = std::find_if(steps_.rbegin(), steps_.rend(), [&](const std::string& step) {
      return (!wanted || *wanted == step) && !shared_columns(step).empty() &&
             query(with(step, "SELECT FROM rinse_path GROUP BY key HAVING count(*) > 1 LIMIT 1"))
                 .empty();
    });
    if (last != steps_.rend()) return *last;
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("{} values for the columns of {}",
                            wanted ? in_quotes(*wanted) + " has no" : "no step has",
                            in_quotes(source_.name())),
                "The step needs one row for a row of the source, and a column of the same name.");
  }

  // Key, column name, value and new value, as the change log takes them, and `erases`.
  std::string changes(const std::string& step, const std::optional<Names>& only,
                      bool in_order) const {
    const std::vector<flow::Column> shared = shared_columns(step);
    const flow::Relation shape{{}, shared, {}};
    for (const std::string& name : only.value_or(Names())) {
      if (shape.find(name) != nullptr) continue;
      throw Error(
          ERRCODE_UNDEFINED_COLUMN,
          fmt::format("column {} cannot flow back from step {}", in_quotes(name), in_quotes(step)),
          "It must be in both tables, and be neither a key nor generated.");
    }
    std::string cells = "(NULL::text, NULL::text, NULL::text)";
    for (const flow::Column& column : shared) {
      if (only && std::find(only->begin(), only->end(), column.name) == only->end()) continue;
      append(cells, fmt::format("({}, rinse.stable_text(t.{}), {})", literal(column.name),
                                identifier(column.name), as_stored(source_.column(column.name))));
    }
    std::string key;
    for (const std::string& column : first_->key) append(key, "t." + identifier(column));
    return with(step, fmt::format(
                          R"(SELECT rinse.stable_text({0}({1})) AS key, cell.*,
                  cell.new_value IS NULL AND rinse.null_if_missing(cell.value) IS NOT NULL AS erases
           FROM {2} AS t JOIN rinse_path AS p ON p.key = {3}::text JOIN {4} AS s ON s.row_id = p.row_id,
             LATERAL (VALUES {5}) AS cell (name, value, new_value)
           WHERE cell.value COLLATE "C" IS DISTINCT FROM cell.new_value COLLATE "C"{6})",
                          first_->key.size() > 1 ? "ROW" : "", key, source_.sql_name(),
                          graph_.key_of(*first_, "t"), graph_.table_of(step, true), cells,
                          in_order ? " ORDER BY " + key + ", 2" : ""));
  }

 private:
  std::string name_of_path(const std::string& step) const {
    return fmt::format("rinse_path{}",
                       std::find(steps_.begin(), steps_.end(), step) - steps_.begin());
  }

  void follow(const StepState& step) {
    std::string select;
    for (const Edge& edge : step.edges) {
      if (!edge.is_by_row()) continue;
      if (!edge.is_step && edge.input == source_.sql_name() &&
          (first_ == nullptr || first_->key == edge.key)) {
        if (first_ == nullptr) first_ = &edge;
        append(select, graph_.links(step, edge), " UNION ALL ");
      } else if (edge.is_step &&
                 std::find(steps_.begin(), steps_.end(), edge.input) != steps_.end()) {
        append(select,
               fmt::format("SELECT p.key, links.row_id FROM {} AS p JOIN ({}) AS links ON "
                           "links.key = p.row_id::text",
                           name_of_path(edge.input), graph_.links(step, edge)),
               " UNION ALL ");
      }
    }
    if (select.empty()) return;
    steps_.push_back(step.name);
    paths_ +=
        fmt::format("{} AS (SELECT * FROM ({}) AS p WHERE row_id IN (SELECT row_id FROM {})), ",
                    name_of_path(step.name), select, graph_.table_of(step.name, true));
  }

  std::string with(const std::string& step, std::string_view select) const {
    return fmt::format("WITH {} rinse_path AS (TABLE {}) {}", paths_, name_of_path(step), select);
  }

  std::vector<flow::Column> shared_columns(const std::string& step) const {
    const flow::Relation cleaned{{}, columns_of(graph_.table_of(step, true)), {}};
    Names fixed = first_->key;
    fixed.emplace_back("row_id");
    for (const sql::TextRow& row : query("SELECT attname FROM pg_attribute WHERE attrelid = $1 AND "
                                         "(attgenerated <> '' OR attidentity <> '')",
                                         {oid(source_.oid())})) {
      fixed.push_back(*row[0]);
    }
    std::vector<flow::Column> columns = columns_of(source_.oid());
    std::erase_if(columns, [&](const flow::Column& column) {
      return cleaned.find(column.name) == nullptr ||
             std::find(fixed.begin(), fixed.end(), column.name) != fixed.end();
    });
    return columns;
  }

  const Graph& graph_;
  const Source& source_;
  const Edge* first_ = nullptr;
  Names steps_;
  std::string paths_;
};

// The cleaned values would undo whatever was written since the run.
void complain_of_change(const Source& source, bool dry_run) {
  const std::string message =
      fmt::format("{} has changed since the flow read it", in_quotes(source.name()));
  const char* hint =
      "Run the flow again first; on a busy table, in one transaction with LOCK TABLE.";
  if (!dry_run) throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE, message, hint);
  notice(message, hint);
}

// A NULL may mean no more than that a UNION, a handler or a lenient reader had no value to give.
// Returns how many it listed.
uint64_t list_changes(const std::string& changes, bool erase, const std::string& step, Value run_id,
                      Rows& rows) {
  uint64_t listed = 0;
  uint64_t spared = 0;
  sql::with_fresh_snapshot([&] {
    scan(changes, [&](const Batch& batch) {
      for (size_t i = 0; i < batch.rows(); ++i) {
        const auto field = [&](size_t column) { return batch.column(column)[i]; };
        if (!erase && field(4) == "true") {
          ++spared;
        } else {
          ++listed;
          rows.add({field(0), field(1), field(2), field(3), step, run_id});
        }
      }
    });
  });
  if (spared == 0) return listed;
  notice(fmt::format("step {} has NULL for {} of the source's values, which is not written back",
                     in_quotes(step), spared),
         "To write NULL there too, pass erase => true.");
  return listed;
}

void write_back(const store::Run& run, const Source& source, const Names& key,
                const std::string& changes, uint64_t listed) {
  const auto key_column = key.size() == 1 ? std::optional<std::string_view>(key[0]) : std::nullopt;
  if (!key_column && key != names_of(source.primary_key())) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
                "a KEY of several columns must be the primary key for backflow",
                "Make it the primary key.");
  }
  uint64_t cells = 0;
  with_immediate_constraints(
      {{source.oid()}}, [&] { cells = ChangeLog(run).change_cells(source, key_column, changes); });
  if (cells < listed) {
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("a guard or trigger of {} held back {} of the values to be written",
                            in_quotes(source.name()), listed - cells),
                "Nothing was written. Correct the flow, leave the column out of \"columns\", or "
                "give the rule on_fail => 'flag'.");
  }
  run.finish({{"cells_changed", cells}});
}

}  // namespace

RINSE_FUNCTION(backflow) {
  const bool dry_run = args.boolean(2);
  const Flow flow = dry_run ? Flow::named(args.text(0)) : Flow::locked(args.text(0));
  const Source source(args.oid(1));
  const std::optional<std::string_view> wanted = args.optional_text(3);
  const std::optional<Names> columns = args.optional_texts(4);
  const bool erase = args.boolean(5);
  const Graph graph(flow, flow.name);
  Rows rows(args);
  flow.as_owner([&] {
    if (!dry_run) lock_for_change(source);
    const Paths paths(graph, source);
    const std::string step = paths.choose_step(wanted);
    const std::string changes =
        fmt::format("SELECT key, name, value, new_value FROM ({}) AS cells WHERE {} OR NOT erases",
                    paths.changes(step, columns, false), erase);
    const Edge& edge = paths.first_edge();
    if (contents_of(plain_rows(edge.input, edge.key)).hash != edge.contents) {
      if (query(changes + " LIMIT 1").empty()) return;
      complain_of_change(source, dry_run);
    }
    std::optional<store::Run> run;
    if (!dry_run) run.emplace("backflow", source);
    const uint64_t listed = list_changes(paths.changes(step, columns, true), erase, step,
                                         run ? Value(run->id()) : Value(), rows);
    if (run) write_back(*run, source, edge.key, changes, listed);
  });
  return Rows::done();
}

}  // namespace rinse::pg::flows
