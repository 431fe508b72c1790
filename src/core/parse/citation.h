#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rinse::parse {

// Each part is as written, and empty when the citation has none.
struct Citation {
  std::string authors;
  std::string title;
  // The journal, or the book or proceedings that holds the work. A publisher is not one.
  std::string venue;
  std::optional<int> year;
  std::string volume;
  std::string pages;
  std::string doi;
  // Why the value is not a citation, in which case it has no parts.
  std::string_view fault;
};

Citation parse_citation(std::string_view value);

}  // namespace rinse::parse
