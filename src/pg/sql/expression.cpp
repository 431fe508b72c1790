#include "pg/sql/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "pg/runtime/boundary.h"
#include "pg/runtime/compat.h"

extern "C" {
#include <access/htup_details.h>
#include <access/sysattr.h>
#include <catalog/objectaddress.h>
#include <catalog/pg_language.h>
#include <catalog/pg_proc.h>
#include <catalog/pg_type.h>
#include <executor/executor.h>
#include <miscadmin.h>
#include <nodes/nodeFuncs.h>
#include <optimizer/optimizer.h>
#include <parser/parser.h>
#include <rewrite/rewriteHandler.h>
#include <rewrite/rewriteManip.h>
#include <utils/fmgroids.h>
#include <utils/rel.h>
#include <utils/ruleutils.h>
#include <utils/syscache.h>
}

namespace rinse::pg {
namespace {

// Common in rules and defined for every value, though not marked leakproof. An error from one of
// these is never taken for the row's fault: it ends the statement.
constexpr Oid total_functions[] = {
    F_NUMERIC_EQ,  F_NUMERIC_NE,       F_NUMERIC_LT,   F_NUMERIC_LE,         F_NUMERIC_GT,
    F_NUMERIC_GE,  F_NUMERIC_INT4,     F_NUMERIC_INT8, F_POSITION_TEXT_TEXT, F_STRPOS,
    F_LENGTH_TEXT, F_CHAR_LENGTH_TEXT, F_LOWER_TEXT,   F_UPPER_TEXT,         F_BTRIM_TEXT,
    F_TEXTCAT,     F_TEXT_BPCHAR,      F_NOW};

// These fail only on a bad pattern.
constexpr Oid pattern_functions[] = {F_TEXTLIKE,    F_TEXTNLIKE,   F_TEXTICLIKE,   F_TEXTICNLIKE,
                                     F_TEXTREGEXEQ, F_TEXTREGEXNE, F_TEXTICREGEXEQ};

constexpr NodeTag total_nodes[] = {T_Var,          T_Const,
                                   T_List,         T_OpExpr,
                                   T_FuncExpr,     T_ScalarArrayOpExpr,
                                   T_BoolExpr,     T_NullTest,
                                   T_BooleanTest,  T_CaseExpr,
                                   T_CaseTestExpr, T_CoalesceExpr,
                                   T_RelabelType,  T_DistinctExpr,
                                   T_NullIfExpr,   T_SQLValueFunction};

template <typename T, size_t count>
bool among(const T (&list)[count], T item) {
  return std::find(list, list + count, item) != list + count;
}

struct Traits {
  bool may_fail = false;
  bool may_use_session = false;
};

// In the current memory context.
const FormData_pg_proc& facts_of(Oid function) {
  HeapTuple tuple = SearchSysCacheCopy1(PROCOID, ObjectIdGetDatum(function));
  if (tuple == nullptr) elog(ERROR, "cache lookup failed for function %u", function);
  return *reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
}

bool is_compiled(const FormData_pg_proc& function) {
  return function.prolang == INTERNALlanguageId || function.prolang == ClanguageId;
}

bool note_function(Oid function, void* erased) {
  auto& traits = *static_cast<Traits*>(erased);
  if (among(total_functions, function)) return false;
  const FormData_pg_proc& facts = facts_of(function);
  traits.may_fail |= !is_compiled(facts) || !facts.proleakproof;
  traits.may_use_session |= !is_compiled(facts) || facts.provolatile != PROVOLATILE_IMMUTABLE;
  return false;
}

bool matches_fixed_pattern(Node* node) {
  if (!IsA(node, OpExpr)) return false;
  const auto* operation = reinterpret_cast<OpExpr*>(node);
  return among(pattern_functions, operation->opfuncid) && IsA(lsecond(operation->args), Const);
}

bool note_traits(Node* node, void* erased) {
  if (node == nullptr) return false;
  auto& traits = *static_cast<Traits*>(erased);
  traits.may_fail |= !among(total_nodes, nodeTag(node));
  traits.may_use_session |= IsA(node, CoerceToDomain);
  if (!matches_fixed_pattern(node)) check_functions_in_node(node, note_function, erased);
  return expression_tree_walker(node, compat::walker(note_traits), erased);
}

// The first part of an expression that a role has not vouched for.
struct Untrusted {
  Oid role;
  ObjectAddress found = {};
  // Who can change it, or InvalidOid for compiled code that depends on its caller's rights.
  Oid owner = InvalidOid;

