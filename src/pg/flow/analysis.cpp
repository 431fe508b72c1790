#include "pg/flow/analysis.h"

#include "pg/runtime/compat.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"

extern "C" {
#include <access/transam.h>
#include <miscadmin.h>
#include <nodes/nodeFuncs.h>
#include <parser/analyze.h>
#include <parser/parser.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::flows {

// Runs inside PostgreSQL's tree walker, so it holds nothing that has a destructor.
struct Analysis::Walk {
  List* relations = NIL;
  List* functions = NIL;
  List* types = NIL;
  // How a literal was read may depend on a setting.
  List* constants = NIL;
  bool immutable = true;
  bool returns_sets = false;
  int summaries = 0;

  static bool note_function(Oid function, void* context) {
    auto* walk = static_cast<Walk*>(context);
    walk->functions = lappend_oid(walk->functions, function);
    return false;
  }

  static bool visit(Node* node, void* context) {
    auto* walk = static_cast<Walk*>(context);
    const auto next = compat::walker(visit);
    if (node == nullptr) return false;
    if (IsA(node, RangeTblEntry)) {
      const auto* entry = castNode(RangeTblEntry, node);
      if (entry->rtekind != RTE_RELATION) return false;
      walk->relations = lappend_oid(walk->relations, entry->relid);
      // The hash of a relation tells nothing of TABLESAMPLE, ONLY or the system columns.
      if (entry->tablesample != nullptr || !entry->inh) walk->immutable = false;
      return false;
    }
    if (IsA(node, CommonTableExpr) && castNode(CommonTableExpr, node)->cterefcount == 0)
      return false;
    if (IsA(node, Query)) {
      auto* query = castNode(Query, node);
      walk->returns_sets |= query->hasTargetSRFs;
      walk->summaries += query->hasAggs || query->hasWindowFuncs ? 1 : 0;
      return query_tree_walker(query, next, context, QTW_EXAMINE_RTES_BEFORE);
    }
    if (IsA(node, SubLink)) {
      const Walk outside = *walk;
      expression_tree_walker(node, next, context);
      walk->returns_sets = outside.returns_sets;
      walk->summaries = outside.summaries;
      return false;
    }
    if (IsA(node, SQLValueFunction) || IsA(node, XmlExpr) ||
        (IsA(node, Var) && castNode(Var, node)->varattno < 0)) {
      walk->immutable = false;
    }
    if (IsA(node, Const)) walk->constants = lappend(walk->constants, node);
    if (IsA(node, CoerceToDomain) || IsA(node, FuncExpr))
      walk->types = lappend_oid(walk->types, exprType(node));
    check_functions_in_node(node, note_function, context);
    return expression_tree_walker(node, next, context);
  }
};

void check_syntax(std::string_view marked) {
  pointing_into(marked, [](const std::string& text) {
    const char* source = c_string(text);
    call([&] { raw_parser(source, RAW_PARSE_DEFAULT); });
  });
}

void Analysis::add(std::string_view marked_select) {
  const ScratchContext scratch;
  Walk walk;
  Query* select = nullptr;
  pointing_into(marked_select, [&](const std::string& text) {
    const char* source = c_string(text);
    call([&] {
      ParseState* state = make_parsestate(nullptr);
      state->p_sourcetext = source;
      RawStmt* statement = linitial_node(RawStmt, raw_parser(source, RAW_PARSE_DEFAULT));
      select = transformTopLevelStmt(state, statement);
      Walk::visit(reinterpret_cast<Node*>(select), &walk);
    });
  });
  for (int i = 0; i < list_length(select->targetList); ++i) {
    const auto* column = static_cast<TargetEntry*>(list_nth(select->targetList, i));
    if (column->resorigcol <= 0) continue;
    const char* original =
        call([&] { return get_attname(column->resorigtbl, column->resorigcol, false); });
    copies.push_back({std::string(to_utf8(column->resname)), column->resorigtbl,
                      std::string(to_utf8(original))});
  }
  returns_sets |= walk.returns_sets;
  summaries += walk.summaries;
  for (int i = 0; i < list_length(walk.relations); ++i)
    relations.insert(list_nth_oid(walk.relations, i));
  for (int i = 0; i < list_length(walk.functions); ++i)
    functions.insert(list_nth_oid(walk.functions, i));
  definitions += call([&] { return nodeToString(walk.constants); });
  follow(walk);
}

void Analysis::follow(const Walk& walk) {
  call([] { check_stack_depth(); });
  immutable &= walk.immutable;
  for (int i = 0; i < list_length(walk.functions); ++i)
    follow_function(list_nth_oid(walk.functions, i));
  for (int i = 0; i < list_length(walk.types); ++i) follow_type(list_nth_oid(walk.types, i));
}

// Parse trees from the catalog.
void Analysis::follow_stored(const Names& trees) {
  for (const std::string& tree : trees) {
    Walk walk;
    const char* text = c_string(tree);
    call([&] { Walk::visit(static_cast<Node*>(stringToNode(text)), &walk); });
    // The role that reads a table there, and so what it sees, need not be the flow's owner.
    immutable &= walk.relations == NIL;
    definitions += tree;
    follow(walk);
  }
}

// The server's functions, ours and those in C are taken at their word. Any other can be looked into
// only if it has a SQL-standard body. fail() is VOLATILE so that the planner does not call it
// early.
void Analysis::follow_function(Oid function) {
  if (!seen_functions_.insert(function).second) return;
  const auto [is_immutable, is_trusted, definition, trees, result] =
      sql::query_one<bool, bool, std::string, Names, Oid>(
          R"(SELECT provolatile = 'i' OR (ours AND proname = 'fail'),
                    ours OR p.oid < $2 OR prosqlbody IS NOT NULL
                      OR (lanname IN ('c', 'internal') AND prokind <> 'a'),
                    concat_ws(' ', p.oid, prosrc, probin, proisstrict, proconfig),
                    array_remove(ARRAY[prosqlbody::text, proargdefaults::text], NULL), prorettype
             FROM pg_proc AS p JOIN pg_language AS l ON l.oid = prolang,
               LATERAL (SELECT pronamespace = 'rinse'::regnamespace) AS n (ours)
             WHERE p.oid = $1)",
          {oid(function), oid(FirstNormalObjectId)});
  immutable &= is_immutable && is_trusted;
  definitions += definition;
  follow_stored(trees);
  follow_type(result);
}

