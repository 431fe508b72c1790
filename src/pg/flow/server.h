#pragma once

#include <initializer_list>
#include <map>
#include <set>

#include "core/flow/planner.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/query.h"
#include "pg/sql/row_key.h"
#include "pg/sql/source.h"
#include "pg/write/bad_rows.h"

// What flows ask of PostgreSQL's lexer, parser and catalogs. SQL given here may be marked (see
// flow::sql_of); an error at a marked token becomes a ProgramError.
namespace rinse::pg::flows {

using flow::identifier;
using flow::literal;
using flow::Names;

flow::Tokens tokens_of(std::string_view text);

uint64_t execute(std::string_view marked);
// A NULL parameter is of type text.
std::vector<sql::TextRow> query(std::string_view marked, sql::Parameters parameters = {});
// The first column of the first row, or 0 for NULL.
uint64_t number(std::string_view marked, sql::Parameters parameters = {});

// Needs no table to exist.
void check_syntax(std::string_view marked);

// What a SELECT depends on, as it is written: a view is not looked into.
struct Analysis {
  std::set<Oid> relations;
  std::set<Oid> functions;
  bool immutable = true;
  // It has a set-returning function in a select list.
  bool returns_sets = false;
  // How many of its levels aggregate or have windows. Like sets, not counted in subqueries of an
  // expression.
  int summaries = 0;
  // The columns of its result that are a relation's own, unchanged.
  struct Copy {
    std::string name;
    Oid relation;
    std::string original;
  };
  std::vector<Copy> copies;

  void add(std::string_view marked_select);
  std::map<std::string, flow::FunctionFacts> function_facts() const;
};

// Gives an error without a place this one, and then words every place as a line and column.
void locating_errors(std::string_view program, size_t offset, FunctionRef<void()> body);

// For where no row can be blamed for such an error: adds what to do to its hint.
void advising(std::string_view advice, FunctionRef<void()> body);

// InvalidOid when there is none.
Oid find_relation(std::string_view sql_name);
Oid find_schema(std::string_view name);
Oid owner_of_schema(Oid schema);
std::vector<flow::Column> columns_of(Oid relation);
inline std::vector<flow::Column> columns_of(std::string_view sql_name) {
  return columns_of(find_relation(sql_name));
}

bool is_integer(const flow::Column& column);
inline std::string qualified(std::string_view schema, std::string_view name) {
  return identifier(schema) + '.' + identifier(name);
}

}  // namespace rinse::pg::flows
