#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "core/discover/searched_table.h"
#include "core/discover/table_rules.h"
#include "core/semantics/describe.h"
#include "unit/discover/columns.h"

namespace rinse::discover {
namespace {

using test::column_of;

auto comparable(const Vector<Determinant>& found) {
  std::vector<std::tuple<Vector<uint32_t>, uint32_t, uint64_t>> list;
  for (const Determinant& one : found)
    list.emplace_back(one.columns, one.dependent, one.exceptions);
  return list;
}

TEST(LargeTables, HaveTheKeysAndDependenciesThatMemoryGives) {
  constexpr size_t rows = 5000;
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    // Functions of the row's number, with a few strays that the first rows do not show.
    std::vector<Column> columns;
    for (int column = 0; column < 5; ++column) {
      const size_t divisor = std::array{1, 1, 2, 70, 4000}[random() % 5];
      const size_t modulus = std::array{2, 6, 70, 2500, 5000}[random() % 5];
      const size_t stray = random() % 2 == 0 ? rows - 1 - random() % 2000 : rows;
      columns.push_back(column_of("", rows, [&](size_t row) {
        const size_t value = (row == stray ? 3 : row) / divisor % modulus;
        return value == 1 ? "" : std::to_string(value);
      }));
    }
    memory::set_limit(memory::used() + 1);
    SearchedTable filed(columns.size());
    memory::set_limit(memory::used() + (2 << 20));
    test::for_each_batch(columns, [&](const Batch& batch) { filed.add(batch); });
    const Limits limits{seed % 3 == 0 ? 0.0004 : 0, seed % 4 == 0 ? 1 : SIZE_MAX};
    const auto found = std::pair(filed.keys(limits), filed.dependencies(limits));
    memory::set_limit(SIZE_MAX);
    EXPECT_EQ(comparable(found.first), comparable(find_keys(columns, limits)));
    EXPECT_EQ(comparable(found.second), comparable(find_dependencies(columns, limits)));
  }
}

TEST(LargeTables, HaveTheirRulesCountedOnAllRows) {
  constexpr size_t rows = 12'000;
  const auto number = [](size_t row, size_t below) { return row * 2654435761 % 1000003 % below; };
  std::vector<Column> columns;
  const auto add = [&](const char* name, FunctionRef<std::string(size_t)> value) {
    columns.push_back(column_of(name, rows, value));
  };
  add("order_no", [](size_t row) { return std::to_string(row == 700 ? 5 : row + 1); });
  add("customer_id", [](size_t row) { return fmt::format("C{:04}", row / 3); });
  add("town",
      [&](size_t row) { return fmt::format("Town {}", number(row == 31 ? 9 : row / 3, 40)); });
  add("status", [&](size_t row) {
    return row == 4242 ? "opne" : row % 500 == 0 ? "void" : number(row, 3) == 0 ? "open" : "paid";
  });
  add("age", [&](size_t row) {
    return row == 77 ? "" : std::to_string(row == 99 ? 999 : 18 + number(row, 70));
  });
  const std::vector<semantics::ColumnInfo> infos = semantics::describe(columns).columns;

  const auto rules_in = [&](PartSize size) {
    const auto as_is = [](std::string_view text) { return std::string(text); };
    Parts parts = test::parts_of(columns, {.size = size});
    std::set<std::string> lines;
    for (const WrittenRule& rule : write_rules(parts, infos, {}, {as_is, as_is}))
      lines.insert(fmt::format("{}; {}; {}", rule.definition, rule.failed, rule.detail));
    return lines;
  };
  const std::set<std::string> whole = rules_in({});
  for (const char* rule : {"(customer_id) DETERMINES town; 1; ", "UNIQUE (order_no); 1; \"5\"",
                           "status IN (open, paid, void); 1; \"opne\""}) {
    EXPECT_TRUE(whole.contains(rule)) << rule;
  }
  EXPECT_EQ(rules_in({.cells = 5000, .rows_despite_cells = 100}), whole);
}

}  // namespace
}  // namespace rinse::discover
