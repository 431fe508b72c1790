#include "core/advise/advise.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/base/sort.h"
#include "core/column/hash.h"

namespace rinse::advise {
namespace {

// With fewer, the steps' tables take little room.
constexpr uint64_t least_rows_for_views = 10'000;

uint64_t cells_among(const OpenQuestions& questions) {
  uint64_t cells = 0;
  questions.for_each(
      [&](const OpenQuestion& one) { cells += is_null(one.key) || is_null(one.column) ? 0 : 1; });
  return cells;
}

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
  return lacks_row_id || !mending.repairs.empty() || misshapen || !non_records.empty() ||
         !bad_formats.empty();
}

std::string SourcePlan::last_step() const {
  if (converts()) return "typed" + suffix;
  if (!comparisons.empty()) return "compared" + suffix;
  if (!checks.empty()) return "checked" + suffix;
  return (tidies() ? "tidied" : "numbered") + suffix;
}

void OpenQuestions::add(const OpenQuestion& question) {
  std::string payload;
  for (const Cell text : {question.key, question.column, question.value, question.suggestion,
                          question.kind, question.reason}) {
    spill::put(payload, text);
  }
  spill::put(payload, question.confidence.value_or(-1));
  all_.add({is_null(question.key) ? 0 : hash(question.key), {}, payload});
}

void OpenQuestions::withdraw(std::span<const uint64_t> hashes) {
  withdrawn_.insert(withdrawn_.end(), hashes.begin(), hashes.end());
  interruptible_sort(withdrawn_);
}

void OpenQuestions::for_each(FunctionRef<void(const OpenQuestion&)> visit) const {
  InterruptTicker ticker;
  for (auto entry = all_.read(); entry; ++entry, ticker.tick(32)) {
    if (std::ranges::binary_search(withdrawn_, entry->prefix)) continue;
    std::string_view payload = entry->payload;
    OpenQuestion one;
    for (Cell* text : {&one.key, &one.column, &one.value, &one.suggestion, &one.kind, &one.reason})
      *text = spill::take<Cell>(payload);
    if (const auto confidence = spill::take<double>(payload); confidence >= 0)
      one.confidence = confidence;
    visit(one);
  }
}

void Planner::add(Sheet sheet, ExaminedSource& source) {
  if (sources_ > 1) sheet.suffix = fmt::format("_{}", sheets_.size() + 1);
  sheet.is_sample = !source.is_whole();
  for (size_t i = 0; i < sheet.facts.size(); ++i)
    sheet.columns.emplace_back().name = source.examination().repairs().original(i).name;
  SourcePlan& plan =
      plan_.sources.emplace_back(SourcePlan{sheet.name, sheet.source, sheet.suffix, source.rows()});
  // A key means nothing beside another source's.
  OpenQuestions unlisted;
  OpenQuestions& questions = sources_ == 1 ? plan_.questions : unlisted;

  plan_copy(sheet, plan);
  if (sources_ == 1 && sheet.is_sample) {
    large_ = &source;
    blank_.facts = sheet.facts;
    for (const Column& column : sheet.columns) blank_.columns.emplace_back().name = column.name;
  }
  const Vector<repair::Row> non_records =
      plan_repairs(sheet, source, options_, most_repair_bytes / sources_, plan, questions);
  Names names;
  for (const Column& column : sheet.columns) names.push_back(column.name);
  sheet.for_each_part = [&](Sheet::RowsVisitor visit) {
    source.for_each_part([&](std::vector<Column> columns, const Column& keys) {
      for (size_t i = 0; i < names.size(); ++i) columns[i].name = names[i];
      visit(columns, keys);
    });
  };
  if (const std::optional<size_t> row_id = find_row_id(sheet)) drop_column(sheet, *row_id);
  plan_records(sheet, non_records, plan);
  sheet.for_each_part = {};
  plan_rules(sheet, plan);
  plan_types(sheet, options_, plan);

  // A row that is set aside has its reason among the exceptions.
  questions.withdraw(sheet.set_aside);
  plan.mending.left_for_review = cells_among(questions);
  for (const Typing& typing : plan.types) {
    for (const Doubt& doubt : typing.reading.doubts) {
      questions.add(
          {{}, typing.column.name, {}, {}, {}, "type", doubt.message + ". " + doubt.hint});
    }
  }
  sheet.input = plan.last_step();
  plan_.keeps_views |= source.rows() >= least_rows_for_views;
  sheets_.push_back(std::move(sheet));
}

// Puts all rows of a large source through the plan, whose counts were those of the sample.
void Planner::for_each_part(FunctionRef<void(Sheet&)> visit) {
  SourcePlan& plan = plan_.sources[0];
  Names names;
  for (const Column& column : blank_.columns) names.push_back(column.name);
  const repair::Model repairs = flow::model_of(plan.mending.repairs, names);
  if (plan.misshapen) plan.misshapen = 0;
  for (BadFormats& bad : plan.bad_formats) bad.rows = 0;
  for (Typing& typing : plan.types) {
    if (typing.reading.converts) typing.misfits = {};
  }
  Vector<uint64_t> set_aside;
  std::exchange(large_, nullptr)->for_each_part([&](std::vector<Column> columns, Column keys) {
    Sheet part;
    part.columns = repair::Repairs(std::move(columns), repairs).release();
    part.facts = blank_.facts;
    part.keys = std::move(keys);
    for (size_t i = 0; i < names.size(); ++i) part.columns[i].name = names[i];
    if (const std::optional<size_t> row_id = find_row_id(part)) drop_column(part, *row_id);
    apply_records(part, plan);
    apply_types(part, plan);
    set_aside.insert(set_aside.end(), part.set_aside.begin(), part.set_aside.end());
    visit(part);
  });
  plan_.questions.withdraw(set_aside);
  plan.mending.left_for_review = cells_among(plan_.questions);
}

Plan Planner::finish() && {
  Script together(options_);
  const bool has_samples = std::ranges::any_of(sheets_, &Sheet::is_sample);
  Sheet sheet = sources_ > 1 ? write_union(std::move(sheets_), together) : std::move(sheets_[0]);
  plan_.together = together.finish();
  plan_.name = sheet.name;
  plan_.input = sheet.input;
  const semantics::TableInfo table = describe(sheet);
  const auto all_rows = [&](FunctionRef<void(Sheet&)> visit) {
    large_ != nullptr ? for_each_part(visit) : visit(sheet);
  };
  plan_merging(sheet, all_rows, table, options_, plan_);
  if (large_ != nullptr) for_each_part([](Sheet& /*part*/) {});
  // Samples hold too few of the pairs for their weights to do for all rows.
  if (plan_.merging && sources_ > 1 && has_samples) plan_.merging->model.clear();
  plan_.splits = plan_splits(sheet, table, plan_.merging.has_value());
  return std::move(plan_);
}

}  // namespace rinse::advise
