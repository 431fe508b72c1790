#pragma once

#include <array>
#include <cstdint>

#include "core/base/choice.h"

// What one value looks like, by the readers themselves.
namespace rinse::parse {

enum class Kind : uint8_t {
  integer,
  decimal,
  boolean,
  date,
  time,
  timestamp,
  email,
  phone,
  zip,
  url,
  uuid,
  text,
};
constexpr size_t kind_count = 12;

struct Likeness {
  // The likeliest kind of the value by itself.
  Kind kind = Kind::text;
  // A bit for each kind of column in which it would be at home, `kind` among them. "1" fits
  // integer, decimal and boolean; "35233" zip too, "20200403" date, and "2053258100" phone. A date
  // fits timestamp. Only text fits text.
  uint16_t fitting = 0;

  bool fits(Kind other) const { return (fitting >> static_cast<int>(other) & 1) != 0; }
};

// Ask missing() first: a stand-in is classified like any other value.
Likeness classify(std::string_view value);

inline Kind kind_of(std::string_view value) { return classify(value).kind; }

}  // namespace rinse::parse

template <>
struct rinse::Choices<rinse::parse::Kind> {
  static constexpr std::string_view argument = "kind";
  static constexpr std::array<std::string_view, rinse::parse::kind_count> names = {
      "integer", "decimal", "boolean", "date", "time", "timestamp",
      "email",   "phone",   "zip",     "url",  "uuid", "text"};
};
