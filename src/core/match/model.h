#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "core/semantics/info.h"

// What decides whether two rows are the same thing. Weights are in bits: each one doubles the odds.
// A complete model needs nothing from the table to give a row its keys, or a pair its score.
namespace rinse::match {

struct Statistics;
using Names = std::vector<std::string>;

// How two values are compared. priors.cpp has the levels of each.
enum class Method : uint8_t {
  automatic,
  exact,
  name,        // a word or two, with typing errors
  given_name,  // also nicknames and initials
  code,        // letters and digits, without their punctuation
  phone,       // any of one row's numbers with any of the other's
  email,       // likewise
  date,
  number,
  point,  // by distance
  text,   // the cosine of words and trigrams, rare ones counting most
  address,
  list,            // the elements of an array
  codes_within,    // the model codes inside a text
  numbers_within,  // its other numbers: a volume, a size
  edits,
  jaro_winkler,
  parts,  // an address in several columns
};

constexpr bool looks_within(Method method) {
  return method == Method::codes_within || method == Method::numbers_within;
}
constexpr bool has_alternatives(Method method) {
  return method == Method::phone || method == Method::email;
}

// What a comparison says about the thing that a row stands for.
enum class Role : uint8_t {
  title,  // what a thing is called
  title_codes,
  title_numbers,
  given,
  family,
  birth,
  identifier,
  email,
  contact,  // a phone or a web address, which a household or a firm shares
  place,
  year,    // of a thing with a title
  detail,  // anything else
};

constexpr bool is_name(Role role) {
  return role == Role::title || role == Role::given || role == Role::family;
}

// Where one table keeps a value, and how it writes it.
struct Input {
  // Their values are joined.
  Names columns = {};
  // For a part of a person's name: the full name to take it from where `columns` have nothing.
  Names full_name = {};
  semantics::Conventions conventions = {};

  Names all_columns() const;
};

// One value of each row, as a method compares it.
struct Part {
  std::string name;
  Method method = Method::automatic;
  Input input = {};
  // Of a second table, if that differs.
  std::optional<Input> other = {};
  // Within an address: how much it counts, and whether it only says which town or region.
  double share = 1;
  bool is_area = false;
  // Null until they are counted.
  std::shared_ptr<const Statistics> statistics = {};

  const Input& input_of(size_t table) const { return table == 1 && other ? *other : input; }
};

// The weight at one similarity: the logarithm of Fellegi and Sunter's m over u. Between two levels
// it is interpolated.
struct Level {
  double similarity;
  double weight;
};

struct Comparison {
  std::string name;
  // One, but for an address.
  std::vector<Part> parts;
  Role role = Role::detail;
  // By rising similarity; empty until they are learned.
  std::vector<Level> levels = {};
  // The share of a value for which the top level is right. When it is given, a rarer value weighs
  // more, and a commoner one less.
  std::optional<double> chance = {};
  // Another comparison whose values are sometimes entered in this one's place.
  std::optional<size_t> swaps_with = {};

  Method method() const { return parts.size() > 1 ? Method::parts : parts[0].method; }
  Names columns(size_t table = 0) const;
};

// Pairs that have much in common and yet are two things: relatives, the sizes of one product.
struct Lookalikes {
  // What they are, and the comparisons that tell them from matches, for the reader.
  std::string name;
  Names differ;
  // The log odds of such a pair against an unrelated one.
  double prior = 0;
  // For each comparison, its levels for these pairs; none where they are as unlike as any two rows.
  std::vector<std::vector<Level>> levels = {};
};

// How much of a value goes into a key.
enum class Cut : uint8_t { whole, start, end };

// Which pairs are scored at all: those that share a key.
struct Blocking {
  // It names parts, or other columns.
  using Key = Names;
  struct Pass {
    Key key;
    size_t window;
  };
  struct Term {
    std::string part;
    Cut cut;
  };

