#pragma once

#include <string_view>

namespace rinse::profile {

// Compares printed values as their SQL type does, where that is known, and otherwise as text.
class TypeOrder {
 public:
  TypeOrder() = default;
  explicit TypeOrder(std::string_view type);

  bool operator()(std::string_view a, std::string_view b) const {
    return precedes_ != nullptr ? precedes_(a, b) : a < b;
  }

 private:
  bool (*precedes_)(std::string_view, std::string_view) = nullptr;
};

}  // namespace rinse::profile
