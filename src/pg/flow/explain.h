#pragma once

#include "pg/flow/store.h"

// What a dry run tells: whether a program is right, and how it would run.
namespace rinse::pg::flows {

enum class Format { text, plan, mermaid };

// Stores a program and checks it. Its explanations are kept for where no dry run can be made.
void define(std::string_view name, std::string_view program);

std::string explain(const Flow& flow, Format format, const flow::Arguments& arguments);

}  // namespace rinse::pg::flows

template <>
struct rinse::Choices<rinse::pg::flows::Format> {
  static constexpr std::string_view argument = "format";
  static constexpr std::array<std::string_view, 3> names = {"text", "plan", "mermaid"};
};
