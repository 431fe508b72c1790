#pragma once

#include <string>

#include "core/parse/reading.h"

namespace rinse::parse {

struct Phone {
  std::string e164;
  std::string extension;
  int country_code = 0;

  // Only with PhoneDetail::full.
  std::string region;    // empty when the number belongs to none
  std::string national;  // as it is written at home
  std::string_view line_type;
  bool in_use = false;  // whether its range has been given out
};

enum class PhoneDetail : uint8_t { number, full };

// A number of a length that its country has, by libphonenumber. `region` is a two-letter code, or
// empty. Throws for an unknown region, and in a build without that library.
Reading<Phone> read_phone(std::string_view value, std::string_view region,
                          PhoneDetail detail = PhoneDetail::number);

}  // namespace rinse::parse
