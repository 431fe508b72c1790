#include "client/files/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/ascii.h"

namespace rinse::client {
namespace {

std::string single_spaced(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (!ascii::is_space(c)) {
      name += c;
    } else if (!name.empty() && name.back() != ' ') {
      name += ' ';
    }
  }
  if (name.ends_with(' ')) name.pop_back();
  return name;
}

std::string with_suffix(std::string name, const std::string& suffix) {
  constexpr size_t max_name_bytes = 63;
  size_t size = std::min(name.size(), max_name_bytes - suffix.size());
  while (size < name.size() && (name[size] & 0xC0) == 0x80) --size;
  name.resize(size);
  return name + suffix;
}

}  // namespace

std::vector<std::string> column_names(std::span<const std::string> header,
                                      std::span<const std::string> taken) {
  std::set<std::string> used = {"tableoid", "xmin",     "cmin",      "xmax",      "cmax",
                                "ctid",     key_column, file_column, extra_column};
  used.insert(taken.begin(), taken.end());
  // The names that are good as they stand come first, so that no made-up one displaces them.
  std::vector<std::string> names(header.size());
  for (size_t i = 0; i < header.size(); ++i) {
    std::string name = with_suffix(single_spaced(header[i]), "");
    if (!name.empty() && used.insert(name).second) names[i] = std::move(name);
  }
  for (size_t i = 0; i < header.size(); ++i) {
    std::string stem = single_spaced(header[i]);
    if (stem.empty()) stem = fmt::format("column_{}", taken.size() + i + 1);
    for (size_t number = 1; names[i].empty(); ++number) {
      std::string name = with_suffix(stem, number == 1 ? "" : fmt::format("_{}", number));
      if (used.insert(name).second) names[i] = std::move(name);
    }
  }
  return names;
}

}  // namespace rinse::client
