#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "core/column/cell.h"
#include "core/discover/partition.h"

// What an examination of a table finds.
namespace rinse::repair {

using discover::Row;

// Those from `repeated_key` on are about whole rows, so only a Problem has them.
// clang-format off
enum class Fault : uint8_t {
  missing, stand_in, spacing, encoding, letter_case, spelling, abbreviation, word_order, coding,
  unit, format, illegal, outlier, several_values, misplaced, dependency, conflict, formula, order,
  orphan, reference, rule, replacement,
  repeated_key, contradiction, duplicate, near_duplicate, null,
};
// clang-format on

enum class Action : uint8_t { replace, review };

// What is wrong with a cell.
struct Finding {
  Fault fault;
  Action action;
  // For a replacement, that the suggestion is right; otherwise, that the value is wrong.
  double confidence;
  // A NULL cell is a suggestion too.
  std::optional<Cell> suggestion;
  std::string_view reason;
  // The column, table or rule that the cell is at odds with, if there is one.
  std::string_view against = {};
};

struct Suspect {
  Row row;
  size_t column;
  Cell value;
  const Finding& finding;
};

// The findings of one kind in one column, or a fault of whole rows.
struct Problem {
  Fault fault;
  Action action;
  // One; or those of a key; or, for duplicates, all that were compared.
  std::vector<size_t> columns;
  // Cells or rows.
  uint64_t count;
  std::string description;
  std::string example;

  bool is_about_cells() const { return fault < Fault::repeated_key; }
};

}  // namespace rinse::repair

template <>
struct rinse::Choices<rinse::repair::Fault> {
  static constexpr std::string_view argument = "kind";
  // Only the faults of cells, which are those that users choose among.
  static constexpr auto names = std::to_array<std::string_view>(
      {"missing",      "stand_in",       "spacing",   "encoding",   "case",       "spelling",
       "abbreviation", "word_order",     "coding",    "unit",       "format",     "illegal",
       "outlier",      "several_values", "misplaced", "dependency", "conflict",   "formula",
       "order",        "orphan",         "reference", "rule",       "replacement"});
};

template <>
struct rinse::Choices<rinse::repair::Action> {
  static constexpr std::string_view argument = "action";
  static constexpr std::array<std::string_view, 2> names = {"replace", "review"};
};
