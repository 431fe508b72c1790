#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/parse/missing.h"
#include "core/semantics/by_file.h"

// Which columns get the types of their readings, and the rows that this costs.
namespace rinse::advise {
namespace {

using semantics::ReadsAs;

struct Candidate {
  // Nothing for a value that is missing, or does not read.
  std::optional<std::string> read(std::string_view value) const {
    const bool is_read = reading.type != ReadsAs::text;
    if (is_read && semantics::is_missing_among_typed(value)) return std::nullopt;
    const auto result = reading.reader.read(value, reading.type);
    return result ? std::optional(printed(result.value, reading.type)) : std::nullopt;
  }

  size_t column;
  semantics::Reading reading;
  Evidence misfits = {};
  // By code.
  Vector<bool> is_misfit = {};
};

void try_out(Candidate& candidate, const Column& column) {
  const semantics::Reading& reading = candidate.reading;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    candidate.is_misfit.push_back(!reading.reader.read(value, reading.type) &&
                                  !semantics::is_missing_among_typed(value));
    if (candidate.is_misfit.back()) candidate.misfits.add(value, count);
  });
}

// The rows that do not read, other than those that are `aside` already.
Vector<size_t> further_misfits(const Candidate& candidate, const Column& column,
                               const Vector<bool>& aside) {
  Vector<size_t> rows;
  InterruptTicker ticker;
  for (size_t row = 0; row < column.rows(); ++row, ticker.tick()) {
    const Code code = column.codes[row];
    if (code != null_code && candidate.is_misfit[code] && !aside[row]) rows.push_back(row);
  }
  return rows;
}

// The columns with the fewest misfits come first, while all together cost few rows. Returns those.
Vector<bool> choose_within_budget(std::vector<Candidate>& candidates, const Sheet& sheet) {
  std::vector<Candidate*> cheapest_first;
  for (Candidate& candidate : candidates) {
    if (candidate.misfits) cheapest_first.push_back(&candidate);
  }
  std::stable_sort(cheapest_first.begin(), cheapest_first.end(),
                   [](const auto* a, const auto* b) { return a->misfits.rows < b->misfits.rows; });
  const size_t rows = sheet.rows();
  uint64_t budget = std::max<uint64_t>(rows / 10, std::min<uint64_t>(rows / 4, 4));
  Vector<bool> aside(rows);
  for (Candidate* candidate : cheapest_first) {
    const Vector<size_t> cost =
        further_misfits(*candidate, sheet.columns[candidate->column], aside);
    if (cost.size() <= budget || sheet.facts[candidate->column].is_stated()) {
      budget -= std::min<uint64_t>(budget, cost.size());
      for (const size_t row : cost) aside[row] = true;
      continue;
    }
    const Doubt doubt{
        fmt::format("the type {} would set aside {}", candidate->reading.sql_type,
                    candidate->misfits.told("row")),
        "Give such values a replacement with rinse.set_replacement, or correct them."};
    candidate->reading = {.doubts = {doubt}};
  }
  return aside;
}

// One file's convention says nothing of another's, unless the owner has stated it for all.
void check_between_files(Candidate& candidate, const Sheet& sheet, const Options& options) {
  const semantics::Conventions& taken = candidate.reading.reader.conventions;
  const semantics::Conventions& stated = sheet.facts[candidate.column].stated.conventions;
  if (taken.date_order == stated.date_order && taken.decimal_mark == stated.decimal_mark) return;
  if (const std::optional<Doubt> doubt = semantics::doubt_between_files(
          sheet.columns, candidate.column, candidate.reading.inferred.kind, taken,
          {options.date_order, options.decimal_mark})) {
    candidate.reading = {.doubts = {*doubt}};
  }
}

// A numeric type would make a NULL of "Nil", which says more than that.
void check_for_zeros(Candidate& candidate, const Column& column) {
  if (!profile::is_number(candidate.reading.inferred.kind)) return;
  Evidence zeros;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    if (parse::is_word_for_zero(value)) zeros.add(value, count);
  });
  if (!zeros) return;
  const Doubt doubt{fmt::format("zero or a missing value may be meant in {}", zeros.told("row")),
                    "Say which with rinse.set_replacement."};
  candidate.reading = {.doubts = {doubt}};
}

Type declared_type_for(const semantics::Reading& reading) {
  switch (reading.type) {
    case ReadsAs::text: return reading.sql_type == "text" ? Type::text : Type::other;
    case ReadsAs::integer:
    case ReadsAs::bigint: return Type::integer;
    case ReadsAs::numeric: return reading.sql_type == "numeric" ? Type::numeric : Type::other;
    case ReadsAs::date: return Type::date;
    case ReadsAs::time: return Type::time;
    case ReadsAs::timestamp: return Type::timestamp;
    case ReadsAs::timestamptz: return Type::timestamptz;
    default: return Type::label;
  }
}

void convert(const Candidate& candidate, Sheet& sheet) {
  rewrite(sheet.columns[candidate.column],
          [&](std::string_view value) { return candidate.read(value); });
  sheet.facts[candidate.column].type = declared_type_for(candidate.reading);
  sheet.facts[candidate.column].sql_type = candidate.reading.sql_type;
  if (const auto& unit = candidate.reading.reader.unit; unit && !unit->empty() && *unit != "%")
    sheet.facts[candidate.column].unit = *unit;
}

void note_units_taken_off(Sheet& sheet, const Mending& mending) {
  for (const flow::ListedRepair& repair : mending.repairs) {
    if (repair.method != repair::Method::unit) continue;
    if (const std::optional<size_t> column = find_column(sheet, repair.column))
      sheet.facts[*column].unit = repair.arguments[1].value_or("");
  }
}

}  // namespace

void plan_types(Sheet& sheet, const Options& options, SourcePlan& plan) {
  note_units_taken_off(sheet, plan.mending);
  const semantics::TableInfo table = describe(sheet);
  std::vector<Candidate> candidates;
  for (size_t i = 0; i < sheet.columns.size(); ++i) {
    const Column& column = sheet.columns[i];
    if (sheet.facts[i].is_fixed() || is_of_import(column.name)) continue;
    Candidate& candidate = candidates.emplace_back(Candidate{
        i, semantics::reading_of(column.dictionary, table.columns[i],
                                 {options.date_order, options.decimal_mark, options.this_year})});
    if (candidate.reading.converts) check_between_files(candidate, sheet, options);
    if (candidate.reading.converts && !sheet.facts[i].is_stated())
      check_for_zeros(candidate, column);
    if (candidate.reading.converts) try_out(candidate, column);
  }
  const Vector<bool> aside = choose_within_budget(candidates, sheet);
  for (const Candidate& candidate : candidates) {
    plan.types.push_back(
        {named_column(sheet, candidate.column), candidate.reading, candidate.misfits});
    if (candidate.reading.converts) convert(candidate, sheet);
  }
  drop_rows(sheet, aside);
}

void apply_types(Sheet& part, SourcePlan& plan) {
  Vector<bool> aside(part.rows());
  for (Typing& typing : plan.types) {
    if (!typing.reading.converts) continue;
    Candidate candidate{*find_column(part, typing.column.name), typing.reading, typing.misfits};
    try_out(candidate, part.columns[candidate.column]);
    typing.misfits = candidate.misfits;
    for (const size_t row : further_misfits(candidate, part.columns[candidate.column], aside))
      aside[row] = true;
    convert(candidate, part);
  }
  drop_rows(part, aside);
}

}  // namespace rinse::advise
