#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/column/hash.h"
#include "pg/flow/runner.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/text_output.h"

extern "C" {
#include <access/htup_details.h>
#include <executor/spi.h>
#include <miscadmin.h>
#include <nodes/parsenodes.h>
}

namespace rinse::pg::flows {
enum class Format { text, plan, mermaid };
}

template <>
struct rinse::Choices<rinse::pg::flows::Format> {
  static constexpr std::string_view argument = "format";
  static constexpr std::array<std::string_view, 3> names = {"text", "plan", "mermaid"};
};

namespace rinse::pg::flows {
namespace {

flow::Arguments arguments_of(Args args, int index) {
  flow::Arguments arguments;
  if (args.is_null(index)) return arguments;
  const Value object(args.datum(index), JSONBOID);
  if (query("SELECT pg_catalog.jsonb_typeof($1)", {object})[0][0] != "object") {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "argument \"parameters\" must be a JSON object",
                R"(Write it as '{"region": "US"}'.)");
  }
  for (const sql::Row& row : query("SELECT * FROM pg_catalog.jsonb_each_text($1)", {object})) {
    arguments[*row[0]] = {row[1] ? flow::Token{flow::Token::Kind::string, literal(*row[1]), *row[1]}
                                 : flow::symbol("NULL", 0)};
  }
  return arguments;
}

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

std::string text_of(const std::vector<Outcome>& steps, bool with_sql) {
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

}  // namespace

RINSE_FUNCTION(define_flow) {
  dry_run(Flow::store(args.text(0), args.text(1)), {});
  return Rows::done();
}

RINSE_FUNCTION(drop_flow) {
  Flow::locked(args.text(0)).drop(args.boolean(1));
  return Rows::done();
}

RINSE_FUNCTION(run_flow) {
  const RunOptions options{arguments_of(args, 2), args.optional_count(1), args.boolean(3)};
  const RunResult result = run(Flow::locked(args.text(0)), options);
  Rows rows(args);
  for (const Outcome& step : result.outcomes) {
    rows.add({step.name, step.rows_in, step.rows_out, step.exceptions.value_or(0),
              std::round(step.seconds * 1000) / 1000, step.status, result.run_id});
  }
  return Rows::done();
}

RINSE_FUNCTION(run_flow_stepwise) {
  const Node* context = args.info()->context;
  if (context == nullptr || !IsA(context, CallContext) ||
      reinterpret_cast<const CallContext*>(context)->atomic) {
    throw Error(ERRCODE_INVALID_TRANSACTION_TERMINATION, "run_flow_stepwise cannot commit here",
                "CALL it outside any transaction block and function, or use rinse.run_flow.");
  }
  const RunOptions options{
      arguments_of(args, 1), {}, args.boolean(2), [] { call([] { SPI_commit(); }); }};
  const Flow flow = Flow::locked(args.text(0), true);
  call([] { SPI_connect_ext(SPI_OPT_NONATOMIC); });
  // An error releases the lock, with every other.
  run(flow, options);
  flow.unlock_session();
  call([] { SPI_finish(); });
  return Rows::done();
}

RINSE_FUNCTION(explain_flow) {
  const auto format = args.choice<Format>(1);
  const Flow flow = Flow::named(args.text(0));
  const std::vector<Outcome> steps = dry_run(flow, arguments_of(args, 2));
  if (steps.empty()) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("flow {} is a template", in_quotes(flow.name)),
                "Name its tables in the argument \"parameters\".");
  }
  return format == Format::mermaid ? mermaid_of(steps) : text_of(steps, format == Format::text);
}

RINSE_FUNCTION(list_flows) {
  const std::vector<Flow> all = Flow::all_visible();
  Rows rows(args);
  for (const Flow& flow : all) {
    rows.add({flow.name, Value(ObjectIdGetDatum(flow.owner), REGROLEOID), flow.program,
              flow.search_path});
  }
  return Rows::done();
}

RINSE_FUNCTION(list_flow_steps) {
  const std::vector<Flow> all = Flow::all_visible();
  Rows rows(args);
  for (const Flow& flow : all) {
    flow.as_owner([&] {
      const auto table = [](const std::string& name) {
        const Oid found = name.empty() ? InvalidOid : find_relation(name);
        return found == InvalidOid ? Value() : regclass(found);
      };
      int32_t place = 0;
      for (const StepState& step : Shelf(flow.name).steps()) {
        const bool is_own = step.kind <= flow::Kind::query;
        rows.add(
            {flow.name, ++place, step.name, name_of(step.kind), step.inputs(),
             table(is_own                           ? flow.table(step.name)
                   : step.kind == flow::Kind::words ? ""
                                                    : step.identity),
             table(is_own && step.exceptions ? flow.table(flow::exceptions_of(step.name)) : ""),
             step.rows_in, step.rows_out, step.exceptions.value_or(0)});
      }
    });
  }
  return Rows::done();
}

// Of the row as it is stored, which is quick, and good until a restore or an upgrade.
RINSE_FUNCTION(row_hash) {
  const std::string_view row = args.bytes(0);
  constexpr size_t start = offsetof(HeapTupleHeaderData, t_bits) - VARHDRSZ;
  return static_cast<int64_t>(hash(row.substr(start)));
}

// Of the row's text, which lasts.
RINSE_FUNCTION(row_digest) {
  const Datum row = args.datum(0);
  auto& output = args.cached<TextOutput>(RECORDOID, args.info()->flinfo->fn_mcxt);
  return static_cast<int64_t>(hash(output(row)));
}

}  // namespace rinse::pg::flows
