// What the planner is told: that within() and alike() can use the index, and how few rows match.

#include "pg/fuzzy/query.h"
#include "pg/runtime/function.h"

extern "C" {
#include <catalog/pg_operator_d.h>
#include <catalog/pg_proc_d.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <nodes/pathnodes.h>
#include <nodes/supportnodes.h>
#include <optimizer/optimizer.h>
#include <optimizer/plancat.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/selfuncs.h>
#include <utils/syscache.h>
}

namespace rinse::pg::fuzzy {
namespace {

// A fuzzy match is nearly as selective as equality. The server's guess for such operators is a
// hundred times this, which would argue against the index.
constexpr double usual_selectivity = 1e-4;

constexpr int16 query_strategy = 2;

// Everything from here to the entry points runs inside call().

// Finds within()'s or alike()'s partner, near() or resembling(), whose arguments are the same but
// for the first. It looks in the catalog itself, which needs no rights and no search_path.
Oid query_maker(Oid function) {
  Oid* types = nullptr;
  int count = 0;
  get_func_signature(function, &types, &count);
  return GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid,
                         CStringGetDatum(count == 3 ? "near" : "resembling"),
                         PointerGetDatum(buildoidvector(types + 1, count - 1)),
                         ObjectIdGetDatum(get_func_namespace(function)));
}

// From f(a, b, ...) makes near(other, ...) or resembling(other, ...).
Expr* query_about(Oid function, List* arguments, Node* other) {
  const Oid maker = query_maker(function);
  List* maker_arguments = lcons(other, list_copy_tail(arguments, 2));
  return &makeFuncExpr(maker, get_func_rettype(maker), maker_arguments, InvalidOid, InvalidOid,
                       COERCE_EXPLICIT_CALL)
              ->xpr;
}

List* index_conditions(SupportRequestIndexCondition* request) {
  if (request->indexarg > 1) return NIL;
  List* arguments = castNode(FuncExpr, request->node)->args;
  auto* indexed = static_cast<Expr*>(list_nth(arguments, request->indexarg));
  auto* other = static_cast<Node*>(list_nth(arguments, 1 - request->indexarg));
  Expr* query = query_about(request->funcid, arguments, other);
  auto* query_node = reinterpret_cast<Node*>(query);
  const Oid operation =
      get_opfamily_member(request->opfamily, TEXTOID, exprType(query_node), query_strategy);
  if (!OidIsValid(operation) ||
      !is_pseudo_constant_for_index(request->root, query_node, request->index)) {
    return NIL;
  }
  request->lossy = false;
  return list_make1(make_opclause(operation, BOOLOID, false, indexed, query, InvalidOid,
                                  request->indexcollation));
}

// The share of a column's statistics that match, where the other side is a constant.
double selectivity(const SupportRequestSelectivity* request) {
  if (request->is_join) return usual_selectivity;
  const int column = IsA(linitial(request->args), Const) ? 1 : 0;
  auto* other = static_cast<Node*>(list_nth(request->args, 1 - column));
  auto* query = reinterpret_cast<Node*>(query_about(request->funcid, request->args, other));
  const Oid operation = GetSysCacheOid4(
      OPERNAMENSP, Anum_pg_operator_oid, CStringGetDatum("%~"), ObjectIdGetDatum(TEXTOID),
      ObjectIdGetDatum(exprType(query)), ObjectIdGetDatum(get_func_namespace(request->funcid)));
  return restriction_selectivity(request->root, operation,
                                 list_make2(list_nth(request->args, column), query),
                                 request->inputcollid, request->varRelid);
}

// A measure that the index cannot prune by, or one not known until run time, is left to a scan.
bool index_helps(const Node* clause) {
  if (!is_funcclause(clause)) return false;
  const List* arguments = reinterpret_cast<const FuncExpr*>(clause)->args;
  if (list_length(arguments) < 4) return true;
  const auto* measure = static_cast<const Const*>(lfourth(arguments));
  return IsA(measure, Const) && !measure->constisnull &&
         index::can_prune(choose<similarity::Measure>(text_of(measure->constvalue)));
}

}  // namespace

RINSE_FUNCTION(fuzzy_support) {
  if (IsA(args.pointer<Node>(0), SupportRequestIndexCondition)) {
    auto* request = args.pointer<SupportRequestIndexCondition>(0);
    if (!index_helps(request->node)) return pointer(nullptr);
    return pointer(call([&] { return index_conditions(request); }));
  }
  if (IsA(args.pointer<Node>(0), SupportRequestSelectivity)) {
    auto* request = args.pointer<SupportRequestSelectivity>(0);
    request->selectivity = call([&] { return selectivity(request); });
    return pointer(request);
  }
  return pointer(nullptr);
}

RINSE_FUNCTION(fuzzy_selectivity) {
  auto* root = args.pointer<PlannerInfo>(0);
  const Oid operation = args.oid(1);
  auto* operands = args.pointer<List>(2);
  const int relation = args.int4(3);
  return call([&] {
    return generic_restriction_selectivity(root, operation, args.info()->fncollation, operands,
                                           relation, usual_selectivity);
  });
}

RINSE_FUNCTION(fuzzy_join_selectivity) { return usual_selectivity; }

}  // namespace rinse::pg::fuzzy
