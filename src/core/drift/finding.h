#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/base/choice.h"
#include "core/drift/forecast.h"

namespace rinse::drift {

// In the order in which they are shown.
enum class Measure : uint8_t {
  rows,
  seen_before,
  repeats,
  columns,
  filled,
  type,
  constant,
  date_order,
  dates,
  unit,
  scale,
  negatives,
  zeros,
  spread,
  range,
  length,
  categories,
  format,
};

enum class Severity : uint8_t { none, note, stop };

// One measure of a delivery, set against its history.
struct Finding {
  // Empty for the delivery as a whole.
  std::string column;
  Measure measure;
  Severity severity = Severity::none;
  std::string expected;
  std::string got;
  std::string why;

  // For a measure that is one number, in its own unit.
  struct Figures {
    std::optional<Band> band;
    double value;
  };
  std::optional<Figures> figures = {};
};

// The owner's word on a measure. What is left empty stands for all.
struct Setting {
  std::string column;
  std::optional<Measure> measure;
  bool mute = false;
  // They take the place of the learned band.
  std::optional<double> low = {};
  std::optional<double> high = {};
};

// Whether the measure is one number, which can be given bounds and be drawn.
bool is_number(Measure measure);
bool is_share(Measure measure);

// A value of such a measure, for people.
std::string shown(Measure measure, double value);
std::string shown(Measure measure, const Band& band);

}  // namespace rinse::drift

template <>
struct rinse::Choices<rinse::drift::Measure> {
  static constexpr std::string_view argument = "measure";
  static constexpr std::array<std::string_view, 18> names = {
      "rows",     "seen_before", "repeats", "columns", "filled",     "type",
      "constant", "date_order",  "dates",   "unit",    "scale",      "negatives",
      "zeros",    "spread",      "range",   "length",  "categories", "format"};
};

template <>
struct rinse::Choices<rinse::drift::Severity> {
  static constexpr std::string_view argument = "severity";
  static constexpr std::array<std::string_view, 3> names = {"none", "note", "stop"};
};
