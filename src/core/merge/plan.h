#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "core/column/column.h"

// Which value of a cluster survives in each column.
namespace rinse::merge {

enum class Keep : uint8_t {
  // The commonest valid value, with ties settled by what is known of typing errors and short forms.
  best,
  most_common,
  longest,
  latest,
  preferred,
  sole,
  min,
  max,
  // From the row with the first key.
  first,
};

struct Rule {
  // Several columns come from one row.
  std::vector<size_t> columns;
  Keep keep = Keep::best;
  // The column that ranks the rows, for latest and preferred.
  std::optional<size_t> by = {};
  // For preferred: values of `by`, the best first. Without them, the lowest value is the best.
  std::vector<std::string> favorites = {};
};

// Each column is in one rule.
struct Plan {
  std::vector<Rule> rules;
  // The column that tells when a row was last changed. It settles ties.
  std::optional<size_t> changed_at;
  // The given and the family name, which some rows may have the wrong way round.
  std::optional<std::array<size_t, 2>> name_parts;

  // Takes the rule's columns out of the rules that had them.
  void impose(Rule rule);
};

// The parts of an address, a point or a sum of money stay together. An address is the latest one
// if the table says when its rows were changed.
Plan default_plan(std::span<const Column> columns);

// One entry of the argument "keep", such as "street, city" and "latest(updated_at)".
struct Wish {
  std::string columns;
  std::string rule;
};

// Raises an error that names what is wrong with a wish.
void impose(std::span<const Wish> wishes, std::span<const Column> columns, Plan& plan);

}  // namespace rinse::merge

template <>
struct rinse::Choices<rinse::merge::Keep> {
  static constexpr std::string_view argument = "survivor";
  static constexpr std::array<std::string_view, 9> names = {
      "best", "most_common", "longest", "latest", "preferred", "sole", "min", "max", "first"};
};
