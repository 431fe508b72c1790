#include "pg/runtime/function.h"
#include "pg/runtime/subtransaction.h"

extern "C" {
#include <nodes/nodeFuncs.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

// The input function of the second argument's type.
struct Input {
  explicit Input(Args args) : type(args.type(1)) {
    FmgrInfo* caller = args.info()->flinfo;
    call([&] {
      Oid input = InvalidOid;
      getTypeInputInfo(type, &input, &parameter);
      fmgr_info_cxt(input, &function, caller->fn_mcxt);
      if (IsA(caller->fn_expr, FuncExpr)) {
        const List* arguments = reinterpret_cast<FuncExpr*>(caller->fn_expr)->args;
        typmod = exprTypmod(static_cast<Node*>(lsecond(arguments)));
      }
    });
  }

  Oid type;
  Oid parameter = InvalidOid;
  int32_t typmod = -1;
  FmgrInfo function{};
};

// Input functions blame a value in many ways: a domain's CHECK, the syntax of a tsquery, a name
// that regclass does not find, JSON nested too deep.
bool is_the_values_fault(const ErrorData& error) {
  switch (ERRCODE_TO_CATEGORY(error.sqlerrcode)) {
    case ERRCODE_DATA_EXCEPTION:
    case ERRCODE_INTEGRITY_CONSTRAINT_VIOLATION:
    case ERRCODE_INVALID_SCHEMA_NAME:
    case ERRCODE_PROGRAM_LIMIT_EXCEEDED: return true;
    case ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION:
      return error.sqlerrcode != ERRCODE_INSUFFICIENT_PRIVILEGE;
    default: return false;
  }
}

}  // namespace

RINSE_FUNCTION(try_cast) {
  if (args.is_null(0)) return {};
  auto& input = args.cached<Input>(args);
  char* text = c_string(args.text(0));
  Datum result = 0;
  const auto convert = [&] {
    result = call(
        [&] { return InputFunctionCall(&input.function, text, input.parameter, input.typmod); });
  };
  return try_in_subtransaction(convert, is_the_values_fault) ? Value() : Value(result, input.type);
}

RINSE_FUNCTION(fail) {
  if (args.is_null(0)) return {};
  throw Error(ERRCODE_DATA_EXCEPTION, std::string(args.text(0)));
}

}  // namespace rinse::pg
