#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"

// The step that gives columns the types of their readings, and the rows that this costs.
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

std::string call_of_reader(const semantics::Reading& reading, const std::string& value,
                           const Script& script) {
  const semantics::Reader& reader = reading.reader;
  const auto& [order, mark, first_year, missing] = reader.conventions;
  const std::string_view type = name_of(reading.type);
  std::vector<std::string> arguments = {
      value, fmt::format("NULL::{}", reading.type == ReadsAs::timestamptz
                                         ? "timestamptz"
                                         : type.substr(0, type.find(' ')))};
  if (order != parse::DateOrder::unknown) {
    arguments.push_back(fmt::format("date_order => '{}'", name_of(order)));
  }
  if (mark != parse::DecimalMark::unknown) {
    arguments.push_back(fmt::format("decimal_mark => '{}'", semantics::sign_of(mark)));
  }
  if (first_year) arguments.push_back(fmt::format("first_year => {}", *first_year));
  if (reader.unit && !reader.unit->empty()) {
    arguments.push_back("unit => " + script.text(*reader.unit));
  }
  if (reader.mixed) arguments.emplace_back("mixed => true");
  if (reader.spelling == semantics::Spelling::any) arguments.emplace_back("codes => true");
  return fmt::format("rinse.read_as({})", joined(arguments));
}

std::string as_text(const Sheet& sheet, size_t column, const Script& script) {
  return script.name(sheet.columns[column].name) + (sheet.is_text(column) ? "" : "::text");
}

Line line_for(const Candidate& candidate, const Sheet& sheet, const Script& script) {
  const semantics::Reading& reading = candidate.reading;
  std::string sql = as_text(sheet, candidate.column, script);
  if (reading.type != ReadsAs::text) sql = call_of_reader(reading, sql, script);
  if (reading.sql_type != name_of(reading.type)) sql += "::" + reading.sql_type;
  std::vector<std::string> why = reading.remarks;
  if (candidate.misfits) why.push_back("sets aside " + candidate.misfits.told("row"));
  return {fmt::format("{} AS {}", sql, script.name(sheet.columns[candidate.column].name)),
          joined(why, "; ")};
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
}

void explain(const semantics::Reading& reading, const std::string& column, const Sheet& sheet,
             Script& script) {
  const std::string subject = fmt::format(
      "{} {}", shown(column), reading.converts ? "has a type, but" : "stays text, since");
  for (const Doubt& doubt : reading.doubts) {
    script.doubt(sheet, fmt::format("column {} {}", subject, doubt.message), doubt.hint);
  }
  if (!reading.converts && !reading.remarks.empty()) {
    script.say(fmt::format("Column {} {}.", subject, reading.remarks[0]));
  }
}

// A value such as 04/05 cannot show by itself that a delivery has changed its order.
void write_confirmation(const std::vector<Candidate>& candidates, const Sheet& sheet,
                        Script& script) {
  std::vector<Line> items;
  for (const Candidate& candidate : candidates) {
    if (candidate.reading.to_confirm.empty()) continue;
    items.push_back({fmt::format(
        "rinse.confirm_convention({}, '{}') AS {}", as_text(sheet, candidate.column, script),
        candidate.reading.to_confirm, script.name(sheet.columns[candidate.column].name))});
  }
  if (items.empty()) return;
  script.say("Stop if a delivery plainly has another date order or decimal mark.");
  script.write({fmt::format("CREATE QUERY confirmed{} AS SELECT", sheet.suffix)});
  script.write_list(items, 4, "");
  script.write({fmt::format("FROM {};", sheet.input)}, 2);
}

}  // namespace

void write_types(Sheet& sheet, Script& script) {
  const Options& options = script.options;
  const semantics::TableInfo table = describe(sheet);
  std::vector<Candidate> candidates;
  for (size_t i = 0; i < sheet.columns.size(); ++i) {
    if (sheet.facts[i].is_fixed()) continue;
    const Column& column = sheet.columns[i];
    Candidate& candidate = candidates.emplace_back(Candidate{
        i, semantics::reading_of(column.dictionary, table.columns[i],
                                 {options.date_order, options.decimal_mark, options.this_year})});
    if (candidate.reading.converts) try_out(candidate, column);
  }
  const Vector<bool> aside = choose_within_budget(candidates, sheet);

  Step step{"typed",
            fmt::format("Give the columns their types. A row that does not read goes to "
                        "typed{}_exceptions.",
                        sheet.suffix),
            {},
            {{"*"}}};
  for (const Candidate& candidate : candidates) {
    explain(candidate.reading, sheet.columns[candidate.column].name, sheet, script);
  }
  write_confirmation(candidates, sheet, script);
  for (const Candidate& candidate : candidates) {
    if (!candidate.reading.converts) continue;
    step.select.push_back(line_for(candidate, sheet, script));
    convert(candidate, sheet);
  }
  drop_rows(sheet, aside);
  if (step.select.size() > 1) script.write("MAPPING", step, sheet);
}

}  // namespace rinse::advise
