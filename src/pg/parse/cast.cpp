#include "pg/runtime/function.h"
#include "pg/runtime/subtransaction.h"
#include "pg/runtime/text_input.h"

extern "C" {
#include <nodes/nodeFuncs.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

int32_t typmod_wanted(Args args) {
  const Node* expression = args.info()->flinfo->fn_expr;
  if (expression == nullptr || !IsA(expression, FuncExpr)) return -1;
  const List* arguments = reinterpret_cast<const FuncExpr*>(expression)->args;
  return call([&] { return exprTypmod(static_cast<Node*>(lsecond(arguments))); });
}

// The server does not check a function's result against its domain, and would store this NULL.
Value checked_null(Args args) {
  call([type = args.count() > 1 ? args.type(1) : TEXTOID] {
    if (get_typtype(type) == TYPTYPE_DOMAIN) domain_check(0, true, type, nullptr, nullptr);
  });
  return {};
}

}  // namespace

RINSE_FUNCTION(try_cast) {
  if (args.is_null(0)) return checked_null(args);
  const Oid type = args.type(1);
  auto& input = args.cached<TextInput>(type, typmod_wanted(args), args.info()->flinfo->fn_mcxt);
  const std::string_view text = args.text(0);
  Value result;
  return try_in_subtransaction([&] { result = {input(text), type}; }) ? checked_null(args) : result;
}

RINSE_FUNCTION(fail) {
  if (args.is_null(0)) return checked_null(args);
  throw Error(ERRCODE_DATA_EXCEPTION, std::string(args.text(0)));
}

}  // namespace rinse::pg
