#pragma once

#include <vector>

#include "pg/sql/table.h"

extern "C" {
#include <nodes/execnodes.h>
}

namespace rinse::pg {

// A SQL expression over the rows of a table, ready to run. Making one folds its constants and
// checks the rights on its functions, so make it as the role that is to run it.
class Expression {
 public:
  explicit Expression(Expr* tree);

  // The result lies in the row, or in the current memory context.
  Value evaluate(TupleTableSlot& row) const;

  // Readies it for another statement, in whose memory this is called. Functions may keep state that
  // is good for one statement only, so this is needed unless it is_plain().
  void restart();
  bool is_plain() const { return !may_fail_ && !may_use_session_; }

  // False when no value can make it raise an error, so that it needs no subtransaction.
  bool may_fail() const { return may_fail_; }
  // False when it calls nothing that could look a name up or change a setting.
  bool may_use_session() const { return may_use_session_; }

 private:
  Expr* planned_ = nullptr;
  ExprState* state_ = nullptr;
  ExprContext* context_ = nullptr;
  Oid type_ = InvalidOid;
  bool may_fail_ = false;
  bool may_use_session_ = false;
};

inline bool is_false(const Value& truth) { return !truth.null && !DatumGetBool(truth.datum); }

// Whether the result depends on the row alone, and not on who asks or in what session.
bool is_self_contained(Expr* tree, const Table& table);

// Raises an error unless all that the expression runs is vouched for by the table's owner. A rule
// may have come from another role, with a table that was given away, copied or made a partition.
void require_owners_code(Expr* tree, const Table& table, std::string_view rule_name);

// The columns that an expression reads, in the table's order.
std::vector<SourceColumn> columns_in(Expr* tree, const Table& table);

// The expression with each generated column replaced by its formula: a row on its way into the
// table does not have those values yet.
Expr* with_generated_expanded(Expr* tree, const Table& table);

// As SQL over the table's columns, for the present search_path and date styles.
std::string sql_of(Expr* tree, const Table& table);

// Raises a syntax error unless the text is a single SQL expression. Returns its raw parse tree.
Node* parse_expression(std::string_view text);

}  // namespace rinse::pg