// A domain's constraints, wherever it lies within the type.
void Analysis::follow_type(Oid type) {
  if (type < FirstNormalObjectId || !seen_types_.insert(type).second) return;
  const auto [not_null, trees] = sql::query_one<bool, Names>(
      R"(SELECT typnotnull, ARRAY(SELECT conbin::text FROM pg_constraint
                                  WHERE contypid = $1 AND contype = 'c' ORDER BY conname)
         FROM pg_type WHERE oid = $1)",
      {oid(type)});
  if (not_null) definitions += std::to_string(type);
  follow_stored(trees);
  for (const Oid part : sql::query<Oid>(
           R"(SELECT unnest(ARRAY[typbasetype, typelem] ||
                            ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = typrelid ORDER BY attnum))
              FROM pg_type WHERE oid = $1)",
           {oid(type)})) {
    follow_type(part);
  }
}

std::map<std::string, flow::FunctionFacts> Analysis::function_facts() const {
  std::map<std::string, flow::FunctionFacts> facts;
  for (const Oid function : functions) {
    const auto [name, cost, is_volatile] = sql::query_one<std::string, double, bool>(
        "SELECT proname, procost::float8, provolatile = 'v' FROM pg_proc WHERE oid = $1",
        {oid(function)});
    flow::FunctionFacts& known = facts[name];
    known.cost = std::max(known.cost, cost);
    known.is_volatile |= is_volatile;
  }
  return facts;
}

}  // namespace rinse::pg::flows
