#pragma once

#include <initializer_list>

#include "core/advise/advise.h"
#include "core/advise/script.h"
#include "core/base/function_ref.h"
#include "core/base/host.h"

// The stages of planning, in their order, and what they share. Each fits its model, adds it to the
// plan if the data calls for that, and applies it to the sheet.
namespace rinse::advise {

// Of a program's megabyte.
constexpr size_t most_repair_bytes = 400'000;

// It gives the sheet its rows, drops the examination, and returns the lines among them that are no
// records.
Vector<repair::Row> plan_repairs(Sheet& sheet, ExaminedSource& source, const Options& options,
                                 size_t most_bytes, SourcePlan& plan, OpenQuestions& questions);
void plan_records(Sheet& sheet, std::span<const repair::Row> non_records, SourcePlan& plan);
void plan_types(Sheet& sheet, const Options& options, SourcePlan& plan);
// These two do to another part of a large source what was planned, and add to the plan's counts.
void apply_records(Sheet& part, SourcePlan& plan);
void apply_types(Sheet& part, SourcePlan& plan);
Sheet write_union(std::vector<Sheet> sheets, Script& script);
// Shows all the rows to merge, once. They have the sheet's columns.
using AllRows = FunctionRef<void(FunctionRef<void(Sheet& part)>)>;
void plan_merging(Sheet& sheet, AllRows all_rows, const semantics::TableInfo& table,
                  const Options& options, Plan& plan);
std::vector<Split> plan_splits(Sheet& sheet, const semantics::TableInfo& table, bool is_merged);

using Type = discover::Declared::Type;
using Words = std::initializer_list<std::string_view>;

// The client's import adds these.
inline bool is_of_import(std::string_view column) {
  return column == extra_column || column == "rinse_file";
}

inline NamedColumn named_column(const Sheet& sheet, size_t column) {
  return {sheet.columns[column].name, sheet.facts[column].sql_type, sheet.is_text(column)};
}

// Without the rows that are dropped, if any are.
Column copy_of(const Column& column, const Vector<bool>& dropped = {});
// A value for which `change` gives nothing becomes NULL.
void rewrite(Column& column, FunctionRef<std::optional<std::string>(std::string_view)> change);
void drop_rows(Sheet& sheet, const Vector<bool>& dropped);
void drop_column(Sheet& sheet, size_t column);

template <typename Visit>
void for_each_value(const Column& column, Visit visit) {
  InterruptTicker ticker;
  for (Code code = 0; code < column.dictionary.size(); ++code) {
    const std::string_view value = column.dictionary.value(code);
    ticker.tick(16 + value.size());
    visit(value, column.dictionary.count(code));
  }
}

// About a thousand distinct values, whatever the order of the rows.
std::vector<std::string_view> some_values(const Column& column);

std::optional<size_t> find_column(const Sheet& sheet, std::string_view name);
// The name, numbered if the sheet has a column of it.
std::string unused_name(const Sheet& sheet, std::string_view name);

// What its columns hold by now.
semantics::TableInfo describe(const Sheet& sheet);

}  // namespace rinse::advise
