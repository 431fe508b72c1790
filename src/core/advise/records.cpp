#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/advise/non_records.h"

// The rows that are set aside before anything else: those that are no records, are misshapen, or
// have a format that their owner forbids.
namespace rinse::advise {
namespace {

class Sieve {
 public:
  Sieve(Sheet& sheet, SourcePlan& plan) : sheet_(sheet), plan_(plan), aside_(sheet.rows()) {}

  void sift(std::span<const repair::Row> non_records) {
    if (const std::optional<size_t> extra = find_column(sheet_, extra_column)) {
      plan_.misshapen = set_aside(*extra, [](std::string_view) { return true; });
      drop_column(sheet_, *extra);
    }
    for (NonRecords& non_records : find_non_records(sheet_)) add(std::move(non_records));
    add_junk(non_records);
    for (size_t column = 0; column < sheet_.columns.size(); ++column) add_formats(column);
    drop_rows(sheet_, aside_);
  }

  // Adds to the counts of a plan that was made from other rows.
  void sift_as(SourcePlan& planned) {
    if (const std::optional<size_t> extra = find_column(sheet_, extra_column)) {
      *planned.misshapen += set_aside(*extra, [](std::string_view) { return true; });
      drop_column(sheet_, *extra);
    }
    for (const NonRecords& non_records : planned.non_records) {
      std::vector<size_t> blank;
      for (const std::string& name : non_records.blank) blank.push_back(*find_column(sheet_, name));
      add(non_records, blank);
    }
    for (size_t column = 0; column < sheet_.columns.size(); ++column) add_formats(column);
    for (size_t i = 0; i < plan_.bad_formats.size(); ++i)
      planned.bad_formats[i].rows += plan_.bad_formats[i].rows;
    drop_rows(sheet_, aside_);
  }

 private:
  bool is_blank(std::span<const size_t> columns, size_t row) const {
    return std::ranges::all_of(columns,
                               [&](size_t i) { return sheet_.columns[i].codes[row] == null_code; });
  }

  // Counts the rows that have such a value, and nothing in the blank columns.
  uint64_t set_aside(size_t i, FunctionRef<bool(std::string_view)> is_bad,
                     std::span<const size_t> blank = {}) {
    const Column& column = sheet_.columns[i];
    Vector<bool> bad;
    for_each_value(
        column, [&](std::string_view value, uint64_t /*count*/) { bad.push_back(is_bad(value)); });
    uint64_t rows = 0;
    for (size_t row = 0; row < column.rows(); ++row) {
      if (column.codes[row] == null_code || !bad[column.codes[row]] || !is_blank(blank, row))
        continue;
      aside_[row] = true;
      ++rows;
    }
    return rows;
  }

  uint64_t add(NonRecords non_records, std::span<const size_t> blank = {}) {
    for (const size_t i : blank) non_records.blank.push_back(sheet_.columns[i].name);
    const NonRecords& added = plan_.non_records.emplace_back(std::move(non_records));
    if (added.column.empty()) return set_aside_blank(blank);
    const auto is_listed = [&](std::string_view value) {
      return std::binary_search(added.values.begin(), added.values.end(), value);
    };
    return set_aside(*find_column(sheet_, added.column), is_listed, blank);
  }

  uint64_t set_aside_blank(std::span<const size_t> columns) {
    uint64_t rows = 0;
    InterruptTicker ticker;
    for (size_t row = 0; row < sheet_.rows(); ++row, ticker.tick(columns.size())) {
      if (!is_blank(columns, row)) continue;
      aside_[row] = true;
      ++rows;
    }
    return rows;
  }

  // Lines that have nothing, or only one value that its column could not hold, such as a ruler.
  void add_junk(std::span<const repair::Row> rows) {
    std::vector<size_t> contents;
    for (size_t i = 0; i < sheet_.columns.size(); ++i) {
      if (!sheet_.facts[i].is_key && !is_of_import(sheet_.columns[i].name)) contents.push_back(i);
    }
    std::map<size_t, std::set<std::string>> lone_values;
    bool has_empty_rows = false;
    for (const repair::Row row : rows) {
      check_interrupts();
      const auto is_filled = [&](size_t i) { return sheet_.columns[i].codes[row] != null_code; };
      const auto filled = std::ranges::count_if(contents, is_filled);
      if (aside_[row] || filled > 1) continue;
      has_empty_rows |= filled == 0;
      const auto only = std::ranges::find_if(contents, is_filled);
      if (filled == 1 && sheet_.is_text(*only))
        lone_values[*only].emplace(sheet_.columns[*only].cell(row));
    }
    for (const auto& [column, values] : lone_values) {
      std::vector<size_t> others = contents;
      std::erase(others, column);
      const uint64_t found =
          add({sheet_.columns[column].name, {values.begin(), values.end()}, "it is no record", {}},
              others);
      plan_.non_records.back().evidence =
          fmt::format("In {}, the only value does not fit its column.", counted(found, "row"));
    }
    // A row that has a key of its own stands for something, if only by that.
    if (!has_empty_rows || std::ranges::any_of(sheet_.facts, &Facts::is_key)) return;
    const uint64_t found = add({{}, {}, "it is empty", {}}, contents);
    plan_.non_records.back().evidence =
        fmt::format("There is nothing in {}.", counted(found, "row"));
  }

  void add_formats(size_t column) {
    const format::Review& review = sheet_.facts[column].review;
    BadFormats bad{named_column(sheet_, column)};
    for (const auto& [style, marks] : review.marks) {
      for (const auto& [format, status] : marks.formats) {
        if (status == format::Status::violates) bad.formats[style].push_back(format);
      }
    }
    if (bad.formats.empty()) return;
    bad.rows = set_aside(column, [&](std::string_view value) { return review.violates(value); });
    plan_.bad_formats.push_back(std::move(bad));
  }

  Sheet& sheet_;
  SourcePlan& plan_;
  Vector<bool> aside_;
};

}  // namespace

void plan_records(Sheet& sheet, std::span<const repair::Row> non_records, SourcePlan& plan) {
  Sieve(sheet, plan).sift(non_records);
}

void apply_records(Sheet& part, SourcePlan& plan) {
  SourcePlan own{};
  Sieve(part, own).sift_as(plan);
}

}  // namespace rinse::advise
