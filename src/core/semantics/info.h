#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "core/parse/date.h"
#include "core/parse/number.h"

// What a column holds and how it is written. Only this area guesses that, or reads a column's name.
//
// The order of authority is a call's argument, the owner's setting, the declared type and
// constraints, the values, and last the name.
namespace rinse::semantics {

// A row_id numbers the record and says nothing of the thing; an identifier belongs to the thing. A
// code stands for something else, such as a row of another table, and a category is one of a few
// words. An audit_time tells when the record was made or changed.
// clang-format off
enum class Holds : uint8_t {
  row_id, identifier, code, category, measure, amount, event_time, audit_time, birth_date,
  given_name, family_name, full_name, organization, title, street, city, region, postal_code,
  country, address, latitude, longitude, email, phone, url, list, source, text,
};
// clang-format on
constexpr size_t holds_count = 28;

// A finer distinction than Holds makes.
enum class Detail : uint8_t {
  none,
  middle_name,
  house_number,
  // Of a time: the year alone, another part such as the month, or a count of days or seconds.
  year,
  date_part,
  serial_date,
  // Of a measure: 3:11 is minutes and seconds.
  duration,
  // Of a code: 1.10 is not 1.1.
  version,
  currency,
  // Of a text: a remark on the record.
  note,
  // Of an audit_time: when the record was made, or last changed.
  created,
  changed,
};

// What several columns may be parts of.
enum class Whole : uint8_t { none, name, address, point, money };

enum class RowsAre : uint8_t { things, events, unknown };

constexpr bool is_time(Holds holds) {
  return holds >= Holds::event_time && holds <= Holds::birth_date;
}
constexpr bool names_person(Holds holds) {
  return holds >= Holds::given_name && holds <= Holds::full_name;
}
// A person, an organization or another thing.
constexpr bool is_name(Holds holds) { return holds >= Holds::given_name && holds <= Holds::title; }
constexpr bool is_place(Holds holds) { return holds >= Holds::street && holds <= Holds::address; }
// Its size means something, and two equal ones mean little.
constexpr bool is_quantity(Holds holds) {
  return holds == Holds::measure || holds == Holds::amount || holds == Holds::latitude ||
         holds == Holds::longitude;
}
// It stands for something, so that its digits are no number.
constexpr bool is_label(Holds holds) {
  return holds <= Holds::code || holds == Holds::postal_code || holds == Holds::phone;
}

// What the table's definition says of a column.
struct Declared {
  // A label, such as a boolean or a uuid, equals another exactly when its text does. Nothing is
  // assumed of the other types, and of a row not even that IS NULL means NULL.
  // clang-format off
  enum class Type {
    text, label, integer, numeric, real, double_precision, date, timestamp, timestamptz, time,
    other, row,
  };
  // clang-format on

  Type type = Type::text;
  bool not_null = false;
  bool unique = false;
  // As a cast names it; "text" for every kind of string.
  std::string sql_type = "text";
  // It is the whole primary key.
  bool is_key = false;
  // The database makes up its values: from a sequence, at random, or from the clock.
  bool is_automatic = false;
  // It has a foreign key.
  bool refers = false;
};

// What settles values that can be read in two ways.
struct Conventions {
  parse::DateOrder date_order = parse::DateOrder::unknown;
  parse::DecimalMark decimal_mark = parse::DecimalMark::unknown;
  // A year of two digits lies in the hundred years from this one.
  std::optional<int> first_year = {};
  // Values that stand for a missing one, beside those that always do.
  std::vector<std::string> missing = {};

  bool operator==(const Conventions&) const = default;
};

// The owner's word on a column.
struct Setting {
  std::optional<Holds> holds = {};
  // A SQL type, or empty.
  std::string reads_as = {};
  Conventions conventions = {};
  // No verb may change its values, or call them faults.
  bool leave_alone = false;

  bool operator==(const Setting&) const = default;
};

struct ColumnInfo {
  Declared declared = {};
  Setting stated = {};

  Holds holds = Holds::text;
  Detail detail = Detail::none;
  double confidence = 0;
  std::string why = {};
  // Whether its name speaks for `holds`.
  bool is_named_so = false;

  // What the other columns show of how the table is written. Its own values come first.
  Conventions nearby = {};
  // For a phone or a postal code: the column that has each row's country, or empty.
  std::string country_column = {};

  // Columns with the same `whole` and `group` belong together, as those of a billing address do.
  Whole whole = Whole::none;
  int group = 0;
  // Equal for columns that are named alike, as billing_city and billing_lat are.
  size_t qualifier = 0;
  // Whether it helps to tell which thing a row is about.
  bool identifies = false;

  // It is sure that its numbers count or measure something, as values alone seldom show.
  bool is_known_to_measure() const { return is_named_so && (is_quantity(holds) || is_time(holds)); }
};

// The owner's word on a table.
struct TableSetting {
  std::optional<RowsAre> rows_are = {};
  std::optional<std::vector<std::string>> identified_by = {};

  bool operator==(const TableSetting&) const = default;
};

struct TableInfo {
  std::vector<ColumnInfo> columns = {};
  RowsAre rows_are = RowsAre::unknown;
  // Whether that is the owner's word.
  bool is_stated = false;
  std::vector<std::string> identified_by = {};
  std::string why = {};
};

}  // namespace rinse::semantics

template <>
struct rinse::Choices<rinse::semantics::Holds> {
  static constexpr std::string_view argument = "holds";
  static constexpr std::array<std::string_view, rinse::semantics::holds_count> names = {
      "row_id",       "identifier", "code",       "category",   "measure",     "amount",
      "event_time",   "audit_time", "birth_date", "given_name", "family_name", "full_name",
      "organization", "title",      "street",     "city",       "region",      "postal_code",
      "country",      "address",    "latitude",   "longitude",  "email",       "phone",
      "url",          "list",       "source",     "text"};
};

template <>
struct rinse::Choices<rinse::semantics::Whole> {
  static constexpr std::string_view argument = "part_of";
  static constexpr std::array<std::string_view, 5> names = {"", "name", "address", "point",
                                                            "money"};
};

template <>
struct rinse::Choices<rinse::semantics::RowsAre> {
  static constexpr std::string_view argument = "rows_are";
  static constexpr std::array<std::string_view, 3> names = {"things", "events", "unknown"};
};
