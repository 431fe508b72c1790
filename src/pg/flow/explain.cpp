#include "pg/flow/explain.h"

#include <fmt/core.h>

#include "pg/flow/runner.h"
#include "pg/runtime/notice.h"

extern "C" {
#include <access/xact.h>
}

namespace rinse::pg::flows {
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
    const bool makes_table = step.kind <= flow::Kind::query;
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
    for (const std::string& input : step.inputs()) flow::append(inputs, input);
    const std::string kind =
        step.kind <= flow::Kind::query ? fmt::format("{} ", name_of(step.kind)) : "";
    flow::append(text, kind + step.name + (inputs.empty() ? "" : " from " + inputs), "\n");
    for (const std::string& line : step.plan) text += "\n  " + line;
    if (!with_sql) continue;
    for (const std::string& statement : step.statements) {
      for (const char c : '\n' + statement + ';')
        text += c == '\n' ? std::string("\n    ") : std::string(1, c);
    }
  }
  return text;
}

// One for each Format, or none for a template.
Names explanations_of(const std::vector<Outcome>& steps) {
  if (steps.empty()) return {};
  return {explanation_of(steps, true), explanation_of(steps, false), mermaid_of(steps)};
}

// A dry run makes tables, which a standby cannot.
Names stored_explanations(const Flow& flow, const flow::Arguments& arguments) {
  if (!arguments.empty()) {
    throw Error(ERRCODE_READ_ONLY_SQL_TRANSACTION,
                "cannot explain a flow with parameters in a read-only transaction",
                "Leave them out, or explain it on the primary server.");
  }
  Names all;
  flow.as_owner([&] {
    for (const sql::TextRow& row :
         query("SELECT pg_catalog.unnest(explanations) FROM " + flow.table("rinse_program"))) {
      all.push_back(row[0].value_or(""));
    }
  });
  notice("the transaction is read-only, so the flow is explained as it was when it was defined");
  return all;
}

}  // namespace

void define(std::string_view name, std::string_view program) {
  const Flow flow = Flow::store(name, program);
  const Names explanations = explanations_of(dry_run(flow, {}));
  flow.as_owner([&] {
    query(fmt::format("UPDATE {} SET explanations = $1", flow.table("rinse_program")),
          {explanations});
  });
}

std::string explain(const Flow& flow, Format format, const flow::Arguments& arguments) {
  const Names all = XactReadOnly ? stored_explanations(flow, arguments)
                                 : explanations_of(dry_run(flow, arguments));
  if (const auto wanted = static_cast<size_t>(format); wanted < all.size()) return all[wanted];
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("flow {} is a template", in_quotes(flow.name)),
              "Name its tables in the argument \"parameters\".");
}

}  // namespace rinse::pg::flows
