#include "client/sheets/layout.h"

#include <algorithm>

#include "core/base/ascii.h"

namespace rinse::client::sheets {

std::string loose_heading(std::string_view heading) {
  std::string loose;
  for (const char c : heading) {
    if (ascii::is_alphanumeric(c)) loose += ascii::to_lower(c);
  }
  return loose;
}

std::string heading_of_column(const std::string& name) {
  const bool is_taken = std::any_of(own_headings.begin(), own_headings.end(), [&](auto own) {
    return loose_heading(own) == loose_heading(name);
  });
  return is_taken ? name + " (in the table)" : name;
}

}  // namespace rinse::client::sheets
