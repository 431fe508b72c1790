#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/choice.h"

// Cutting a name or an address into the columns that another table has for it.
namespace rinse::align {

// clang-format off
enum class Part : uint8_t {
  title, given_name, middle_name, particle, family_name, second_family_name, suffix,
  house_number, street, city, region, postal_code, country,
};
// clang-format on
constexpr size_t part_count = 13;

constexpr bool is_of_name(Part part) { return part <= Part::suffix; }

// The parts to cut into: those of a name or those of an address. A family name that comes before
// the given name is written first, and one that is listed twice has two words. Without a given
// name, the value is only a family name.
using Layout = std::vector<Part>;

// Each as it is written, and empty where the value has none.
class Pieces {
 public:
  std::string& operator[](Part part) { return pieces_[static_cast<size_t>(part)]; }
  const std::string& operator[](Part part) const { return pieces_[static_cast<size_t>(part)]; }

 private:
  std::array<std::string, part_count> pieces_;
};

// No word is lost. One whose part is not in the layout stays with its neighbour, and a value that
// cannot be cut goes whole into the family name, or the street, or else the city.
Pieces split(std::string_view value, const Layout& layout);

// Raises an error unless the layout has the part, and is one that split() takes.
void check_layout(const Layout& layout, Part part);

}  // namespace rinse::align

template <>
struct rinse::Choices<rinse::align::Part> {
  static constexpr std::string_view argument = "part";
  static constexpr std::array<std::string_view, rinse::align::part_count> names = {
      "title",  "given_name",   "middle_name", "particle", "family_name", "second_family_name",
      "suffix", "house_number", "street",      "city",     "region",      "postal_code",
      "country"};
};