  bool is(Oid catalog, Oid object, Oid object_owner) {
    if (object_owner != InvalidOid && has_privs_of_role(object_owner, role)) return false;
    found = {catalog, object, 0};
    owner = object_owner;
    return true;
  }
};

// Those that run a query, read a file or change something are volatile or not parallel safe.
bool only_computes(const FormData_pg_proc& function) {
  if (function.provolatile == PROVOLATILE_IMMUTABLE || function.oid == F_CLOCK_TIMESTAMP)
    return true;
  if (function.provolatile == PROVOLATILE_STABLE && function.proparallel == PROPARALLEL_SAFE)
    return true;
  const std::string_view name = NameStr(function.proname);
  return (name == "fail" || name == "try_cast") &&
         function.pronamespace == get_namespace_oid("rinse", true);
}

bool is_untrusted_function(Oid function, void* erased) {
  auto& untrusted = *static_cast<Untrusted*>(erased);
  const FormData_pg_proc& facts = facts_of(function);
  if (!is_compiled(facts)) return untrusted.is(ProcedureRelationId, function, facts.proowner);
  return !only_computes(facts) && untrusted.is(ProcedureRelationId, function, InvalidOid);
}

// Making a value of a domain runs its constraints, and other types may hold one.
bool is_untrusted_type(Oid type, Untrusted& untrusted) {
  HeapTuple tuple = SearchSysCacheCopy1(TYPEOID, ObjectIdGetDatum(type));
  if (tuple == nullptr) elog(ERROR, "cache lookup failed for type %u", type);
  const auto& facts = *reinterpret_cast<Form_pg_type>(GETSTRUCT(tuple));
  if (facts.typelem != InvalidOid) return is_untrusted_type(facts.typelem, untrusted);
  return facts.typtype != TYPTYPE_BASE && facts.typtype != TYPTYPE_ENUM &&
         untrusted.is(TypeRelationId, type, facts.typowner);
}

bool find_untrusted(Node* node, void* erased) {
  if (node == nullptr) return false;
  // A NULL names the type for rinse.try_cast.
  const bool makes_value = IsA(node, CoerceToDomain) || IsA(node, CoerceViaIO) ||
                           (IsA(node, Const) && castNode(Const, node)->constisnull);
  return (makes_value && is_untrusted_type(exprType(node), *static_cast<Untrusted*>(erased))) ||
         check_functions_in_node(node, is_untrusted_function, erased) ||
         expression_tree_walker(node, compat::walker(find_untrusted), erased);
}

}  // namespace

Expression::Expression(Expr* tree) {
  Traits traits;
  call([&] {
    planned_ = expression_planner(tree);
    note_traits(reinterpret_cast<Node*>(planned_), &traits);
    type_ = exprType(reinterpret_cast<Node*>(planned_));
  });
  may_fail_ = traits.may_fail;
  may_use_session_ = traits.may_use_session;
  restart();
}

void Expression::restart() {
  call([&] {
    state_ = ExecInitExpr(planned_, nullptr);
    context_ = makeNode(ExprContext);
    context_->ecxt_per_query_memory = CurrentMemoryContext;
  });
}

Value Expression::evaluate(TupleTableSlot& row) const {
  context_->ecxt_scantuple = &row;
  context_->ecxt_per_tuple_memory = CurrentMemoryContext;
  Value result(0, type_);
  call([&] { result.datum = ExecEvalExpr(state_, context_, &result.null); });
  return result;
}

bool is_self_contained(Expr* tree, const Table& table) {
  Node* node = reinterpret_cast<Node*>(with_generated_expanded(tree, table));
  return call([&] {
    Traits traits;
    note_traits(node, &traits);
    Bitmapset* numbers = nullptr;
    pull_varattnos(node, 1, &numbers);
    const int first = bms_next_member(numbers, -1);
    const bool reads_only_columns = first < 0 || first + FirstLowInvalidHeapAttributeNumber > 0;
    return reads_only_columns && !traits.may_use_session && !contain_mutable_functions(node);
  });
}

void require_owners_code(Expr* tree, const Table& table, std::string_view rule_name) {
  Untrusted untrusted{table.owner()};
  if (!call([&] { return find_untrusted(reinterpret_cast<Node*>(tree), &untrusted); })) return;
  const auto name_of = [](Oid role) {
    return in_quotes(to_utf8(call([&] { return GetUserNameFromId(role, false); })));
  };
  const std::string_view object =
      to_utf8(call([&] { return getObjectDescription(&untrusted.found, false); }));
  const std::string owner = name_of(table.owner());
  throw Error(
      ERRCODE_INSUFFICIENT_PRIVILEGE,
      fmt::format("rule {} of {} cannot use {}", in_quotes(rule_name), in_quotes(table.name()),
                  object),
      fmt::format("If you trust it, call it from a function that belongs to {}.", owner),
      untrusted.owner == InvalidOid
          ? fmt::format("It does more than compute a value, and the rule runs as {}.", owner)
          : fmt::format("Role {} can change it, and the rule runs as {}.", name_of(untrusted.owner),
                        owner));
}

std::vector<SourceColumn> columns_in(Expr* tree, const Table& table) {
  Bitmapset* numbers = nullptr;
  call([&] { pull_varattnos(reinterpret_cast<Node*>(tree), 1, &numbers); });
  const auto reads = [&](int number) {
    return bms_is_member(number - FirstLowInvalidHeapAttributeNumber, numbers);
  };
  // Expressions are evaluated on a copy of a row's values.
  for (int number = FirstLowInvalidHeapAttributeNumber + 1; number < 0; ++number) {
    if (!reads(number)) continue;
    throw Error(ERRCODE_INVALID_COLUMN_REFERENCE,
                fmt::format("a rule or a mapping cannot read a system column of {}",
                            in_quotes(table.name())),
                "To load one such as ctid or tableoid, select it in a view and load that.");
  }
  std::vector<SourceColumn> columns;
  for (const SourceColumn& column : table.columns()) {
    if (reads(column.number) || reads(InvalidAttrNumber)) columns.push_back(column);
  }
  return columns;
}

Expr* with_generated_expanded(Expr* tree, const Table& table) {
  const auto expand = [](Var* column, replace_rte_variables_context* context) {
    auto* relation = static_cast<Relation>(context->callback_arg);
    const bool generated =
        column->varattno > 0 &&
        TupleDescAttr(RelationGetDescr(relation), column->varattno - 1)->attgenerated != 0;
    return generated ? build_column_default(relation, column->varattno)
                     : static_cast<Node*>(copyObjectImpl(column));
  };
  Node* expanded = nullptr;
  with_relation(table.oid(), [&](Relation relation) {
    expanded = call([&] {
      return replace_rte_variables(reinterpret_cast<Node*>(tree), 1, 0, expand, relation, nullptr);
    });
  });
  return reinterpret_cast<Expr*>(expanded);
}

std::string sql_of(Expr* tree, const Table& table) {
  return std::string(to_utf8(call([&] {
    return deparse_expression(reinterpret_cast<Node*>(tree), deparse_context_for("t", table.oid()),
                              false, false);
  })));
}

// In brackets, nothing but an expression will parse; alone, no stray bracket will.
Node* parse_expression(std::string_view text) {
  char* alone = c_string(text);
  char* bracketed = c_string(fmt::format("({}\n)", text));
  const auto parse = [](char* query) {
    try {
      return call(
          [&] { return linitial_node(RawStmt, raw_parser(query, RAW_PARSE_PLPGSQL_EXPR)); });
    } catch (const ServerError& error) {
      error.data->internalquery = query;
      error.data->internalpos = std::exchange(error.data->cursorpos, 0);
      throw;
    }
  };
  parse(alone);
  return linitial_node(ResTarget, castNode(SelectStmt, parse(bracketed)->stmt)->targetList)->val;
}

}  // namespace rinse::pg
