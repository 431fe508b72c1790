#include <fmt/core.h>

#include <map>

#include "core/advise/stages.h"
#include "core/repair/examination.h"

// The repairs that other rows vouch for. The program names their columns and kinds, and finds the
// cells anew in each run.
namespace rinse::advise {
namespace {

using repair::Fault;

// What tidying has left, it meant to leave; and a reader takes any format.
bool is_for_another_stage(Fault fault, profile::Kind kind) {
  if (fault == Fault::stand_in || fault == Fault::spacing || fault == Fault::encoding) return true;
  const bool is_about_form =
      fault == Fault::format || fault == Fault::coding || fault == Fault::letter_case;
  return is_about_form && (profile::is_ordered(kind) || kind == profile::Kind::boolean);
}

struct Repairs {
  std::map<Fault, Evidence> made;
  uint64_t left = 0;
};

// Leaves in `column` its values with just the repairs that the program will make.
Repairs choose_repairs(const repair::Examination& examination, size_t i, bool may_change,
                       Column& column) {
  const Column& repaired = examination.repairs().columns()[i];
  const profile::Kind kind = semantics::looks_of(repaired).kind;
  Repairs repairs;
  InterruptTicker ticker;
  Vector<Cell> cells(repaired.rows());
  for (size_t row = 0; row < cells.size(); ++row, ticker.tick()) cells[row] = repaired.cell(row);
  examination.repairs().for_each_suspect(i, [&](const repair::Suspect& suspect) {
    const repair::Finding& finding = suspect.finding;
    cells[suspect.row] = suspect.value;
    if (is_for_another_stage(finding.fault, kind)) return;
    if (!may_change || finding.action != repair::Action::replace) {
      ++repairs.left;
      return;
    }
    ticker.tick(64);
    cells[suspect.row] = *finding.suggestion;
    repairs.made[finding.fault].add(shown(suspect.value) + " to " + shown(*finding.suggestion));
  });
  column.name = repaired.name;
  constexpr size_t batch = 4096;
  for (size_t row = 0; row < cells.size(); row += batch, check_interrupts()) {
    column.append(std::span(cells).subspan(row, std::min(batch, cells.size() - row)));
  }
  return repairs;
}

void write_repair_steps(Sheet& sheet, Script& script, const std::vector<Line>& kinds,
                        const std::vector<std::string>& columns) {
  ensure_step(sheet, script);
  script.say(
      "The repairs that other rows vouch for, each with its reason. To stop a kind, delete its "
      "line.");
  script.write({fmt::format("CREATE QUERY repairs{} KEY (key, column_name) AS", sheet.suffix)});
  script.write({"SELECT key, column_name, value, suggestion, kind, reason"}, 2);
  script.write({fmt::format("FROM rinse.suggest_repairs('{}', key => 'row_id')", sheet.input)}, 2);
  script.write({"WHERE action = 'replace' AND (column_name, kind) IN ("}, 2);
  script.write_list(kinds, 4, ");");

  const std::string fix = script.name(unused_name(sheet, "fix"));
  Step step{"repaired", "Make them.", {}, {{"*"}}};
  step.clauses = {
      {fmt::format("LET {} = (SELECT jsonb_object_agg(key, cells) FROM (", fix)},
      {"    SELECT key, jsonb_object_agg(column_name, suggestion) AS cells"},
      {fmt::format("    FROM repairs{} GROUP BY key) AS by_row) -> row_id::text", sheet.suffix)}};
  for (const std::string& name : columns) {
    step.select.push_back({fmt::format("rinse.repaired({0}, {1} -> {2}) AS {0}", script.name(name),
                                       fix, script.text(name))});
  }
  script.write("MAPPING", step, sheet);
}

}  // namespace

void write_repairs(Sheet& sheet, Script& script) {
  // The step that the program examines has no constraints.
  for (size_t i = 0; i < sheet.columns.size(); ++i) {
    sheet.columns[i].info =
        std::make_shared<const semantics::ColumnInfo>(semantics::ColumnInfo{{sheet.facts[i].type}});
  }
  const repair::Examination examination(std::move(sheet.columns));

  sheet.columns = std::vector<Column>(sheet.facts.size());
  std::vector<Line> kinds;
  std::vector<std::string> columns;
  uint64_t left = 0;
  for (size_t i = 0; i < sheet.columns.size(); ++i) {
    const bool may_change = sheet.is_text(i) && !sheet.facts[i].is_fixed();
    const Repairs repairs = choose_repairs(examination, i, may_change, sheet.columns[i]);
    const std::string& name = sheet.columns[i].name;
    for (const auto& [fault, found] : repairs.made) {
      kinds.push_back({fmt::format("({}, '{}')", script.text(name), name_of(fault)),
                       fmt::format("{}{} {}", counted(found.rows, "cell"),
                                   found.rows == 1 ? ":" : ", such as", found.example)});
    }
    if (!repairs.made.empty()) columns.push_back(name);
    left += repairs.left;
  }
  if (!kinds.empty()) write_repair_steps(sheet, script, kinds, columns);
  if (left == 0) return;
  script.say(fmt::format("No repair is sure for {}: see rinse.problems({}).",
                         counted(left, "suspect cell"), script.text(sheet.source)));
}

}  // namespace rinse::advise
