#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace rinse::profile {

// As a < b, but most pairs are settled by their first eight bytes, without a call.
inline bool precedes_as_bytes(std::string_view a, std::string_view b) {
  uint64_t x = 0;
  uint64_t y = 0;
  if (a.size() >= sizeof x && b.size() >= sizeof y) {
    std::memcpy(&x, a.data(), sizeof x);
    std::memcpy(&y, b.data(), sizeof y);
  }
  if (x == y) return a < b;
  return std::endian::native == std::endian::big ? x < y
                                                 : __builtin_bswap64(x) < __builtin_bswap64(y);
}

// Compares printed values as their SQL type does, where that is known, and otherwise as text.
class TypeOrder {
 public:
  TypeOrder() = default;
  explicit TypeOrder(std::string_view type);

  bool operator()(std::string_view a, std::string_view b) const {
    return precedes_ != nullptr ? precedes_(a, b) : precedes_as_bytes(a, b);
  }

 private:
  bool (*precedes_)(std::string_view, std::string_view) = nullptr;
};

}  // namespace rinse::profile
