#include "client/files/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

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

// The same for "First Name" and "first_name". Letter case is known as far as Latin-1.
std::string loose_spelling(std::string heading) {
  char before = 0;
  for (char& c : heading) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_accented_capital = before == '\xC3' && byte <= 0x9E && byte != 0x97;
    before = c;
    c = is_accented_capital ? static_cast<char>(byte + 0x20) : c == ' ' ? '_' : ascii::to_lower(c);
  }
  return heading;
}

}  // namespace

void ColumnNames::begin_file() {
  for (auto& [spelling, known] : known_) known.is_in_file = false;
  columns_in_file_ = 0;
}

std::string ColumnNames::reuse(const std::string& heading, bool exactly) {
  const auto [first, last] = known_.equal_range(loose_spelling(heading));
  for (auto at = first; at != last; ++at) {
    Known& known = at->second;
    if ((!exactly || known.heading == heading) && !std::exchange(known.is_in_file, true))
      return known.name;
  }
  return {};
}

std::string ColumnNames::claim(const std::string& heading, const std::string& suffix) {
  std::string name = with_suffix(heading, suffix);
  if (!used_.insert(name).second) return {};
  known_.emplace(loose_spelling(heading), Known{heading, name});
  return name;
}

std::vector<std::string> ColumnNames::add(std::span<const std::string> header) {
  std::vector<std::string> headings;
  for (const std::string& heading : header) headings.push_back(single_spaced(heading));
  // Headings that are equal once cut are numbered alike in whatever order a delivery has them.
  std::vector<size_t> order(header.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return headings[a] < headings[b]; });

  std::vector<std::string> names(header.size());
  const auto fill = [&](const auto& name_for) {
    for (const size_t i : order) {
      if (names[i].empty() && !headings[i].empty()) names[i] = name_for(headings[i]);
    }
  };
  fill([&](const std::string& heading) { return reuse(heading, true); });
  fill([&](const std::string& heading) { return reuse(heading, false); });
  // The names that are good as they stand come first, so that no made-up one displaces them.
  fill([&](const std::string& heading) { return claim(heading, ""); });
  for (std::string& heading : headings) {
    ++columns_in_file_;
    if (heading.empty()) heading = fmt::format("column_{}", columns_in_file_);
  }
  fill([&](const std::string& heading) {
    std::string name = reuse(heading, true);
    for (size_t number = 1; name.empty(); ++number)
      name = claim(heading, number == 1 ? "" : fmt::format("_{}", number));
    return name;
  });
  return names;
}

}  // namespace rinse::client
