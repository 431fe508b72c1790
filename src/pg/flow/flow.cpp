#include <fmt/core.h>

#include "core/column/hash.h"
#include "core/flow/explain.h"
#include "pg/flow/delegates.h"
#include "pg/flow/runner.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/text_output.h"

extern "C" {
#include <access/htup_details.h>
#include <access/xact.h>
#include <executor/spi.h>
#include <miscadmin.h>
#include <nodes/parsenodes.h>
}

namespace rinse::pg::flows {
namespace {

flow::Arguments arguments_of(Args args, int index) {
  flow::Arguments arguments;
  if (args.is_null(index)) return arguments;
  const Value object(args.datum(index), JSONBOID);
  if (sql::query_one<std::string>("SELECT jsonb_typeof($1)", {object}) != "object") {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "argument \"parameters\" must be a JSON object",
                R"(Write it as '{"region": "US"}'.)");
  }
  for (const auto& [name, value] : sql::query<std::string, std::optional<std::string>>(
           "SELECT * FROM jsonb_each_text($1)", {object})) {
    arguments[name] = {value ? flow::Token{flow::Token::Kind::string, quote_text(*value), *value}
                             : flow::symbol("NULL", 0)};
  }
  return arguments;
}

// A dry run makes tables, which a standby cannot.
Names stored_explanations(const Flow& flow, const flow::Arguments& arguments) {
  if (!arguments.empty()) {
    throw Error(ERRCODE_READ_ONLY_SQL_TRANSACTION,
                "cannot explain a flow with parameters in a read-only transaction",
                "Leave them out, or explain it on the primary server.");
  }
  notice("the transaction is read-only, so the flow is explained as it was when it was defined");
  return sql::as_role(flow.owner, [&] {
    return sql::query<std::string>("SELECT unnest(explanations) FROM " +
                                   flow.table("rinse_program"));
  });
}

}  // namespace

void add_steps(const Flow& flow, Rows& rows) {
  flow.as_owner([&] {
    const auto table = [](const std::string& name) {
      const Oid found = name.empty() ? InvalidOid : find_relation(name);
      return found == InvalidOid ? Value() : regclass(found);
    };
    int32_t place = 0;
    for (const StepState& step : FlowState(flow.name).steps()) {
      const bool is_own = step.kind <= Kind::query;
      rows.add({flow.name, ++place, step.name, name_of(step.kind), step.inputs(),
                table(is_own                     ? flow.table(step.name)
                      : step.kind == Kind::words ? ""
                                                 : step.identity),
                table(is_own && step.exceptions ? flow.table(flow::exceptions_of(step.name)) : ""),
                step.rows_in, step.rows_out, step.exceptions.value_or(0)});
    }
  });
}

RINSE_FUNCTION(define_flow) {
  define(args.text(0), args.text(1));
  return Rows::done();
}

RINSE_FUNCTION(drop_flow) {
  Flow::locked(args.text(0)).drop(args.boolean(1));
  return Rows::done();
}

RINSE_FUNCTION(run_flow) {
  const RunOptions options{arguments_of(args, 2), args.optional_count(1), args.boolean(3)};
  const auto work = [&] { step_results(args, run(Flow::locked(args.text(0)), options)); };
  // Parameters name tables, and a sample is another schema, so those are the owner's to ask for.
  const bool is_plain = args.is_null(1) && args.is_null(2);
  as_owner_for_delegate(is_plain ? find_schema(args.text(0)) : InvalidOid, work);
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
  const Flow flow = Flow::named(args.text(0));
  const auto format = static_cast<size_t>(args.choice<flow::Format>(1));
  const Names all = (XactReadOnly ? stored_explanations : explain)(flow, arguments_of(args, 2));
  if (format < all.size()) return all[format];
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("flow {} is a template", in_quotes(flow.name)),
              "Name its tables in the argument \"parameters\".");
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
  for (const Flow& flow : all) add_steps(flow, rows);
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
