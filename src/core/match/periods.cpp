#include "core/match/periods.h"

#include <optional>
#include <vector>

#include "core/parse/date.h"

namespace rinse::match {
namespace {

std::optional<int> day_in(const Column& column, Row row, parse::DateOrder order) {
  if (column.codes[row] == null_code) return std::nullopt;
  const auto date = parse::read_date(column.cell(row), {.order = order});
  return date ? std::optional(date->days_since_1970()) : std::nullopt;
}

// The later period may have no end yet. No model knows how an unrelated column writes its dates.
bool follows(const Column& starts, const Column& ends, Row earlier, Row later) {
  for (const parse::DateOrder order : {parse::DateOrder::dmy, parse::DateOrder::mdy}) {
    const std::optional<int> start = day_in(starts, earlier, order);
    if (!start) continue;
    const std::optional<int> end = day_in(ends, earlier, order);
    const std::optional<int> next = day_in(starts, later, order);
    if (end && next && *start <= *end && *end <= *next && *start < *next &&
        *next <= day_in(ends, later, order).value_or(*next))
      return true;
  }
  return false;
}

}  // namespace

std::string start_of_other_period(const Model& model, const Table& table, Row row, Row other_row) {
  std::vector<const Column*> dates;
  const auto add_if_dated = [&](const std::string& name) {
    const Column* column = table.find(name);
    const auto has_a_date = [&](Row one) {
      return column->codes[one] != null_code &&
             parse::temporal_kind(column->cell(one)) != parse::Temporal::none;
    };
    if (column != nullptr && column->codes[row] != column->codes[other_row] &&
        (has_a_date(row) || has_a_date(other_row)))
      dates.push_back(column);
  };
  for (const std::string& name : model.unrelated) add_if_dated(name);
  for (const Comparison& comparison : model.comparisons) {
    if (comparison.method() == Method::date && comparison.role == Role::detail)
      add_if_dated(comparison.columns()[0]);
  }
  for (const Column* starts : dates) {
    for (const Column* ends : dates) {
      if (ends != starts &&
          (follows(*starts, *ends, row, other_row) || follows(*starts, *ends, other_row, row)))
        return starts->name;
    }
  }
  return {};
}

}  // namespace rinse::match
