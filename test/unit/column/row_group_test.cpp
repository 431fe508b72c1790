#include "core/column/row_group.h"

#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <optional>
#include <random>
#include <string>

#include "core/base/parallel.h"
#include "core/column/column.h"

namespace rinse {
namespace {

constexpr size_t width = 3;
using Texts = std::vector<std::optional<std::string>>;
// The columns of each batch or group.
using Parts = std::vector<std::array<Texts, width>>;

// With NULLs, empty texts, repeats, and now and then a value larger than a group.
Texts random_cells(size_t count) {
  std::mt19937 random(1);
  Texts cells(count);
  for (auto& cell : cells) {
    if (random() % 9 == 0) continue;
    cell = random() % 9 == 0 ? "" : std::to_string(random() % (1 + random() % 30000));
    if (random() % 3000 == 0) cell->append(50000, 'x');
  }
  return cells;
}

Cell cell_of(const std::optional<std::string>& text) { return text ? Cell(*text) : Cell(); }

void keep(Texts& texts, std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    texts.push_back(is_null(cell) ? std::nullopt : std::optional<std::string>(cell));
  }
}

void move_into(Parts& parts, Batch& batch) {
  auto& part = parts.emplace_back();
  for (size_t i = 0; i < width; ++i) keep(part[i], batch.column(i));
  batch.clear();
}

void move_into(Parts& parts, RowGroup& group) {
  auto& part = parts.emplace_back();
  group.for_each_column([&](size_t i, std::span<const Cell> cells) { keep(part[i], cells); });
  group.clear();
}

template <typename Rows>
void fill(Rows& rows, const Texts& cells, FunctionRef<void()> empty) {
  for (size_t at = 0; at < cells.size(); ++at) {
    rows.set(at % width, cell_of(cells[at]));
    if (at % width < width - 1) continue;
    rows.end_row();
    if (rows.full()) empty();
  }
}

template <typename Rows>
Parts row_by_row(Rows rows, const Texts& cells) {
  Parts parts;
  fill(rows, cells, [&] { move_into(parts, rows); });
  move_into(parts, rows);
  return parts;
}

template <typename Rows>
Parts through_groups_of(size_t bytes, Rows rows, const Texts& cells) {
  Parts parts;
  RowGroup sent(width, bytes);
  RowGroup received(width, bytes);
  const auto carry = [&] {
    std::deque<std::string> pieces;
    sent.write(
        [&](std::span<const char> piece) { pieces.emplace_back(piece.begin(), piece.end()); });
    sent.clear();
    received.read([&](std::span<char> room) {
      ASSERT_EQ(room.size(), pieces.front().size());
      std::ranges::copy(pieces.front(), room.begin());
      pieces.pop_front();
    });
    received.pour_into(rows, [&] { move_into(parts, rows); });
  };
  fill(sent, cells, carry);
  carry();
  move_into(parts, rows);
  return parts;
}

TEST(RowGroup, PouringEndsPartsWhereSingleRowsWould) {
  const Texts cells = random_cells(width * 5000);
  const Parts batches = row_by_row(Batch(width), cells);
  const Parts groups = row_by_row(RowGroup(width, 9000), cells);
  ASSERT_GT(std::min(batches.size(), groups.size()), 2U);
  for (const size_t bytes : {1, 700, 9000, 1000000}) {
    EXPECT_TRUE(through_groups_of(bytes, Batch(width), cells) == batches) << bytes;
    EXPECT_TRUE(through_groups_of(bytes, RowGroup(width, 9000), cells) == groups) << bytes;
  }
}

TEST(RowGroup, ThreadsEncodeColumnsAsAMapWould) {
  const Texts cells = random_cells(width * 30000);
  RowGroup group(width, SIZE_MAX / 8);
  fill(group, cells, [] {});
  std::array<Column, width> columns;
  const size_t threads = parallel::threads();
  parallel::set_threads(3);
  group.for_each_column([&](size_t i, std::span<const Cell> some) { columns[i].append(some); });
  parallel::set_threads(threads);

  for (size_t i = 0; i < width; ++i) {
    std::map<std::string, Code> codes;
    std::map<std::string, uint64_t> counts;
    Vector<Code> expected;
    for (size_t at = i; at < cells.size(); at += width) {
      const auto& text = cells[at];
      expected.push_back(text ? codes.emplace(*text, codes.size()).first->second : null_code);
      if (text) ++counts[*text];
    }
    ASSERT_TRUE(columns[i].codes == expected);
    for (const auto& [text, code] : codes) {
      ASSERT_EQ(columns[i].dictionary.value(code), text);
      ASSERT_EQ(columns[i].dictionary.count(code), counts[text]);
    }
  }
}

}  // namespace
}  // namespace rinse
