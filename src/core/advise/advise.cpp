#include "core/advise/advise.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"

namespace rinse::advise {
namespace {

bool is_reserved(std::string_view name) {
  const Words names = {"row_id", "ctid", "xmin", "xmax", "cmin", "cmax", "tableoid"};
  return (name.starts_with("rinse_") && !is_of_import(name)) ||
         std::find(names.begin(), names.end(), name) != names.end();
}

// The column that the steps keep as their own row_id.
std::optional<size_t> find_row_id(const Sheet& sheet) {
  const std::optional<size_t> found = find_column(sheet, "row_id");
  const bool is_whole_key = found && sheet.facts[*found].is_key &&
                            std::ranges::count(sheet.facts, true, &Facts::is_key) == 1;
  return is_whole_key && sheet.facts[*found].type == Type::integer ? found : std::nullopt;
}

// A flow reads a table by its key, and has some names of columns to itself.
void plan_copy(Sheet& sheet, SourcePlan& plan) {
  const std::optional<size_t> row_id = find_row_id(sheet);
  bool is_needed = std::ranges::none_of(sheet.facts, &Facts::is_key);
  std::vector<Renamed> columns;
  for (size_t i = 0; i < sheet.columns.size(); ++i) {
    std::string& name = sheet.columns[i].name;
    if (i == row_id) continue;
    columns.push_back({name, is_reserved(name) ? unused_name(sheet, "source_" + name) : name});
    is_needed |= columns.back().new_name != name;
    name = columns.back().new_name;
  }
  if (is_needed) plan.copy = std::move(columns);
}

// Only the server can tell which rows fail, so the sheet keeps them all.
void plan_rules(const Sheet& sheet, SourcePlan& plan) {
  for (const OwnRule& rule : sheet.rules) {
    const auto is_there = [&](const std::string& name) {
      return find_column(sheet, name).has_value();
    };
    if (rule.obstacle.empty() && std::ranges::all_of(rule.columns, is_there)) {
      (rule.kind == OwnRule::Kind::check ? plan.checks : plan.comparisons).push_back(rule);
      continue;
    }
    plan.doubts.push_back(
        {fmt::format("rule {} is not applied, since {}", shown(rule.name),
                     rule.obstacle.empty() ? "the flow lacks a column of it" : rule.obstacle),
         "rinse.violations lists the rows that break it. To set them aside, end the flow with a "
         "LOAD into a table that has the rule."});
  }
}

}  // namespace

bool SourcePlan::converts() const {
  return std::ranges::any_of(types, [](const Typing& one) { return one.reading.converts; });
}

bool SourcePlan::tidies() const {
  // Rules that compare rows need a row_id, and so does whatever follows the source's last step.
  const bool lacks_row_id = !copy && checks.empty() && (!comparisons.empty() || !converts());
  return lacks_row_id || !mending.repairs.empty() || misshapen || !strays.empty() ||
         !bad_formats.empty();
}

std::string SourcePlan::last_step() const {
  if (converts()) return "typed" + suffix;
  if (!comparisons.empty()) return "compared" + suffix;
  if (!checks.empty()) return "checked" + suffix;
  return (tidies() ? "tidied" : "numbered") + suffix;
}

void OpenQuestions::add(OpenQuestion question) {
  for (Cell* text :
       {&question.key, &question.column, &question.value, &question.suggestion, &question.reason}) {
    if (!is_null(*text)) *text = texts_.copy(*text);
  }
  all.push_back(question);
}

void Planner::add(Sheet sheet, const Column& keys, const repair::Examination& examination) {
  if (sources_ > 1) sheet.suffix = fmt::format("_{}", sheets_.size() + 1);
  sheet.keys = copy_of(keys);
  for (size_t i = 0; i < sheet.facts.size(); ++i)
    sheet.columns.push_back(copy_of(examination.repairs().original(i)));
  SourcePlan& plan =
      plan_.sources.emplace_back(SourcePlan{sheet.name, sheet.source, sheet.suffix, sheet.rows()});
  // A key means nothing beside another source's.
  OpenQuestions unlisted;
  OpenQuestions& questions = sources_ == 1 ? plan_.questions : unlisted;

  plan_copy(sheet, plan);
  plan_repairs(sheet, examination, options_, most_repair_bytes / sources_, plan, questions);
  if (const std::optional<size_t> row_id = find_row_id(sheet)) drop_column(sheet, *row_id);
  plan_records(sheet, examination.non_records(), plan);
  plan_rules(sheet, plan);
  plan_types(sheet, options_, plan);

  // A row that is set aside has its reason among the exceptions.
  std::erase_if(questions.all,
                [&](const OpenQuestion& one) { return !sheet.keys.dictionary.find(one.key); });
  plan.mending.left_for_review = questions.all.size();
  for (const Typing& typing : plan.types) {
    for (const Doubt& doubt : typing.reading.doubts) {
      questions.add(
          {{}, typing.column.name, {}, {}, {}, "type", doubt.message + ". " + doubt.hint});
    }
  }
  sheet.input = plan.last_step();
  sheets_.push_back(std::move(sheet));
}

Plan Planner::finish() && {
  Script together(options_);
  Sheet sheet = sources_ > 1 ? write_union(std::move(sheets_), together) : std::move(sheets_[0]);
  plan_.together = together.finish();
  plan_.name = sheet.name;
  plan_.input = sheet.input;
  const semantics::TableInfo table = describe(sheet);
  plan_merging(sheet, table, options_, plan_);
  plan_.splits = plan_splits(sheet, table, plan_.merging.has_value());
  return std::move(plan_);
}

}  // namespace rinse::advise
