#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rinse::client {

// The delimiter of a file of one column. No line holds it.
constexpr char no_delimiter = '\0';
// No UTF-8 text holds this byte.
constexpr char no_quote = '\xFF';

// What will become of a column's text.
struct ColumnUse {
  enum class As : uint8_t { unknown, text, numbers, numbers_if_they_fit, the_last_delivery };
  As as = As::unknown;
  // What set_column has said. Its numbers will be read with no other.
  std::optional<char> decimal_mark = {};
};

// How to read a file. What is not set is found from the file.
struct FileOptions {
  std::string encoding = "UTF-8";
  std::optional<char> delimiter;
  std::optional<char> quote;
  // 0 for a file with no header.
  std::optional<uint64_t> header_line;
  std::optional<uint64_t> header_rows;
  // Of a workbook, by name or by its number from 1.
  std::string sheet;
  // A shell pattern for the members of an archive.
  std::string member;
  // The key of the array that holds the rows, in a JSON file that is one object.
  std::string json_key;
  // The nested objects that stay JSON, by the column that they would be.
  std::vector<std::string> whole_objects;
  // A workbook's numbers will be read beside some with decimal commas.
  bool meets_decimal_commas = false;
  // Of the numbers that a workbook holds as text.
  std::optional<char> decimal_mark;
  // Is asked of each column of a workbook, by its name, before the first row.
  std::function<ColumnUse(const std::string&)> use_of;
};

}  // namespace rinse::client
