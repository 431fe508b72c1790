#include "core/discover/dependencies.h"

#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <optional>
#include <random>
#include <set>

#include "unit/discover/columns.h"

namespace rinse::discover {
namespace {

// The columns as a mask, the dependent, and the exceptions.
using Result = std::set<std::tuple<unsigned, uint32_t, size_t>>;

size_t naive_exceptions(const std::vector<Column>& table, unsigned mask,
                        std::optional<uint32_t> dependent) {
  std::map<uint64_t, std::map<Code, size_t>> groups;
  for (Code row = 0; row < table[0].rows(); ++row) {
    uint64_t values = 0;
    for (size_t column = 0; column < table.size(); ++column) {
      if ((mask >> column & 1) != 0) values = values << 8 | (table[column].codes[row] & 0xFF);
    }
    ++groups[values][dependent ? table[*dependent].codes[row] : row];
  }
  size_t exceptions = table[0].rows();
  for (const auto& [values, counts] : groups) {
    size_t majority = 0;
    for (const auto& [value, count] : counts) majority = std::max(majority, count);
    exceptions -= majority;
  }
  return exceptions;
}

void add_by_brute_force(const std::vector<Column>& table, std::optional<uint32_t> dependent,
                        const Limits& limits, Result& result) {
  std::vector<unsigned> minimal;
  // A subset has a lower mask, so it comes first.
  for (unsigned mask = 0; mask < 1U << table.size(); ++mask) {
    const auto within = [&](unsigned smaller) { return (smaller & ~mask) == 0; };
    if ((dependent && (mask >> *dependent & 1) != 0) ||
        static_cast<size_t>(std::popcount(mask)) > limits.max_size ||
        std::any_of(minimal.begin(), minimal.end(), within)) {
      continue;
    }
    const size_t exceptions = naive_exceptions(table, mask, dependent);
    if (static_cast<double>(exceptions) > limits.max_error * table[0].rows()) continue;
    minimal.push_back(mask);
    result.emplace(mask, dependent.value_or(0), exceptions);
  }
}

Result result_of(const Vector<Determinant>& found) {
  Result result;
  for (const Determinant& one : found) {
    unsigned mask = 0;
    for (const uint32_t column : one.columns) mask |= 1U << column;
    EXPECT_TRUE(result.emplace(mask, one.dependent, one.exceptions).second);
  }
  return result;
}

TEST(Dependencies, EqualThoseOfBruteForce) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const size_t rows = random() % 30;
    std::vector<Column> table(1 + random() % 8);
    for (Column& column : table) {
      const size_t values = 1 + random() % (random() % 8 == 0 ? 60 : 5);
      column =
          test::column_of("", rows, [&](size_t) { return std::string(random() % values, 'x'); });
    }
    const Limits limits{random() % 2 == 0 ? 0 : static_cast<double>(random() % 5) / 16,
                        random() % 3 == 0 ? 1 + random() % 3 : SIZE_MAX};

    Result keys;
    add_by_brute_force(table, std::nullopt, limits, keys);
    ASSERT_EQ(result_of(find_keys(table, limits)), keys);
    Result dependencies;
    for (uint32_t dependent = 0; dependent < table.size(); ++dependent) {
      add_by_brute_force(table, dependent, limits, dependencies);
    }
    ASSERT_EQ(result_of(find_dependencies(table, limits)), dependencies);
  }
}

// Each column has one bit of the row's number, so a key takes one of the 50 columns of each bit.
TEST(Dependencies, AreFoundPastSixtyFourColumns) {
  std::vector<Column> table;
  for (size_t column = 0; column < 100; ++column) {
    table.push_back(
        test::column_of("", 4, [&](size_t row) { return std::to_string(row >> column % 2 & 1); }));
  }
  EXPECT_EQ(find_keys(table).size(), 50 * 50);
  EXPECT_EQ(find_dependencies(table).size(), 100 * 49);
}

}  // namespace
}  // namespace rinse::discover
