#pragma once

#include <array>
#include <optional>
#include <span>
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
  orphan, reference, rule, replacement, artefact, stray_character,
  repeated_key, contradiction, duplicate, near_duplicate, no_record, null,
};
// clang-format on

// What a change would rest on, the safest first.
enum class Basis : uint8_t {
  // It keeps the meaning.
  form,
  // The value cannot be right.
  invalid,
  // The value could be right, but other rows speak against it.
  guess,
};

// `keep` says that the value is right, so users never see it.
enum class Action : uint8_t { replace, review, keep };

// What is wrong with a cell.
struct Finding {
  Fault fault;
  Basis basis;
  // A NULL cell is a suggestion too.
  std::optional<Cell> suggestion;
  std::string_view reason;
  // The column, table or rule that the cell is at odds with, if there is one.
  std::string_view against = {};
  // The other columns of the row whose values the finding rests on.
  std::span<const size_t> given = {};

  // The rest is the scorer's. First, the chance that the value is wrong.
  double suspicion = 1;
  // The chance that the suggestion is right or, without one, that the value is wrong.
  double confidence = 1;
  Action action = Action::review;
  // The owner has decided on this very value, so nothing else is said of the cell.
  bool is_final = false;
};

struct Suspect {
  Row row;
  size_t column;
  Cell value;
  const Finding& finding;
};

// The same, with all that its users need when its row is no longer in memory.
struct SuspectCell {
  // Of its row, among the table's.
  uint64_t place;
  Cell key;
  size_t column;
  Cell value;
  const Finding& finding;
  // The row's values in `finding.given`, packed.
  std::string_view given_values;
  // Many rows have the value.
  bool is_established;
  bool is_in_non_record;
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
      {"missing",    "stand_in",     "spacing",     "encoding",       "case",
       "spelling",   "abbreviation", "word_order",  "coding",         "unit",
       "format",     "illegal",      "outlier",     "several_values", "misplaced",
       "dependency", "conflict",     "formula",     "order",          "orphan",
       "reference",  "rule",         "replacement", "artefact",       "stray_character"});
};

template <>
struct rinse::Choices<rinse::repair::Action> {
  static constexpr std::string_view argument = "action";
  static constexpr std::array<std::string_view, 3> names = {"replace", "review", "keep"};
};

template <>
struct rinse::Choices<rinse::repair::Basis> {
  static constexpr std::string_view argument = "basis";
  static constexpr std::array<std::string_view, 3> names = {"form", "invalid", "guess"};
};
