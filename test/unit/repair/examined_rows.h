#pragma once

#include "core/repair/problems.h"
#include "core/repair/table_examination.h"
#include "core/semantics/describe.h"
#include "unit/discover/columns.h"

namespace rinse::test {

// Rows of texts, of which an empty one is NULL, examined in parts of the given size. A row's key is
// its number.
class ExaminedRows {
 public:
  using Texts = std::vector<std::string>;

  ExaminedRows(const Texts& names, const std::vector<Texts>& rows, PartSize size = {},
               repair::Knowledge knowledge = {})
      : parts_(parts_of(with_keys(names, rows), {.ends_in_key = true, .size = size})),
        examination_(parts_, described(names, rows, std::move(knowledge)),
                     {.lists_problems = true}) {}

  const Parts& parts() const { return parts_; }
  const repair::TableExamination* operator->() const { return &examination_; }

  std::vector<repair::Problem> problems() {
    std::vector<repair::Problem> problems = examination_.problems();
    repair::put_gravest_first(problems);
    return problems;
  }

 private:
  static std::vector<Column> with_keys(const Texts& names, const std::vector<Texts>& rows) {
    std::vector<Column> columns;
    for (size_t i = 0; i < names.size(); ++i)
      columns.push_back(column_of(names[i], rows.size(), [&](size_t row) { return rows[row][i]; }));
    columns.push_back(column_of("", rows.size(), [](size_t row) { return std::to_string(row); }));
    return columns;
  }

  static repair::Knowledge described(const Texts& names, const std::vector<Texts>& rows,
                                     repair::Knowledge knowledge) {
    std::vector<Column> columns = with_keys(names, rows);
    knowledge.description = semantics::describe(std::span(columns).first(names.size()));
    return knowledge;
  }

  Parts parts_;
  repair::TableExamination examination_;
};

}  // namespace rinse::test
