#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rinse::parse {

// Each part is as written, and empty when the address has none.
struct Address {
  std::string number;
  std::string street;
  std::string unit;
  std::string po_box;
  std::string city;
  std::string state;
  std::string zip;
  // What is none of the above: an addressee, a building or a district, or all of an address that
  // could not be split.
  std::string other;
  // The ISO 3166 code; empty when the address does not show it.
  std::string country;
  // Why the value is no address, in which case it has no parts.
  std::string_view fault;
  // Whether it was read as an address outside the United States, and what is doubtful if so.
  bool is_foreign = false;
  std::string doubt;
};

Address parse_address(std::string_view value);
// `country` is a code of two capitals, or empty. It holds unless the address clearly shows another.
Address parse_address(std::string_view value, std::string_view country);

// The first five digits, with the zeros that a spreadsheet may have dropped.
std::optional<int> five_digit_zip(std::string_view zip);

// The fault, the doubt, or that the ZIP code is not in the state; empty for a good address.
std::string address_problem(const Address& address);

// Each part in capitals, with the Postal Service's abbreviations and without punctuation. Of a
// foreign address, only the postal code changes.
Address standardized(const Address& address);
std::string standard_city(std::string_view city);

// "12 N MAIN ST APT 4, SALEM, OR 97301"
std::string one_line(const Address& address);

}  // namespace rinse::parse
