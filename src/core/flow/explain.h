#pragma once

#include "core/flow/graph.h"

namespace rinse::flow {

enum class Format { text, plan, mermaid };

// The steps of a dry run in each Format, or nothing when there are no steps.
Names explanations_of(const std::vector<Outcome>& steps);

}  // namespace rinse::flow

template <>
struct rinse::Choices<rinse::flow::Format> {
  static constexpr std::string_view argument = "format";
  static constexpr std::array<std::string_view, 3> names = {"text", "plan", "mermaid"};
};
