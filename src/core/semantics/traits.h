#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string_view>

#include "core/semantics/kind_counts.h"

namespace rinse::semantics {

// What one value may be, by the readers and the word lists.
struct Traits {
  explicit Traits(std::string_view value);

  bool has(Trait trait) const { return bits_[static_cast<size_t>(trait)]; }

  // The number, or the date's year.
  std::optional<double> position;
  size_t words = 0;

 private:
  void set(Trait trait, bool holds = true) {
    if (holds) bits_.set(static_cast<size_t>(trait));
  }
  void read_number(std::string_view value);
  void read_time(std::string_view value);
  void read_shape(std::string_view value);
  void read_names(std::string_view value, std::span<const std::string_view> all);
  void read_places(std::string_view value, std::span<const std::string_view> all);

  std::bitset<static_cast<size_t>(Trait::count)> bits_;
};

// Whether the values are lists: "a|b", "Ann Berg, Bo Ek" or "101,205", but not "Salem, OR".
bool are_lists(std::span<const std::string_view> values);

}  // namespace rinse::semantics
