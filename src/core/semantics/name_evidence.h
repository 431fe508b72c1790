#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/semantics/info.h"

namespace rinse::semantics {

// What a column's name suggests. It only helps to choose among the meanings that the values allow.
struct NameEvidence {
  explicit NameEvidence(std::string_view name);

  // In log-odds, by Holds.
  std::array<double, holds_count> votes{};
  std::array<Detail, holds_count> details{};
  // It is about an order or the like, and not about the last or first one of something else.
  bool of_event = false;
  // It is about such a last or first one, or another date in the life of a thing.
  bool of_thing = false;
  // It says where someone or something comes from.
  bool of_origin = false;
  // It has no word beside one such as "date".
  bool is_bare = false;
  // It says nothing that could be understood, as c2 or a name in another script.
  bool is_mute = false;
  // Its other words, such as "billing", which tell one address from another.
  std::string qualifier;
};

}  // namespace rinse::semantics
