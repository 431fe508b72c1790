#pragma once

#include <string_view>

#include "core/parse/date.h"
#include "core/parse/number.h"

namespace rinse::load {

// How a column writes the dates and numbers that can be read in two ways: 03/04/2020 and 1,234.
// It never changes the reading of any other value, so a column needs to be studied only once such
// a style turns up in it.
struct Conventions {
  enum class Family { other, number, date };

  // For text that PostgreSQL has printed.
  static Conventions canonical(Family family);
  // Back from name().
  static Conventions named(Family family, std::string_view name);
  // "dmy", "comma" and so on; empty when nothing is known.
  std::string_view name() const;

  // Whether it is time to study the whole column. Call it for each value until it is `settled`.
  bool calls_for_study(std::string_view value);

  parse::DateOptions dates() const { return {.order = order, .words = words}; }
  parse::NumberOptions numbers() const;
  // Whether the value is a number that only a known decimal mark can settle.
  bool leaves_open(std::string_view number) const;

  Family family = Family::other;
  bool settled = false;
  // The text is that of values which had a type, and not what somebody wrote.
  bool printed = false;
  parse::DateOrder order = parse::DateOrder::unknown;
  parse::DecimalMark mark = parse::DecimalMark::unknown;
  const parse::CalendarWords* words = nullptr;
};

// Gathers what the values of a column show.
class Study {
 public:
  explicit Study(Conventions::Family family) : family_(family) {}

  void add(std::string_view value);

  // Throws if the column leaves its convention open, unless so few values need one that they are
  // better set aside as strays.
  void settle(Conventions& conventions, std::string_view column_name) const;

 private:
  Conventions::Family family_;
  parse::DateOrderEvidence dates_;
  parse::DecimalMarkEvidence numbers_;
  uint64_t values_ = 0;
  uint64_t ambiguous_ = 0;
  std::string example_;
};

// For an optional minus, digits, and perhaps a point with more digits: how many follow the point.
std::optional<size_t> plain_decimals(std::string_view value);

}  // namespace rinse::load
