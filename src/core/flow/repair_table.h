#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/repair/model.h"

// The table that WITH REPAIRS names: a repair model in rows that a person can read and edit.
namespace rinse::flow {

using Text = std::optional<std::string>;

inline Text text_or_null(Cell cell) { return is_null(cell) ? Text() : Text(cell); }
inline Cell cell_of(const Text& text) { return text ? Cell(*text) : Cell(); }

struct ListedRepair {
  // A stage sees the values as the earlier ones have left them. Stage 0 is the owner's word, so no
  // later one touches its cells.
  uint32_t stage = 0;
  std::string column;
  // Nothing for a value that is to be kept as it is.
  std::optional<repair::Method> method;
  Text value = {};
  Text new_value = {};
  // Those of a rule; or for a value, the other columns and values that its row must have, in turn.
  std::vector<Text> arguments = {};
  repair::Basis basis = repair::Basis::form;
  repair::Fault kind = repair::Fault::format;
  std::string reason = {};

  std::string_view method_name() const { return method ? name_of(*method) : "keep"; }
  bool is_rule() const { return method > repair::Method::value; }
  // Those that it reads, its own first.
  std::vector<std::string> columns() const;
};

constexpr std::string_view repair_columns =
    "stage, column_name, method, value, new_value, arguments, basis, kind, reason";

// `columns` names the columns that the model numbers.
ListedRepair listed(const repair::Correction& correction, std::span<const std::string> columns);
// Raises an error for a repair that names another column.
repair::Model model_of(std::span<const ListedRepair> repairs, std::span<const std::string> columns);

}  // namespace rinse::flow
