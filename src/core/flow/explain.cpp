#include "core/flow/explain.h"

#include <fmt/core.h>

#include <set>

namespace rinse::flow {
namespace {

std::string mermaid_of(const std::vector<Outcome>& steps) {
  std::string graph = "flowchart TD";
  std::map<std::string, std::string> nodes;
  const auto node = [&](const std::string& name, const std::string& label, bool is_step) {
    const auto [found, is_new] =
        nodes.emplace((is_step ? "step " : "table ") + name, fmt::format("n{}", nodes.size() + 1));
    std::string escaped;
    for (const char c : label) {
      const bool special =
          (c >= 0 && c < ' ') || std::string_view("\"#&<>`").find(c) != std::string_view::npos;
      escaped += special ? fmt::format("#{};", static_cast<int>(c)) : std::string(1, c);
    }
    if (is_new)
      graph += fmt::format("\n  {}[{}\"{}\"{}]", found->second, is_step ? "" : "(", escaped,
                           is_step ? "" : ")");
    return found->second;
  };
  for (const Outcome& step : steps) {
    const bool makes_table = step.kind <= Kind::query;
    const std::string to =
        node(step.name,
             makes_table ? fmt::format("{}: {}", step.name, name_of(step.kind)) : step.name, true);
    std::set<std::string> drawn;
    for (const Edge& edge : step.edges) {
      const bool is_exceptions = edge.is_step && edge.input.ends_with("_exceptions");
      const std::string input =
          is_exceptions ? edge.input.substr(0, edge.input.rfind('_')) : edge.input;
      const std::string from = node(input, input, edge.is_step);
      if (drawn.insert(edge.input).second)
        graph += fmt::format("\n  {} {} {}", from, is_exceptions ? "-. exceptions .->" : "-->", to);
    }
  }
  return graph;
}

std::string explanation_of(const std::vector<Outcome>& steps, bool with_sql) {
  std::string text;
  for (const Outcome& step : steps) {
    std::string inputs;
    for (const std::string& input : step.inputs()) append(inputs, input);
    const std::string kind = step.kind <= Kind::query ? fmt::format("{} ", name_of(step.kind)) : "";
    append(text, kind + step.name + (inputs.empty() ? "" : " from " + inputs), "\n");
    for (const std::string& line : step.plan) text += "\n  " + line;
    if (!with_sql) continue;
    for (const std::string& statement : step.statements) {
      for (const char c : '\n' + statement + ';')
        text += c == '\n' ? std::string("\n    ") : std::string(1, c);
    }
  }
  return text;
}

}  // namespace

Names explanations_of(const std::vector<Outcome>& steps) {
  if (steps.empty()) return {};
  return {explanation_of(steps, true), explanation_of(steps, false), mermaid_of(steps)};
}

}  // namespace rinse::flow
