#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/choice.h"

// What decides whether two rows are the same thing. Weights are in bits: each one doubles the odds.
namespace rinse::match {

enum class Method : uint8_t {
  automatic,
  exact,
  name,         // a word or two, with typing errors
  given_name,   // also nicknames and initials
  given_part,   // the given name within a full name
  family_part,  // the rest of it
  code,         // letters and digits, without their punctuation
  phone,
  date,
  number,
  text,  // the cosine of words and trigrams, rare ones counting most
  address,
  codes_within,    // the model codes inside a text
  numbers_within,  // its other numbers: a volume, a size, a house number
  edits,
  jaro_winkler,
};

constexpr bool looks_within(Method method) {
  return method == Method::codes_within || method == Method::numbers_within;
}

// The weight at one similarity. Between two levels it is interpolated.
struct Level {
  double similarity;
  double weight;
};

struct Comparison {
  std::string name;
  // Several columns are joined with spaces. `other_columns` are those of a second table.
  std::vector<std::string> columns;
  std::vector<std::string> other_columns;
  Method method = Method::automatic;
  // By rising similarity; empty until they are learned.
  std::vector<Level> levels = {};
  // How often unrelated rows are equal here. When it is given, a rare value weighs more than the
  // top level says, and a common one less.
  std::optional<double> chance = {};
  // Another comparison whose values are sometimes entered in this one's place.
  std::optional<size_t> swaps_with = {};
};

// Pairs that have much in common and yet are two things: relatives, the orders of one customer,
// the sizes of one product.
struct Lookalikes {
  // The log odds of such a pair against an unrelated one.
  double prior = 0;
  // The comparisons that tell them from matches, for the reader.
  std::vector<std::string> differ;
  // For each comparison, its levels for these pairs; none where they are as unlike as strangers.
  std::vector<std::vector<Level>> levels;
};

// Which pairs are scored at all. Keys name comparisons, or other columns.
struct Blocking {
  using Key = std::vector<std::string>;
  struct Pass {
    Key key;
    size_t window;
  };

  bool learned = true;
  // Rows that are equal on one of these match, whatever else they hold.
  std::vector<Key> exact_keys;
  std::vector<Key> blocking_keys;
  std::vector<Pass> sorted_neighborhood;

  // Those of all the keys.
  std::vector<std::string> names() const;
};

enum class Cardinality : uint8_t { automatic, one_to_one, many_to_one, one_to_many, many_to_many };

struct Model {
  static constexpr int version = 1;

  std::vector<Comparison> comparisons;
  // The log odds that two rows match before they are compared. A model without it is a rule: its
  // score is the mean of the similarities, weighted by each comparison's top level.
  std::optional<double> prior;
  std::vector<Lookalikes> lookalikes;
  Blocking blocking;
  double threshold = 0.5;
  // Within one table, one_to_one says that duplicates mostly come in twos.
  Cardinality cardinality = Cardinality::automatic;
};

// Groups the rows whose names in this column share their rarer words, whatever else they hold.
Model rule_by_name(const std::string& column);

// A malformed model's error names the field.
Model model_from_json(std::string_view text);
std::string to_json(const Model& model);

}  // namespace rinse::match

template <>
struct rinse::Choices<rinse::match::Method> {
  static constexpr std::string_view argument = "method";
  static constexpr std::array<std::string_view, 16> names = {
      "auto",         "exact",          "name",  "given_name",  "given_part", "family_part",
      "code",         "phone",          "date",  "number",      "text",       "address",
      "codes_within", "numbers_within", "edits", "jaro_winkler"};
};

template <>
struct rinse::Choices<rinse::match::Cardinality> {
  static constexpr std::string_view argument = "cardinality";
  static constexpr std::array<std::string_view, 5> names = {"auto", "one_to_one", "many_to_one",
                                                            "one_to_many", "many_to_many"};
};
