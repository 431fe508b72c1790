#include "core/flow/repair_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/host.h"

namespace rinse::flow {

std::vector<std::string> ListedRepair::columns() const {
  std::vector<std::string> names = {column};
  if (is_rule()) return names;
  if (arguments.size() % 2 != 0) {
    throw Error(
        sqlstate::invalid_parameter_value,
        fmt::format("a repair of column {} has an odd number of arguments", in_quotes(column)),
        "Give a column's name and its value in turn.");
  }
  for (size_t i = 0; i < arguments.size(); i += 2) names.push_back(arguments[i].value_or(""));
  return names;
}

ListedRepair listed(const repair::Correction& correction, std::span<const std::string> columns) {
  const repair::Finding& finding = correction.finding;
  ListedRepair row{finding.is_final ? 0 : correction.stage + 1,
                   columns[correction.column],
                   correction.method,
                   text_or_null(correction.value),
                   text_or_null(finding.suggestion.value_or(Cell())),
                   {},
                   finding.basis,
                   finding.fault,
                   std::string(finding.reason)};
  const std::vector<Cell> arguments = repair::unpacked(correction.arguments);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!row.is_rule()) row.arguments.emplace_back(columns[finding.given[i]]);
    row.arguments.push_back(text_or_null(arguments[i]));
  }
  if (finding.action != repair::Action::keep) return row;
  row.method.reset();
  row.new_value = row.value;
  row.reason = finding.is_final ? "you have rejected its repair" : "it is right as it is";
  return row;
}

repair::Model model_of(std::span<const ListedRepair> repairs,
                       std::span<const std::string> columns) {
  std::map<std::string_view, size_t> places;
  for (const std::string& name : columns) places.emplace(name, places.size());
  std::map<uint32_t, Vector<const ListedRepair*>> stages;
  for (const ListedRepair& row : repairs) stages[row.stage].push_back(&row);

  repair::Model model;
  InterruptTicker ticker;
  for (const auto& [stage, rows] : stages) {
    for (const ListedRepair* row : rows) {
      ticker.tick(64);
      std::vector<size_t> read;
      for (const std::string& name : row->columns()) {
        if (!places.contains(name)) {
          throw Error(
              sqlstate::pack("42703"),
              fmt::format("a repair names column {}, which the input lacks", in_quotes(name)),
              "Delete that repair, or call rinse.clean again.");
        }
        read.push_back(places.at(name));
      }
      std::string arguments;
      for (size_t i = 0; i < row->arguments.size(); ++i) {
        if (row->is_rule() || i % 2 == 1) repair::pack(cell_of(row->arguments[i]), arguments);
      }
      repair::Finding finding{row->kind, row->basis, cell_of(row->new_value), row->reason};
      finding.given = std::span(read).subspan(1);
      finding.action = row->method ? repair::Action::replace : repair::Action::keep;
      finding.is_final = stage == 0;
      model.add({stage, static_cast<uint32_t>(read[0]), row->method.value_or(repair::Method::value),
                 cell_of(row->value), arguments, finding});
    }
  }
  return model;
}

}  // namespace rinse::flow
