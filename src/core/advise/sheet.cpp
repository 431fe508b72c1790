#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/column/hash.h"
#include "core/text/utf8.h"

namespace rinse::advise {

Column copy_of(const Column& column, const Vector<bool>& dropped) {
  Column copy{column.name, {}, {}};
  InterruptTicker ticker;
  Vector<uint32_t> counts(column.dictionary.size());
  copy.codes.reserve(column.rows());
  for (size_t row = 0; row < column.rows(); ++row, ticker.tick()) {
    if (!dropped.empty() && dropped[row]) continue;
    copy.codes.push_back(column.codes[row]);
    if (column.codes[row] != null_code) ++counts[column.codes[row]];
  }
  Vector<Code> codes(counts.size());
  for (Code code = 0; code < codes.size(); ++code, ticker.tick(16)) {
    if (counts[code] > 0)
      codes[code] = copy.dictionary.add(column.dictionary.value(code), counts[code]);
  }
  for (Code& code : copy.codes) {
    if (code != null_code) code = codes[code];
  }
  return copy;
}

void rewrite(Column& column, FunctionRef<std::optional<std::string>(std::string_view)> change) {
  Dictionary changed;
  Vector<Code> codes;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    const std::optional<std::string> result = change(value);
    codes.push_back(result ? changed.add(*result, count) : null_code);
  });
  for (Code& code : column.codes) {
    if (code != null_code) code = codes[code];
  }
  column.dictionary = std::move(changed);
}

void drop_rows(Sheet& sheet, const Vector<bool>& dropped) {
  if (std::find(dropped.begin(), dropped.end(), true) == dropped.end()) return;
  for (size_t row = 0; row < sheet.rows(); ++row) {
    if (dropped[row]) sheet.set_aside.push_back(hash(sheet.keys.cell(row)));
  }
  for (Column& column : sheet.columns) column = copy_of(column, dropped);
  sheet.keys = copy_of(sheet.keys, dropped);
}

void drop_column(Sheet& sheet, size_t column) {
  sheet.columns.erase(sheet.columns.begin() + static_cast<ptrdiff_t>(column));
  sheet.facts.erase(sheet.facts.begin() + static_cast<ptrdiff_t>(column));
}

std::optional<size_t> find_column(const Sheet& sheet, std::string_view name) {
  for (size_t column = 0; column < sheet.columns.size(); ++column) {
    if (sheet.columns[column].name == name) return column;
  }
  return std::nullopt;
}

std::string unused_name(const Sheet& sheet, std::string_view name) {
  // With its number, it fits the server's 63 bytes.
  std::string_view stem = name;
  while (stem.size() > 56) stem = utf8::prefix(stem, utf8::length(stem) - 1);
  std::string unused(name.size() > 63 ? stem : name);
  for (int number = 2; find_column(sheet, unused); ++number) {
    unused = fmt::format("{}_{}", stem, number);
  }
  return unused;
}

semantics::TableInfo describe(const Sheet& sheet) {
  std::vector<semantics::ColumnEvidence> columns;
  for (size_t i = 0; i < sheet.facts.size(); ++i) {
    const Facts& facts = sheet.facts[i];
    semantics::ColumnEvidence& column = columns.emplace_back(semantics::ColumnEvidence{
        sheet.columns[i].name, &sheet.columns[i].dictionary, sheet.rows()});
    column.stated = facts.stated;
    column.declared = facts.declared;
    if (facts.type == facts.declared.type) continue;
    column.declared.type = facts.type;
    column.declared.sql_type = facts.sql_type;
  }
  return semantics::describe(columns, sheet.name, sheet.stated);
}

std::vector<std::string_view> some_values(const Column& column) {
  const uint64_t one_in = column.dictionary.size() / 1000 + 1;
  std::vector<std::string_view> values;
  for_each_value(column, [&](std::string_view value, uint64_t /*count*/) {
    if (hash(value) % one_in == 0) values.push_back(value);
  });
  return values;
}

}  // namespace rinse::advise
