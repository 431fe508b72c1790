#pragma once

#include <optional>

#include "core/align/field.h"

namespace rinse::align {

// The step between the times that a column can tell apart.
enum class Grain : uint8_t { instant, day, week, month, quarter, year };

// By its values: dates that are all the first of a month are months. Nothing if it has no dates, or
// too few.
std::optional<Grain> grain_of(const Field& field);

}  // namespace rinse::align

template <>
struct rinse::Choices<rinse::align::Grain> {
  static constexpr std::string_view argument = "grain";
  static constexpr std::array<std::string_view, 6> names = {"times of day", "days",     "weeks",
                                                            "months",       "quarters", "years"};
};
