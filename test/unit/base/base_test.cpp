#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <random>
#include <thread>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/radix_sort.h"
#include "core/column/column.h"

namespace rinse {
namespace {

TEST(Memory, IsCountedAndLimited) {
  const size_t before = memory::used();
  memory::set_limit(before + 1000);
  {
    const Vector<char> first(600);
    EXPECT_EQ(memory::used(), before + 600);
    EXPECT_THROW(Vector<char>(600), Error);
  }
  EXPECT_EQ(memory::used(), before);
  memory::set_limit(SIZE_MAX);
}

TEST(Error, CutsALongValueBetweenCharacters) {
  std::string value = "x";
  for (int i = 0; i < 80; ++i) value += "é";
  EXPECT_EQ(in_quotes(value), '"' + value.substr(0, 99) + "...\"");
}

TEST(RadixSort, IsAStableSort) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    const uint64_t mask = random() & random() << round % 64;
    Vector<std::pair<uint64_t, int>> items;
    for (int i = 0; i < round * 3; ++i) items.emplace_back(random() & mask, i);
    auto expected = items;
    std::sort(expected.begin(), expected.end());
    radix_sort(items, [](const auto& item) { return item.first; });
    ASSERT_EQ(items, expected);
  }
}

class Parallel : public testing::Test {
  void SetUp() override { parallel::set_threads(3); }
  void TearDown() override { parallel::set_threads(1); }
};

TEST_F(Parallel, RunsEachTaskOnceAlsoWhenNested) {
  std::vector<std::atomic<int>> runs(1000);
  parallel::for_each(100, [&](size_t outer, size_t /*thread*/) {
    parallel::for_each(10, [&](size_t inner, size_t /*thread*/) { ++runs[10 * outer + inner]; });
  });
  for (const auto& count : runs) EXPECT_EQ(count, 1);
}

TEST_F(Parallel, AWorkersErrorReachesTheCaller) {
  std::atomic<bool> worker_started = false;
  const auto work = [&](size_t /*task*/, size_t thread) {
    while (thread == 0 && !worker_started) std::this_thread::yield();
    worker_started = true;
    if (thread != 0) throw Error(sqlstate::data_exception, "bad");
  };
  EXPECT_THROW(parallel::for_each(3, work), Error);
}

TEST_F(Parallel, ACancelStopsEndlessWorkers) {
  struct Cancelling final : Host {
    void check_interrupts() override {
      if (++checks > 1000) throw std::runtime_error("cancelled");
    }
    void report(std::string_view /*phase*/, uint64_t /*done*/, uint64_t /*total*/) override {}
    int checks = 0;
  } host;
  Host::install(&host);
  const auto endless = [](size_t /*task*/, size_t /*thread*/) {
    for (;;) check_interrupts();
  };
  EXPECT_THROW(parallel::for_each(3, endless), std::runtime_error);
  Host::install(nullptr);
}

TEST(Column, HoldsWhatAMapHolds) {
  std::mt19937 random(1);
  std::vector<std::string> values(20000);
  std::vector<Cell> cells(values.size());
  std::map<std::string, uint64_t> counts;
  for (size_t i = 0; i < values.size(); ++i) {
    if (random() % 10 == 0) continue;
    if (random() % 10 != 0) values[i] = std::string(random() % 20, 'x') + std::to_string(i % 500);
    cells[i] = values[i];
    ++counts[values[i]];
  }
  Column column;
  column.append(std::span(cells).first(777));
  column.append(std::span(cells).subspan(777));

  for (size_t row = 0; row < cells.size(); ++row) {
    ASSERT_EQ(is_null(column.cell(row)), is_null(cells[row]));
    ASSERT_EQ(column.cell(row), cells[row]);
  }
  EXPECT_EQ(column.dictionary.size(), counts.size());
  for (const auto& [value, count] : counts) {
    ASSERT_EQ(column.dictionary.count(column.dictionary.find(value).value()), count);
  }
  EXPECT_FALSE(column.dictionary.find("absent"));
}

}  // namespace
}  // namespace rinse
