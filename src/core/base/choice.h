#pragma once

#include <span>
#include <string_view>

namespace rinse {

// Specialise for an enum that users choose by name:
//   static constexpr std::string_view argument;  what they are choosing, such as "style"
//   static constexpr std::array<std::string_view, N> names;  in the order of the enum
template <typename Enum>
struct Choices;

// Finds `name` in any letter case, or raises an error that lists the names.
size_t find_choice_leniently(std::string_view name, std::string_view argument,
                             std::span<const std::string_view> names);

template <typename Enum>
Enum choose(std::string_view name) {
  constexpr auto& names = Choices<Enum>::names;
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return static_cast<Enum>(find_choice_leniently(name, Choices<Enum>::argument, names));
}

template <typename Enum>
constexpr std::string_view name_of(Enum choice) {
  return Choices<Enum>::names[static_cast<size_t>(choice)];
}

}  // namespace rinse
