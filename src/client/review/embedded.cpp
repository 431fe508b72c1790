#include "client/review/embedded.h"

#include <initializer_list>
#include <utility>

namespace rinse::client::page {

std::optional<std::string_view> embedded(std::string_view path) {
  static const std::initializer_list<std::pair<std::string_view, std::string_view>> files = {
#include "client/review/files.inc"
  };
  for (const auto& [name, text] : files) {
    if (name == path) return text;
  }
  return std::nullopt;
}

}  // namespace rinse::client::page
