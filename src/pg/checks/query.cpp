// From a check's definition to a query, and from that to its outcome.

#include "pg/sql/query.h"

#include <fmt/core.h>

#include "pg/checks/check.h"
#include "pg/runtime/compat.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/expression.h"

extern "C" {
#include <nodes/nodeFuncs.h>
#include <optimizer/optimizer.h>
#include <parser/analyze.h>
#include <parser/parse_coerce.h>
#include <parser/parser.h>
#include <utils/ruleutils.h>
}

namespace rinse::pg::checks {
namespace {

Query& analysed(const Source& target, std::string_view definition) {
  parse_expression(definition);
  char* text = c_string(fmt::format("SELECT ({}\n) FROM {}", definition, target.sql_name()));
  try {
    return *call([&] {
      ParseState* state = make_parsestate(nullptr);
      state->p_sourcetext = text;
      return transformTopLevelStmt(state,
                                   linitial_node(RawStmt, raw_parser(text, RAW_PARSE_DEFAULT)));
    });
  } catch (const ServerError& error) {
    error.data->cursorpos = 0;
    throw;
  }
}

// The aggregates and the subqueries of one value, each once.
bool gather_measures(Node* node, void* list) {
  if (node == nullptr) return false;
  const bool is_subquery = IsA(node, SubLink);
  if (IsA(node, Aggref) || (is_subquery && castNode(SubLink, node)->subLinkType == EXPR_SUBLINK)) {
    List*& measures = *static_cast<List**>(list);
    measures = list_append_unique(measures, node);
    return false;
  }
  if (is_subquery) return gather_measures(castNode(SubLink, node)->testexpr, list);
  return expression_tree_walker(node, compat::walker(gather_measures), list);
}

std::string with_target(const Check& check, const Source& target) {
  return fmt::format("WITH checked AS NOT MATERIALIZED (TABLE {}) {}", target.sql_name(),
                     check.query);
}

}  // namespace

std::string query_for(const Source& target, std::string_view definition) {
  const Query& query = analysed(target, definition);
  auto* condition = reinterpret_cast<Node*>(linitial_node(TargetEntry, query.targetList)->expr);
  if (list_length(query.targetList) > 1 || query.hasWindowFuncs || query.hasTargetSRFs ||
      call([&] { return exprType(condition); }) != BOOLOID) {
    throw Error(ERRCODE_DATATYPE_MISMATCH,
                fmt::format("the check {} is not one condition", in_quotes(definition)),
                "Write one that is true or false, such as count(*) > 0. A window function belongs "
                "in a subquery.");
  }
  const auto printed = [&](void* node) {
    std::string text;
    sql::with_portable_text([&] {
      text = to_utf8(call([&] {
        return deparse_expression(static_cast<Node*>(node), deparse_context_for("t", target.oid()),
                                  true, false);
      }));
    });
    return text;
  };
  if (!query.hasAggs && call([&] { return contain_vars_of_level(condition, 0); })) {
    return fmt::format(
        "SELECT count(*) = 0, count(*) || ' row' || CASE count(*) WHEN 1 THEN ' fails' "
        "ELSE 's fail' END FROM checked t WHERE NOT {}",
        printed(condition));
  }
  List* measures = NIL;
  call([&] { gather_measures(condition, &measures); });
  const std::string got = list_of(
      list_length(measures),
      [&](size_t i) {
        return fmt::format("coalesce(({})::text, 'NULL')",
                           printed(list_nth(measures, static_cast<int>(i))));
      },
      " || ', ' || ");
  return fmt::format("SELECT ({}) IS TRUE, {}{}", printed(condition),
                     got.empty() ? "NULL::text" : got, query.hasAggs ? " FROM checked t" : "");
}

Outcome evaluate(const Check& check, const Source& target) {
  Outcome outcome;
  rolled_back([&] {
    sql::with_rights_of(check.owner, [&] {
      sql::with_portable_text([&] {
        sql::execute(with_target(check, target), {}, {}, [&](std::span<const Value> fields) {
          // The owner can write the constraint by hand.
          if (fields.size() != 2) return;
          sql::read(fields[0], outcome.holds);
          sql::read(fields[1], outcome.got);
        });
      });
    });
  });
  return outcome;
}

void rehearse(const Check& check, const Source& target) {
  sql::with_rights_of(check.owner, [&] {
    sql::with_portable_text([&] { sql::execute(with_target(check, target) + " LIMIT 0"); });
  });
}

}  // namespace rinse::pg::checks
