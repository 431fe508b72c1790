#include "pg/write/insertion.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/column/arena.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/expression.h"
#include "pg/sql/row_key.h"
#include "pg/write/bad_rows.h"
#include "pg/write/deletion.h"
#include "pg/write/fingerprint.h"
#include "pg/write/stamps.h"
#include "pg/write/ties.h"

extern "C" {
#include <catalog/pg_class.h>
#include <optimizer/optimizer.h>
}

namespace rinse::pg {
namespace {

bool has_lost_a_column(const ChangeStep& step) {
  return std::ranges::any_of(step.columns, [](const auto& column) { return !column; });
}

std::string own_rows(const Source& table) {
  return (table.kind() == RELKIND_RELATION ? "ONLY " : "") + table.sql_name();
}

// SQL for the fingerprint of the row `t`, or of its key. No columns give an empty one.
std::string fingerprint_sql(std::span<const SourceColumn> columns) {
  return fmt::format(
      "{} COLLATE \"C\"",
      columns.empty() ? "''"
                      : fmt::format("rinse.row_fingerprint(ROW({}))", column_list(columns, "t")));
}

std::vector<SourceColumn> logged_columns(const ChangeStep& step) {
  std::vector<SourceColumn> columns;
  for (const auto& column : step.columns) {
    if (column) columns.push_back(*column);
  }
  return columns;
}

constexpr std::string_view each_print = "string_to_table(new_value, ' ') COLLATE \"C\"";

// The columns that a fingerprint does not cover: those added since, and those that the load could
// neither foresee nor read. A stamp of the last change does not count beside a key.
struct OtherColumns {
  explicit OtherColumns(const ChangeStep& step) {
    const Table table(step.table.oid());
    const std::vector<SourceColumn> logged = logged_columns(step);
    const Stamps stamps(table);
    for (const SourceColumn& column : table.columns()) {
      if (table.attribute(column).attgenerated != 0 ||
          (stamps.moves(column) && !step.key.empty()) ||
          std::ranges::count(logged, column.number, &SourceColumn::number) > 0) {
        continue;
      }
      Expr* formula = table.default_of(column);
      if (call([&] { return contain_mutable_functions(reinterpret_cast<Node*>(formula)); })) {
        tell_rows_apart = true;
        continue;
      }
      const Value usual =
          formula == nullptr ? Value() : Expression(formula).evaluate(*new_null_row(table.shape()));
      const std::string text = sql::as_text("t", column);
      are_untouched += usual.null ? fmt::format(" AND {} IS NULL", text)
                                  : fmt::format(" AND ({} = {}) IS NOT FALSE", text,
                                                quote_text(TextOutput(column.type)(usual.datum)));
    }
  }

  // SQL that is true when each is NULL or has its default.
  std::string are_untouched = "true";
  // One has a default such as a serial number, so equal rows cannot stand in for each other.
  bool tell_rows_apart = false;
};

// Gives the reason "other rows refer to it" to each of the `found` rows that has a descendant in
// its own table which stays. The rest can then go together.
std::string sparing_ancestors(const std::string& found, std::span<const Tie> own_ties) {
  const std::string edges = joined(own_ties, " UNION ALL ", [](const Tie& tie) {
    return fmt::format(R"(SELECT c.tableoid, c.ctid, p.tableoid, p.ctid FROM {0} c JOIN {0} p ON {1}
                          WHERE (p.tableoid, p.ctid) IN (SELECT relation, tid FROM found))",
                       tie.rows_of(tie.child), tie.joins("p", "c"));
  });
  return fmt::format(
      R"(WITH RECURSIVE found AS ({}), edges (relation, tid, parent_relation, parent_tid) AS ({}),
           held (relation, tid) AS (
             SELECT parent_relation, parent_tid FROM edges e WHERE NOT EXISTS (
               SELECT FROM found f WHERE (f.relation, f.tid) = (e.relation, e.tid) AND why IS NULL)
             UNION SELECT parent_relation, parent_tid FROM held JOIN edges USING (relation, tid))
         SELECT relation, tid, print,
                coalesce(why, CASE WHEN held.tid IS NOT NULL THEN 'other rows refer to it' END)
         FROM found LEFT JOIN held USING (relation, tid))",
      found, edges);
}

