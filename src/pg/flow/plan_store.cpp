#include "pg/flow/plan_store.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"
#include "pg/sql/statement.h"

namespace rinse::pg::flows {
namespace {

constexpr std::string_view stored_repairs = "rinse_repairs";
constexpr std::string_view stored_questions = "rinse_review";

// `select` reads the rows as rinse_batch.
void overwrite(const Flow& flow, std::string_view name, std::string_view definitions,
               RowBuffer& rows, std::string_view select = "TABLE rinse_batch") {
  flow.as_owner([&] {
    const FlowState state(flow.name);
    if (rows.size() == 0 && !state.has(name)) return;
    const std::string table = state.side_table(name, definitions);
    const std::string differences =
        fmt::format("(({0}) EXCEPT ALL TABLE {1}) UNION ALL (TABLE {1} EXCEPT ALL ({0})) LIMIT 1",
                    select, table);
    if (count_rows(table) > 0 && sql::execute(differences, {}, &rows) == 0) return;
    execute("DELETE FROM " + table);
    sql::execute(fmt::format("INSERT INTO {} {}", table, select), {}, &rows);
  });
  rows.clear();
}

}  // namespace

std::string repairs_table_of(std::string_view flow_name) {
  return quote_name(flow_name, stored_repairs);
}

void store_repairs(const Flow& flow, const advise::Mending& mending) {
  RowBuffer rows(std::array<Oid, 9>{INT4OID, TEXTOID, TEXTOID, TEXTOID, TEXTOID, TEXTARRAYOID,
                                    TEXTOID, TEXTOID, TEXTOID},
                 RowBuffer::Storage::spills);
  for (const flow::ListedRepair& one :
       std::span(mending.repairs).first(mending.is_stored ? mending.repairs.size() : 0)) {
    const ScratchContext scratch;
    std::vector<Cell> arguments;
    for (const flow::Text& argument : one.arguments) arguments.push_back(flow::cell_of(argument));
    rows.add(std::array<Value, 9>{static_cast<int32_t>(one.stage), one.column, one.method_name(),
                                  one.value, one.new_value,
                                  arguments.empty() ? Value() : sql::text_array(arguments),
                                  name_of(one.basis), name_of(one.kind), one.reason});
  }
  overwrite(
      flow, stored_repairs,
      "stage int, column_name text, method text, value text, new_value text, arguments text[], "
      "basis text, kind text, reason text",
      rows);
}

void store_questions(const Flow& flow, const advise::OpenQuestions& questions) {
  RowBuffer rows(
      std::array<Oid, 7>{TEXTOID, TEXTOID, TEXTOID, TEXTOID, FLOAT8OID, TEXTOID, TEXTOID},
      RowBuffer::Storage::spills);
  questions.for_each([&](const advise::OpenQuestion& one) {
    const ScratchContext scratch;
    // Rounded down, as suggest_repairs shows it.
    const Value confidence =
        one.confidence ? Value(std::floor(100 * *one.confidence) / 100) : Value();
    rows.add(std::array<Value, 7>{one.key, one.column, one.value, one.suggestion, confidence,
                                  one.kind, one.reason});
  });
  // Their reasons are much alike, and take little room as arrays, which the server compresses.
  overwrite(flow, stored_questions,
            "keys text[], column_names text[], old_values text[], suggestions text[], "
            "confidences float8[], kinds text[], reasons text[]",
            rows,
            fmt::format("SELECT {} FROM (SELECT row_number() OVER () / 500 AS chunk, * FROM "
                        "rinse_batch) AS r GROUP BY chunk",
                        list_of(7, [](size_t i) { return fmt::format("array_agg(c{})", i); })));
}

void for_each_question(const Flow& flow, FunctionRef<void(const advise::OpenQuestion&)> visit) {
  flow.as_owner([&] {
    if (!FlowState(flow.name).has(stored_questions)) return;
    // Shorter keys first puts numbers in their order.
    scan(
        fmt::format(
            R"(SELECT q.* FROM {}, unnest(keys, column_names, old_values, suggestions, confidences, kinds, reasons)
                          AS q (key, column_name, value, suggestion, confidence, kind, reason)
                        ORDER BY length(key) NULLS FIRST, key COLLATE "C", column_name COLLATE "C", reason COLLATE "C")",
            flow.table(stored_questions)),
        [&](const Batch& batch) {
          for (size_t row = 0; row < batch.rows(); ++row) {
            const auto at = [&](size_t column) { return batch.column(column)[row]; };
            std::optional<double> confidence;
            if (!is_null(at(4))) std::from_chars(at(4).begin(), at(4).end(), confidence.emplace());
            visit({at(0), at(1), at(2), at(3), confidence, at(5), at(6)});
          }
        });
  });
}

}  // namespace rinse::pg::flows
