#pragma once

#include <initializer_list>

#include "core/advise/script.h"
#include "core/base/function_ref.h"
#include "core/base/host.h"

// The stages of a program, in their order, and what they share. Each writes its steps, if the data
// calls for any, and does to the sheet what they will do to the table.
namespace rinse::advise {

void write_tidying(Sheet& sheet, Script& script);
void write_repairs(Sheet& sheet, Script& script);
void write_types(Sheet& sheet, Script& script);
Sheet write_union(std::vector<Sheet> sheets, Script& script);
// Says whether it merges.
bool write_merging(Sheet& sheet, Script& script);
void write_parts(Sheet& sheet, Script& script, bool is_merged);

using Type = discover::Declared::Type;
using Words = std::initializer_list<std::string_view>;

// Where the client's import puts the fields of a row that has too many.
constexpr std::string_view extra_column = "rinse_extra";

// Gives the sheet a step of its own, and so a row_id, if it has none yet.
void ensure_step(Sheet& sheet, Script& script);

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
