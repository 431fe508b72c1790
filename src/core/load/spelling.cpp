#include "core/load/spelling.h"

#include <cstdint>

#include "core/base/ascii.h"
#include "core/text/fold.h"
#include "core/text/tidy.h"

namespace rinse::load {

std::string bare_name(std::string_view name) {
  std::string bare = text::fold(name);
  std::erase_if(bare, [](char c) { return (c & 0x80) == 0 && !ascii::is_alphanumeric(c); });
  return bare.empty() ? std::string(name) : bare;
}

bool is_servers_spelling(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const size_t digits = text.find_first_not_of("0123456789");
  const bool far_year = digits > 4 && digits < 8 && text.size() >= digits + 6 &&
                        text[digits] == '-' && text[digits + 3] == '-';
  return far_year || ascii::equal_ignoring_case(text, "infinity") || text == "NaN" ||
         text.ends_with(" BC");
}

bool is_blank(std::string_view text) {
  return text.empty() || (!ascii::is_alphanumeric(text.front()) && text::tidy(text).empty());
}

int places_needed(const parse::Number& number) {
  const std::string_view digits = number.digits();
  if (digits.empty()) return INT32_MIN;
  return -number.exponent - static_cast<int>(digits.size() - 1 - digits.find_last_not_of('0'));
}

bool is_cut_by_spreadsheet(std::string_view text, const parse::Number& number) {
  return number.exponent > 0 && number.whole_digits() >= 12 &&
         text.find("E+") != std::string_view::npos;
}

}  // namespace rinse::load
