#include "pg/repair/decisions.h"

#include <fmt/core.h>

#include "pg/runtime/context.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/store/reference.h"
#include "pg/store/reviewer.h"
#include "pg/store/side_table.h"

extern "C" {
#include <utils/timestamp.h>
}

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
                    const Value& user, const Value& time) {
  const auto reference_to = [&](size_t column) {
    return store::reference(source.oid(), source.columns()[column].number);
  };
  const repair::Finding& finding = decision.finding;
  const Value column = reference_to(decision.column);
  std::vector<Value> given_columns;
  for (const size_t given : finding.given) given_columns.push_back(reference_to(given));
  const std::vector<Cell> cells = repair::unpacked(decision.arguments);
  const std::vector<Value> given_values(cells.begin(), cells.end());
  // It overrules what was accepted earlier of the cells that it rests on, because of this one.
  if (finding.action == Action::replace && finding.fault != repair::Fault::misplaced) {
    for (size_t i = 0; i < given_columns.size(); ++i) {
      sql::execute(
          fmt::format(R"(DELETE FROM {} WHERE source_column = $1 AND value = $2 AND accepted
                                    AND kind <> 'misplaced' AND given_values[array_position(given_columns, $3)] = $4)",
                      table.sql_name()),
          {given_columns[i], cells[i], column, decision.value});
    }
  }
  const std::string subject =
      fmt::format("source_column = $1 AND {} AND given_columns = $3 AND given_values = $4",
                  is_null(decision.value) ? "value IS NULL" : "value = $2");
  if (finding.action == Action::review) {
    return sql::execute(fmt::format("DELETE FROM {} WHERE {}", table.sql_name(), subject),
                        {column, decision.value, array(given_columns, column.type),
                         array(given_values, TEXTOID)}) > 0;
  }
  return sql::execute(fmt::format(R"(WITH former AS (
                              DELETE FROM {0} WHERE {1} AND (accepted, suggestion) IS DISTINCT FROM ($5, $6))
                            INSERT INTO {0} SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, pg_get_userbyid($10), $11
                            WHERE NOT EXISTS (
                              SELECT FROM {0} WHERE {1} AND (accepted, suggestion) IS NOT DISTINCT FROM ($5, $6)))",
                                  table.sql_name(), subject),
                      {column, decision.value, array(given_columns, column.type),
                       array(given_values, TEXTOID), finding.action == Action::replace,
                       finding.suggestion.value_or(Cell()), name_of(finding.fault),
                       name_of(finding.basis), finding.against, user, time}) > 0;
}

// Whether accepting `other` takes the ground from under a guess about the same row. If a zip code
// says that the city is wrong, and the city that the zip code is, making both changes would only
// exchange one contradiction for another. One stands only if it is far the likelier.
bool is_undermined(const Correction& guess, const Correction& other) {
  const auto rests_on = [](const Correction& one, const Correction& changed) {
    return one.finding.fault != repair::Fault::misplaced &&
           std::ranges::count(one.finding.given, changed.column) > 0;
  };
  return rests_on(guess, other) && rests_on(other, guess) &&
         guess.finding.confidence < 2 * other.finding.confidence;
}

}  // namespace

repair::Model read_decisions(const Source& source) {
  repair::Model decisions;
  const std::optional<Source> table = find_decisions(source);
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

std::optional<Source> find_decisions(const Source& source) {
  return store::find_side_table(source, decisions_purpose);
}

uint64_t forget_decisions(const Source& source, const Value& details) {
  const std::optional<Source> table = find_decisions(source);
  if (!table) return 0;
  return sql::as_role(table->owner(), [&] {
    return sql::execute(
        fmt::format("DELETE FROM {} WHERE decided_at = (SELECT ($1->>'time')::timestamptz)",
                    table->sql_name()),
        {details});
  });
}

Decisions::Decisions(const Source& source, Action action, std::optional<int64_t> time)
    : source_(source), action_(action), time_(time.value_or(GetCurrentTimestamp())) {}

Value Decisions::details() const {
  return sql::query_one<Value>("SELECT jsonb_build_object('time', $1)", {time()});
}

void Decisions::add(const repair::SuspectCell& suspect) {
  std::string bytes;
  repair::put_correction(bytes, {.column = static_cast<uint32_t>(suspect.column),
                                 .value = suspect.value,
                                 .arguments = suspect.given_values,
                                 .finding = suspect.finding});
  chosen_.add({suspect.place, {}, bytes});
}

Decisions::Stored Decisions::store() {
  Stored stored;
  std::vector<size_t> given;
  Sorter<spill::Entry> by_subject(spill::room() / 2);
  for (auto cell = chosen_.read(); cell; check_interrupts()) {
    repair::Model row;
    for (const uint64_t place = cell->prefix; cell && cell->prefix == place; ++cell)
      row.add(repair::take_correction(cell->payload, given));
    for (Correction decision : row.corrections()) {
      const auto undermines = [&](const Correction& other) {
        return is_undermined(decision, other);
      };
      if (action_ == Action::replace && std::ranges::any_of(row.corrections(), undermines)) {
        ++stored.contradicted;
        continue;
      }
      ++stored.cells;
      decision.finding.action = action_;
      std::string bytes;
      repair::put_correction(bytes, decision);
      // Where the same values have several suggestions, the likeliest comes first.
      const std::string order =
          fmt::format("{}{:.6f}{}", repair::subject_of(decision), 1 - decision.finding.confidence,
                      decision.finding.suggestion.value_or(Cell()));
      by_subject.add({decision.column, order, bytes});
    }
  }
  if (stored.cells == 0) return stored;

  const Source table = store::side_table(source_, decisions_purpose, decision_columns, "value");
  const Value user = oid(store::acting_role());
  sql::as_role(table.owner(), [&] {
    ScratchContext scratch;
    std::string last;
    for (auto entry = by_subject.read(); entry; ++entry, scratch.reset()) {
      const Correction decision = repair::take_correction(entry->payload, given);
      const std::string subject = repair::subject_of(decision);
      if (std::exchange(last, subject) != subject)
        stored.decisions += store_decision(source_, table, decision, user, time()) ? 1 : 0;
    }
  });
  return stored;
}

}  // namespace rinse::pg
