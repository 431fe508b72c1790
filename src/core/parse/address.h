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
  // What is none of the above: an addressee or a building, or all of a foreign address.
  std::string other;
  // Why the value is not a US address, in which case it has no part but `other`.
  std::string_view fault;
  bool is_foreign = false;
};

Address parse_address(std::string_view value);

// The first five digits, with the zeros that a spreadsheet may have dropped.
std::optional<int> five_digit_zip(std::string_view zip);

// The fault, or that the ZIP code is not in the state; empty for a good address.
std::string address_problem(const Address& address);

// Each part in capitals, with the Postal Service's abbreviations and without punctuation.
Address standardized(const Address& address);
std::string standard_city(std::string_view city);

// "12 N MAIN ST APT 4, SALEM, OR 97301"
std::string one_line(const Address& address);

}  // namespace rinse::parse
