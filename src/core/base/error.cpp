#include "core/base/error.h"

namespace rinse {

std::string in_quotes(std::string_view value) {
  constexpr size_t max_bytes = 100;
  if (value.size() <= max_bytes) return '"' + std::string(value) + '"';
  size_t cut = max_bytes;
  while (cut > 0 && (value[cut] & 0xC0) == 0x80) --cut;
  return '"' + std::string(value.substr(0, cut)) + "...\"";
}

}  // namespace rinse