class Removal final : private Sieve {
 public:
  explicit Removal(const ChangeStep& step) : step_(step), log_(log_of(step.table).sql_name()) {
    for (const Tie& tie : ties_to(step.table)) {
      if (tie.parent.oid() != step.table.oid() || !sql::has_rights_of(tie.child.owner())) continue;
      (tie.child.oid() == step.table.oid() ? own_ties_ : other_ties_).push_back(tie);
    }
  }

  Reversed run() {
    if (!has_lost_a_column(step_)) delete_found();
    const uint64_t left = keep_the_rest();
    outcomes_.clear();
    return {deleted_, left};
  }

 private:
  struct Found {
    Place place;
    Cell print;
  };
  static constexpr size_t rows_at_once = 1 << 16;
  static constexpr Oid found_types[] = {OIDOID, TIDOID, TEXTOID, TEXTOID};
  static constexpr Oid outcome_types[] = {TEXTOID, TEXTOID};

  // Each row's place and fingerprint, and a reason if another table's rows hold it. Of rows that
  // are equal, those that later loads have inserted are spoken for.
  std::string finding() const {
    const OtherColumns others(step_);
    std::string joins;
    std::string reasons;
    int count = 0;
    for (const Tie& tie : other_ties_) {
      const std::string alias = fmt::format("c{}", ++count);
      joins +=
          fmt::format(" LEFT JOIN (SELECT DISTINCT {} FROM {}) {} ON {}", column_list(tie.columns),
                      tie.rows_of(tie.child), alias, tie.joins("t", alias));
      reasons += fmt::format(
          " WHEN num_nulls({}) = 0 THEN {}", column_list(tie.columns, alias),
          quote_text(fmt::format("rows of {} refer to it", in_quotes(tie.child.name()))));
    }
    return fmt::format(
        R"(WITH l AS (
             SELECT print, count(*) FILTER (WHERE ours) wanted, count(*) FILTER (WHERE NOT ours) later
             FROM (SELECT run_id = {run} ours, {each} print FROM {log}
                   WHERE {entries} OR run_id > {run} AND place = 0 AND why_left IS NULL) p GROUP BY 1),
           r AS (SELECT t.tableoid relation, t.ctid tid, {row} || {key} print,
                        CASE WHEN false THEN ''{reasons} END why
                 FROM {table} t{joins} WHERE {untouched} OFFSET 0)
           SELECT relation, tid, print, why
           FROM (SELECT *, row_number() OVER equal turn, count(*) OVER (PARTITION BY print) present
                 FROM r JOIN l USING (print) WHERE wanted > 0
                 WINDOW equal AS (PARTITION BY print ORDER BY relation DESC, tid DESC)) m
           WHERE turn > later AND turn <= later + wanted AND ({alike} OR present <= later + wanted))",
        fmt::arg("run", step_.run_id), fmt::arg("each", each_print), fmt::arg("log", log_),
        fmt::arg("entries", step_.entries()),
        fmt::arg("row", fingerprint_sql(logged_columns(step_))),
        fmt::arg("key", fingerprint_sql(step_.key)), fmt::arg("reasons", reasons),
        fmt::arg("table", own_rows(step_.table)), fmt::arg("joins", joins),
        fmt::arg("untouched", others.are_untouched), fmt::arg("alike", !others.tell_rows_apart));
  }

  void delete_found() {
    RowBuffer found(found_types, RowBuffer::Storage::spills);
    sql::with_fresh_snapshot([&] {
      const sql::BulkJoins planning;
      stream((own_ties_.empty() ? finding() : sparing_ancestors(finding(), own_ties_)) +
                 " ORDER BY 1, 2",
             [&](TupleTableSlot& row) {
               const Value fields[] = {field(row, 0), field(row, 1), field(row, 2), field(row, 3)};
               row.tts_isnull[3] ? found.add(fields) : outcomes_.add(std::span(fields).last(2));
             });
    });
    const auto take = [&](TupleTableSlot& row) {
      rows_.push_back({Place::in(row, 0), prints_.copy(bytes_of(row.tts_values[2]))});
      if (rows_.size() == rows_at_once && own_ties_.empty()) delete_batch();
    };
    with_immediate_constraints({{step_.table.oid()}}, [&] {
      stream("TABLE rinse_batch", take, &found);
      delete_batch();
    });
    found.clear();
  }

  void delete_batch() {
    sift(rows_.size());
    rows_.clear();
    prints_.clear();
  }

  void attempt(size_t first, size_t count) override {
    const ScratchContext scratch;
    RowBuffer places({{OIDOID, TIDOID}});
    for (const Found& row : std::span(rows_).subspan(first, count)) {
      const Value fields[] = {row.place.relation_value(), row.place.item_value()};
      places.add(fields);
    }
    delete_places(step_.table, places);
  }

  void accept(size_t first, size_t count) override {
    for (size_t row = first; row < first + count; ++row) note(row, Cell());
    deleted_ += count;
  }
  void refuse(size_t row, const Failure& failure) override { note(row, failure.message); }

  void note(size_t row, Cell why_left) {
    const ScratchContext scratch;
    const Value fields[] = {rows_[row].print, why_left};
    outcomes_.add(fields);
  }

  // Returns the number of rows that are left, which now have an entry each.
  uint64_t keep_the_rest() const {
    return sql::execute(
        fmt::format(
            R"(WITH former AS (DELETE FROM {0} WHERE {1} RETURNING new_value)
               INSERT INTO {0} (run_id, step, row_number, place, new_value, why_left)
               SELECT $1, $2, generate_series(1, sum(weight)), 0, print, coalesce(min(why), $3)
               FROM (SELECT {2}, 1, NULL FROM former
                     UNION ALL SELECT c0, -num_nulls(c1), c1 FROM rinse_batch) p (print, weight, why)
               GROUP BY print HAVING sum(weight) > 0)",
            log_, step_.entries(), each_print),
        {step_.run_id, step_.number,
         has_lost_a_column(step_) ? "a column has been dropped, so the row cannot be recognised"
                                  : "it has been changed or deleted since"},
        &outcomes_);
  }

  const ChangeStep& step_;
  std::string log_;
  // The deletion checks all ties. Asking these beforehand spares it a search for each of many rows.
  std::vector<Tie> own_ties_;
  std::vector<Tie> other_ties_;
  Vector<Found> rows_;
  Arena prints_;
  // A fingerprint, and why its row was left unless it is deleted.
  RowBuffer outcomes_{outcome_types, RowBuffer::Storage::spills};
  uint64_t deleted_ = 0;
};

}  // namespace

Reversed delete_inserted(const ChangeStep& step) { return Removal(step).run(); }

std::string listing_of_inserted(const ChangeStep& step) {
  const std::vector<SourceColumn> columns = logged_columns(step);
  const bool has_key = !step.key.empty();
  return fmt::format(
      R"(SELECT key, NULL, NULL, cells::text, why_left
         FROM (SELECT {each} print, why_left FROM {log} WHERE {entries}) l
           LEFT JOIN (SELECT DISTINCT ON (1) {identity} identity, {key} AS key, ARRAY[{cells}]::text[] cells
                      FROM {table} t) r ON identity = right(print, {length})
         ORDER BY length(key), key, 4)",
      fmt::arg("each", each_print), fmt::arg("log", log_of(step.table).sql_name()),
      fmt::arg("entries", step.entries()),
      fmt::arg("identity", fingerprint_sql(has_key ? step.key : columns)),
      fmt::arg("key", has_key ? RowKey(step.key).text("t") : "NULL"),
      fmt::arg("cells", joined(columns, ", ",
                               [](const SourceColumn& one) { return sql::as_text("t", one); })),
      fmt::arg("table", own_rows(step.table)), fmt::arg("length", Fingerprint::length));
}

}  // namespace rinse::pg
