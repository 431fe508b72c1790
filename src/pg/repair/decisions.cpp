#include "pg/repair/decisions.h"

#include <fmt/core.h>

#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"

namespace rinse::pg {
namespace {

using repair::Action;
using repair::Correction;

constexpr std::string_view decisions_purpose = "decisions";

// In an array, a dropped column does not take the row with it, so such a row is passed over.
constexpr std::string_view decision_columns =
    R"(source_column rinse.reference NOT NULL, value pg_catalog.text,
       given_columns rinse.reference[] NOT NULL, given_values pg_catalog.text[] NOT NULL,
       accepted boolean NOT NULL, suggestion pg_catalog.text, kind pg_catalog.text NOT NULL,
       basis pg_catalog.text NOT NULL, against pg_catalog.text, decided_by pg_catalog.name NOT NULL,
       decided_at pg_catalog.timestamptz NOT NULL)";

std::optional<size_t> place_of_column(const Source& source, Cell name) {
  const SourceColumn* column = is_null(name) ? nullptr : source.find_column(name);
  return column == nullptr ? std::nullopt : std::optional<size_t>(column - source.columns().data());
}

// Stores one, and says whether it is new.
bool store_decision(const Source& source, const Source& table, const Correction& decision,
                    const Value& user) {
  const auto reference_to = [&](size_t column) {
    return store::reference(source.oid(), source.columns()[column].number);
  };
  const repair::Finding& finding = decision.finding;
  const Value column = reference_to(decision.column);
  std::vector<Value> given_columns;
  for (const size_t given : finding.given) given_columns.push_back(reference_to(given));
  const std::vector<Cell> cells = repair::unpacked(decision.arguments);
  const std::vector<Value> given_values(cells.begin(), cells.end());
  const std::string subject =
      fmt::format("source_column = $1 AND {} AND given_columns = $3 AND given_values = $4",
                  is_null(decision.value) ? "value IS NULL" : "value = $2");
  return sql::execute(fmt::format(R"(WITH former AS (
                              DELETE FROM {0} WHERE {1} AND (accepted, suggestion) IS DISTINCT FROM ($5, $6))
                            INSERT INTO {0} SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, now()
                            WHERE NOT EXISTS (
                              SELECT FROM {0} WHERE {1} AND (accepted, suggestion) IS NOT DISTINCT FROM ($5, $6)))",
                                  table.sql_name(), subject),
                      {column, decision.value, array(given_columns, column.type),
                       array(given_values, TEXTOID), finding.action == Action::replace,
                       finding.suggestion.value_or(Cell()), name_of(finding.fault),
                       name_of(finding.basis), finding.against, user}) > 0;
}

}  // namespace

repair::Model read_decisions(const Source& source) {
  repair::Model decisions;
  const std::optional<Source> table = store::find_side_table(source, decisions_purpose);
  if (!table) return decisions;
  // Each given column has a row, before the row of its decision.
  const std::string query = fmt::format(
      R"(SELECT rinse.column_of(part.name), part.value, part.place IS NULL, accepted, suggestion, kind, basis, against
         FROM {} d,
           LATERAL (SELECT * FROM unnest(given_columns, given_values) WITH ORDINALITY
                    UNION ALL SELECT source_column, d.value, NULL) part (name, value, place)
         WHERE rinse.relation_of(source_column)::oid = {} ORDER BY d.ctid, part.place)",
      table->sql_name(), source.oid());
  std::vector<size_t> given;
  std::string arguments;
  bool is_whole = true;
  const auto read = [&](const Batch& batch) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      const auto field = [&](size_t place) { return batch.column(place)[row]; };
      const std::optional<size_t> column = place_of_column(source, field(0));
      is_whole = is_whole && column;
      if (!field(2).starts_with('t')) {
        given.push_back(column.value_or(0));
        repair::pack(field(1), arguments);
        continue;
      }
      if (is_whole && column) {
        repair::Finding finding{choose<repair::Fault>(field(5)),
                                choose<repair::Basis>(field(6)),
                                field(4),
                                "you have accepted it",
                                field(7),
                                given};
        finding.action = field(3).starts_with('t') ? Action::replace : Action::keep;
        decisions.add({.column = static_cast<uint32_t>(*column),
                       .value = field(1),
                       .arguments = arguments,
                       .finding = finding});
      }
      given.clear();
      arguments.clear();
      is_whole = true;
    }
  };
  sql::as_role(table->owner(), [&] { scan(query, read); });
  return decisions;
}

void Decisions::add(const repair::Repairs& repairs, const repair::Suspect& suspect) {
  std::string arguments;
  std::string subject = std::to_string(suspect.column);
  for (const size_t given : suspect.finding.given) {
    repair::pack(repairs.original(given).cell(suspect.row), arguments);
    subject += fmt::format(" {}", given);
  }
  repair::pack(suspect.value, subject += arguments);
  if (subjects_.count(subjects_.add(subject)) > 1) return;
  Correction decision{.column = static_cast<uint32_t>(suspect.column),
                      .value = suspect.value,
                      .arguments = arguments,
                      .finding = suspect.finding};
  decision.finding.action = action_;
  decided_.add(decision);
}

uint64_t Decisions::store() const {
  if (decided_.corrections().empty()) return 0;
  const Source table = store::side_table(source_, decisions_purpose, decision_columns, "value");
  const auto user = sql::query_one<Value>("SELECT current_user");
  uint64_t stored = 0;
  sql::as_role(table.owner(), [&] {
    for (const Correction& decision : decided_.corrections())
      stored += store_decision(source_, table, decision, user) ? 1 : 0;
  });
  return stored;
}

}  // namespace rinse::pg
