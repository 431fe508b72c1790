#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "client/files/zip.h"

namespace rinse::client {

constexpr uint64_t max_workbook_bytes = 512 << 20;
constexpr int32_t max_sheet_rows = 1 << 24;
constexpr int32_t max_sheet_columns = 1 << 14;

struct Cell {
  enum class Kind : uint8_t { number, shared_text, own_text, no_result };

  // From 0.
  int32_t row = 0;
  int32_t column = 0;
  Kind kind = Kind::number;
  // Its place among the book's formats, for a number, or else among the texts.
  uint32_t index = 0;
  double number = 0;
};

struct CellRange {
  int32_t first_row, first_column, last_row, last_column;
};

struct Sheet {
  std::string name;
  bool is_hidden = false;
  std::deque<Cell> cells;
  std::vector<CellRange> merges;
};

struct NumberFormat {
  // Below 164, one that Excel knows without a code.
  size_t id = 0;
  std::string code;
};

struct Book {
  enum class Type { xlsx, ods };

  Type type = Type::xlsx;
  std::deque<Sheet> sheets;
  // Those of the file's own table of strings, and all others.
  std::deque<std::string> shared_texts;
  std::deque<std::string> own_texts;
  std::vector<NumberFormat> formats;
  bool counts_days_from_1904 = false;
};

// What the two passes have agreed on. A shared text starts with a guard, since liborcus loses an
// empty one. An xlsx cell names an own text by this number plus its place, and a formula that was
// saved without its result by the number before.
constexpr char text_guard = '.';
constexpr uint32_t first_own_text = 1U << 30;
constexpr uint32_t no_result_text = first_own_text - 1;

// The same package for liborcus. The sheets, and what else it has no way to tell, go into `book`.
std::string mended_package(const Zip& zip, Book& book);

void read_with_orcus(std::string_view package, Book& book);

}  // namespace rinse::client
