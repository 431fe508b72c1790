#pragma once

#include <string>
#include <string_view>
#include <utility>

// Writing SQL. Every name and every text that goes into a statement passes through here.
namespace rinse {

// In double quotes, unless the server would read it the same without them.
std::string quote_name(std::string_view name);
inline std::string quote_name(std::string_view schema, std::string_view name) {
  return quote_name(schema) + '.' + quote_name(name);
}
// A constant that means the same under either setting of standard_conforming_strings.
std::string quote_text(std::string_view text);

// Tells quote_name() which lower-case words cannot stand as names. Until then it quotes them all.
void set_reserved_words(bool (*is_reserved)(const char* word));

// What `print` gives for each item.
template <typename Range, typename Print>
std::string joined(const Range& items, std::string_view separator, const Print& print) {
  std::string text;
  bool first = true;
  for (const auto& item : items) {
    if (!std::exchange(first, false)) text += separator;
    text += print(item);
  }
  return text;
}

// What `make` gives for 0, 1, ... count - 1.
template <typename Make>
std::string list_of(size_t count, const Make& make, std::string_view separator = ", ") {
  std::string list;
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) list += separator;
    list += make(i);
  }
  return list;
}

}  // namespace rinse