  // Whether fitting is to choose keys, or has.
  bool learned = true;
  std::vector<std::vector<Term>> keys;
  // Texts whose rarest words are keys: alone if at most `rare_word` rows have them, else in twos.
  Names words;
  double rare_word = 0;
  // In a larger block, each row is compared only with its neighbours. It is 0 until keys are
  // chosen.
  size_t largest_block = 0;

  // The user's own. Rows that are equal on an exact key match, whatever else they hold.
  std::vector<Key> exact_keys;
  std::vector<Key> blocking_keys;
  std::vector<Pass> sorted_neighborhood;

  // Those in the user's keys.
  Names names() const;
};

enum class Cardinality : uint8_t { automatic, one_to_one, many_to_one, one_to_many, many_to_many };

// What rows that are much alike have to do with each other. Only records of one thing may be
// removed without the user's word.
enum class Relation : uint8_t { records, events, variants, twins, open };

struct Reading {
  Relation relation = Relation::records;
  // A clause, as in "rows that are alike differ in size".
  std::string why = {};
};

struct Model {
  static constexpr int version = 2;
  static constexpr size_t most_distinct_sources = 64;

  std::vector<Comparison> comparisons;
  // The log odds that two rows match before they are compared. A model without it is a rule: its
  // score is the mean of the similarities, weighted by each comparison's top level.
  std::optional<double> prior;
  std::vector<Lookalikes> lookalikes;
  Blocking blocking;
  double threshold = 0.5;
  // Within one table, one_to_one says that duplicates nearly always come in twos.
  Cardinality cardinality = Cardinality::automatic;
  // Whether it links two tables, which may name a thing at different lengths.
  bool links = false;
  // Two rows from one of the distinct sources never match.
  std::string source_column;
  Names distinct_sources;

  // What fitting found: the columns in which duplicates agree no more than other rows, and how it
  // read the rows that are alike.
  Names unrelated;
  Reading reading;

  bool has_weights() const { return !comparisons.empty() && !comparisons[0].levels.empty(); }
  bool is_counted() const;
  // The place of a part among those of all the comparisons.
  std::optional<size_t> find_part(std::string_view name) const;
  // The columns that only its user's keys name.
  Names key_columns() const;
  // All that it reads of the first table or the second.
  Names columns(size_t table) const;
};

// Groups the rows whose names in this column share their rarer words, whatever else they hold.
Model rule_by_name(const std::string& column);

// A malformed model's error names the field. One of version 1 is read as an incomplete one.
Model model_from_json(std::string_view text);
std::string to_json(const Model& model);

}  // namespace rinse::match

template <>
struct rinse::Choices<rinse::match::Method> {
  static constexpr std::string_view argument = "method";
  static constexpr std::array<std::string_view, 17> names = {
      "auto",  "exact",        "name",           "given_name", "code",        "phone",
      "email", "date",         "number",         "point",      "text",        "address",
      "list",  "codes_within", "numbers_within", "edits",      "jaro_winkler"};
};

template <>
struct rinse::Choices<rinse::match::Role> {
  static constexpr std::string_view argument = "role";
  static constexpr std::array<std::string_view, 12> names = {
      "title",      "title_codes", "title_numbers", "given", "family", "birth",
      "identifier", "email",       "contact",       "place", "year",   "detail"};
};

template <>
struct rinse::Choices<rinse::match::Cut> {
  static constexpr std::string_view argument = "cut";
  static constexpr std::array<std::string_view, 3> names = {"whole", "start", "end"};
};

template <>
struct rinse::Choices<rinse::match::Cardinality> {
  static constexpr std::string_view argument = "cardinality";
  static constexpr std::array<std::string_view, 5> names = {"auto", "one_to_one", "many_to_one",
                                                            "one_to_many", "many_to_many"};
};

template <>
struct rinse::Choices<rinse::match::Relation> {
  static constexpr std::string_view argument = "rows_alike_are";
  static constexpr std::array<std::string_view, 5> names = {"records", "events", "variants",
                                                            "twins", "open"};
};
