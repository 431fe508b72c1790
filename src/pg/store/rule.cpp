#include "pg/store/rule.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/boundary.h"
#include "pg/runtime/notice.h"
#include "pg/sql/ddl.h"
#include "pg/sql/expression.h"
#include "pg/sql/statement.h"
#include "pg/store/format_review.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/partition.h>
#include <catalog/pg_inherits.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <utils/builtins.h>
#include <utils/fmgroids.h>
#include <utils/lsyscache.h>
#include <utils/partcache.h>
}

namespace rinse::pg {
namespace {

// Nothing for an ordinary constraint.
List* arguments_in(const ConstrCheck& constraint, std::string_view function) {
  return call([&]() -> List* {
    auto* either = static_cast<BoolExpr*>(stringToNode(constraint.ccbin));
    if (!IsA(either, BoolExpr) || either->boolop != OR_EXPR) return NIL;
    const auto* marker = static_cast<FuncExpr*>(llast(either->args));
    return IsA(marker, FuncExpr) && is_ours(marker->funcid, function) ? marker->args : NIL;
  });
}

// The owner can write such a constraint by hand, so its shape is checked.
class Decoder {
 public:
  Decoder(const Table& table, const Marked& constraint)
      : table_(table), name_(constraint.name), arguments_(constraint.arguments) {}

  Rule decode() const {
    Rule rule{name_, choose<RuleKind>(word(1)), choose<OnFail>(word(0))};
    if (rule.kind == RuleKind::check) {
      rule.test = as<BooleanTest>(2, T_BooleanTest).arg;
      rule.columns = columns_in(rule.test, table_);
      return rule;
    }
    if (rule.kind == RuleKind::unique && IsA(argument(2), CaseExpr)) return with_key(rule);
    const int count = list_length(arguments_) - 2;
    const int own = rule.kind == RuleKind::references ? count / 2 : count;
    require(own >= (rule.kind == RuleKind::determines ? 2 : 1));
    for (int i = 0; i < own; ++i) {
      const AttrNumber number = as<Var>(2 + i, T_Var).varattno;
      require(number > 0);
      rule.columns.push_back(table_.numbered(number));
      if (rule.kind == RuleKind::references) add_referenced(rule, 2 + own, i);
    }
    return rule;
  }

 private:
  Rule with_key(Rule rule) const {
    const auto& choice = as<CaseExpr>(2, T_CaseExpr);
    const auto* hash = reinterpret_cast<FuncExpr*>(linitial_node(CaseWhen, choice.args)->result);
    require(choice.arg == nullptr && IsA(hash, FuncExpr) && hash->funcid == F_HASH_RECORD &&
            IsA(linitial(hash->args), RowExpr));
    rule.key = reinterpret_cast<Expr*>(argument(2));
    rule.nulls_are_equal = DatumGetBool(as<Const>(3, T_Const).constvalue);
    rule.columns = columns_in(rule.key, table_);
    // Whoever validates the table runs these expressions, with rights of their own.
    if (is_self_contained(rule.key, table_)) return rule;
    throw Error(
        ERRCODE_INVALID_OBJECT_DEFINITION,
        fmt::format("rule {} of {} calls a function that is not both compiled and immutable",
                    in_quotes(name_), in_quotes(table_.name())),
        "Keep that value in a column, and name the column in the rule.");
  }

  // After the table at `at` come references to its columns.
  void add_referenced(Rule& rule, int at, int index) const {
    const auto& table = as<Const>(at, T_Const);
    const auto& reference = as<Const>(at + 1 + index, T_Const);
    require(table.consttype == REGCLASSOID && !table.constisnull && !reference.constisnull);
    rule.other_table = DatumGetObjectId(table.constvalue);
    const Source other(rule.other_table);
    const Value first = store::reference(other.oid());
    require(reference.consttype == first.type);
    const int64_t number = DatumGetInt64(reference.constvalue) - DatumGetInt64(first.datum);
    for (const SourceColumn& column : other.columns()) {
      if (column.number == number) return rule.other_columns.push_back(column);
    }
    throw Error(ERRCODE_UNDEFINED_COLUMN,
                fmt::format("rule {} of {} refers to a dropped column of {}", in_quotes(name_),
                            in_quotes(table_.name()), in_quotes(other.name())),
                "Drop it with rinse.drop_rule.");
  }

  Node* argument(int index) const {
    require(index < list_length(arguments_));
    return static_cast<Node*>(list_nth(arguments_, index));
  }
  template <typename T>
  const T& as(int index, NodeTag tag) const {
    require(nodeTag(argument(index)) == tag);
    return *reinterpret_cast<T*>(argument(index));
  }
  std::string_view word(int index) const {
    const auto& constant = as<Const>(index, T_Const);
    require(constant.consttype == TEXTOID && !constant.constisnull);
    return text_of(constant.constvalue);
  }
  void require(bool holds) const {
    if (holds) return;
    throw Error(ERRCODE_INVALID_OBJECT_DEFINITION,
                fmt::format("rule {} of {} is damaged", in_quotes(name_), in_quotes(table_.name())),
                "Drop it with rinse.drop_rule, and add it with rinse.add_rule.");
  }

  const Table& table_;
  std::string name_;
  List* arguments_;
};

std::string other_name(const Rule& rule) {
  return std::string(TextOutput(REGCLASSOID)(ObjectIdGetDatum(rule.other_table)));
}

std::string determinant_of(const Rule& rule) {
  return column_list(std::span(rule.columns).first(rule.columns.size() - 1));
}

std::string dependent_of(const Rule& rule) { return column_list(std::span(rule.columns).last(1)); }

std::string pretty(Expr* tree, const Table& table) {
  return std::string(text_of(call([&] {
    return DirectFunctionCall3(pg_get_expr_ext, CStringGetTextDatum(nodeToString(tree)),
                               ObjectIdGetDatum(table.oid()), BoolGetDatum(true));
  })));
}

std::string unique_terms_of(const Rule& rule, const Table& table) {
  if (rule.key == nullptr) return column_list(rule.columns);
  return joined(rule.terms(), ", ", [&](Expr* term) { return pretty(term, table); });
}

std::string where_clause_of(const Rule& rule, const Table& table) {
  const std::string condition = rule.key != nullptr ? pretty(rule.where(), table) : "true";
  return condition == "true" ? "" : " WHERE " + condition;
}

// The rule's own index, or one that a user has made alike.
void ensure_key_index(const Table& table, const Rule& rule, const Table& indexed) {
  const auto exists = [&] {
    return sql::execute(
               R"(SELECT FROM pg_index WHERE indrelid = $1 AND indisvalid AND indpred IS NULL
                             AND pg_get_expr(indexprs, indrelid, true) = $2)",
               {oid(indexed.oid()), pretty(rule.key, table)}) > 0;
  };
  sql::with_portable_text([&] {
    if (exists() || (indexed.lock_for_additions(), exists())) return;
    sql::alter(indexed, [&] {
      sql::execute(
          fmt::format("CREATE INDEX ON {} (({}))", indexed.sql_name(), sql_of(rule.key, table)));
    });
    notice(fmt::format("created an index on {} ({}) for rule {}", in_quotes(indexed.name()),
                       unique_terms_of(rule, table), in_quotes(rule.name)));
  });
}

bool has_violations(const format::Review& review) {
  for (const auto& [style, marks] : review.marks) {
    for (const auto& [format, status] : marks.formats) {
      if (status == format::Status::violates) return true;
    }
  }
  return false;
}

std::span<const ConstrCheck> constraints_of(const Table& table) {
  const TupleConstr* all = table.shape()->constr;
  if (all == nullptr) return {};
  return {all->check, all->num_check};
}

// The highest ancestor that has the rule. The table's owner must be able to search it.
Oid declarer_of(const Table& table, const Rule& rule) {
  if (!rule.compares_rows() || !call([&] { return has_superclass(table.oid()); }))
    return InvalidOid;
  return sql::query_one<Oid>(
      R"(WITH RECURSIVE up (relation, height) AS (
           SELECT $1, 0 UNION
           SELECT inhparent, height + 1 FROM up JOIN pg_inherits ON inhrelid = relation
             JOIN pg_constraint ON conrelid = inhparent AND conname = $2
           WHERE has_table_privilege($3, inhparent, 'SELECT'))
         SELECT relation FROM up ORDER BY height DESC LIMIT 1)",
      {oid(table.oid()), rule.name, oid(table.owner())});
}

// A partition's own rule, in terms of the table's columns.
Rule lifted(Rule rule, const Table& partition, const Table& table) {
  rule.name += " of " + partition.name();
  rule.scope = partition.oid();
  for (SourceColumn& column : rule.columns) column = table.column(column.name);
  with_relation(table.oid(), [&](Relation to) {
    with_relation(partition.oid(), [&](Relation from) {
      call([&] {
        rule.bounds = make_ands_explicit(
            map_partition_varattnos(RelationGetPartitionQual(from), 1, to, from));
        for (Expr** tree : {&rule.test, &rule.key}) {
          if (*tree == nullptr) continue;
          *tree = make_ands_explicit(map_partition_varattnos(lappend(NIL, *tree), 1, to, from));
        }
      });
    });
  });
  return rule;
}

void add_rules_of_partitions(const Table& table, std::vector<Rule>& rules) {
  for (const auto& [relation, name] : sql::query<Oid, std::string>(
           R"(SELECT DISTINCT conrelid, conname FROM pg_depend JOIN pg_constraint c ON c.oid = objid
              WHERE (classid, refclassid) = ('pg_constraint'::regclass, 'pg_proc'::regclass)
                AND refobjid = 'rinse.rule'::regproc AND coninhcount = 0 AND conrelid <> $1
                AND $1 IN (SELECT pg_partition_ancestors(conrelid)) ORDER BY 2, 1)",
           {oid(table.oid())}, sql::Sees::latest)) {
    const Table partition(relation);
    for (const Rule& rule : rules_of(partition)) {
      if (rule.name == name) rules.push_back(lifted(rule, partition, table));
    }
  }
}

}  // namespace

bool is_ours(Oid function, std::string_view name) {
  return call([&] {
    return get_func_namespace(function) == get_namespace_oid("rinse", true) &&
           get_func_name(function) == name;
  });
}

Expr* Rule::where() const { return linitial_node(CaseWhen, castNode(CaseExpr, key)->args)->expr; }

std::vector<Expr*> Rule::terms() const {
  const auto* hash =
      castNode(FuncExpr, linitial_node(CaseWhen, castNode(CaseExpr, key)->args)->result);
  const List* fields = linitial_node(RowExpr, hash->args)->args;
  std::vector<Expr*> terms;
  terms.reserve(list_length(fields));
  for (int i = 0; i < list_length(fields); ++i)
    terms.push_back(static_cast<Expr*>(list_nth(fields, i)));
  return terms;
}

std::vector<Marked> marked_constraints(const Table& table, std::string_view marker) {
  std::vector<Marked> marked;
  for (const ConstrCheck& constraint : constraints_of(table)) {
    if (List* arguments = arguments_in(constraint, marker)) {
      marked.push_back({std::string(to_utf8(constraint.ccname)), arguments});
    }
  }
  return marked;
}

std::vector<Rule> rules_of(const Table& table) {
  std::vector<Rule> rules;
  for (const Marked& constraint : marked_constraints(table, "rule")) {
    rules.push_back(Decoder(table, constraint).decode());
  }
  return rules;
}

std::optional<Rule> find_rule(const Table& table, std::string_view name) {
  for (const Marked& constraint : marked_constraints(table, "rule")) {
    if (constraint.name == name) return Decoder(table, constraint).decode();
  }
  return std::nullopt;
}

std::vector<Rule> rules_with_formats_of(const Table& table) {
  std::vector<Rule> rules = rules_of(table);
  for (Rule& rule : rules) rule.scope = declarer_of(table, rule);
  if (table.kind() == RELKIND_PARTITIONED_TABLE) add_rules_of_partitions(table, rules);
  for (auto& [number, review] : store::format_marks(table)) {
    const SourceColumn& column = table.numbered(number);
    if (!has_violations(review)) continue;
    rules.push_back(
        {"format of " + column.name, RuleKind::format, OnFail::divert, nullptr, {column}});
    rules.back().marks = std::make_shared<const format::Review>(std::move(review));
  }
  return rules;
}

std::vector<SourceColumn> columns_read_by(const Rule& rule, const Table& table) {
  std::vector<SourceColumn> columns = rule.columns;
  if (rule.other_table == table.oid()) {
    columns.insert(columns.end(), rule.other_columns.begin(), rule.other_columns.end());
  }
  return columns;
}

std::vector<SourceColumn> inputs_of(const Rule& rule, const Table& table) {
  std::vector<SourceColumn> inputs = columns_in(rule.bounds, table);
  for (const SourceColumn& column : columns_read_by(rule, table)) {
    if (table.attribute(column).attgenerated == 0) {
      inputs.push_back(column);
    } else {
      const std::vector<SourceColumn> parts = columns_in(table.default_of(column), table);
      inputs.insert(inputs.end(), parts.begin(), parts.end());
    }
  }
  return inputs;
}

bool has_rule(const Table& table, std::string_view name) {
  return std::ranges::count(marked_constraints(table, "rule"), name, &Marked::name) > 0;
}

void refuse_unknown_rule(const Table& table, std::string_view name) {
  throw Error(ERRCODE_UNDEFINED_OBJECT,
              fmt::format("{} has no rule {}", in_quotes(table.name()), in_quotes(name)),
              "The view rinse.rules lists the rules.");
}

std::string definition_of(const Rule& rule, const Table& table) {
  switch (rule.kind) {
    case RuleKind::unique:
      return fmt::format("UNIQUE {}({}){}", rule.nulls_are_equal ? "NULLS NOT DISTINCT " : "",
                         unique_terms_of(rule, table), where_clause_of(rule, table));
    case RuleKind::references:
      return fmt::format("({}) REFERENCES {} ({})", column_list(rule.columns), other_name(rule),
                         column_list(rule.other_columns));
    case RuleKind::determines:
      return fmt::format("({}) DETERMINES {}", determinant_of(rule), dependent_of(rule));
    case RuleKind::format: return "that no value has a format that is marked as violating";
    default: break;
  }
  return pretty(rule.test, table);
}

std::string complaint_of(const Rule& rule, const Table& table) {
  switch (rule.kind) {
    case RuleKind::unique:
      return fmt::format("another row has the same {}", unique_terms_of(rule, table));
    case RuleKind::references:
      return fmt::format("no row of {} has this {}", other_name(rule),
                         column_list(rule.other_columns));
    case RuleKind::determines:
      return fmt::format("other rows with this {} have another {}", determinant_of(rule),
                         dependent_of(rule));
    default: return "fails " + definition_of(rule, table);
  }
}

std::string violation_of(std::string_view format) {
  return fmt::format("its format {} is marked as violating", in_quotes(format));
}

void ensure_indexes(const Table& table, const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) {
    const std::string purpose = "rule " + in_quotes(rule.name);
    if (rule.kind == RuleKind::references) {
      const Table other(rule.other_table);
      if (other.owner() == table.owner() && other.is_local()) {
        other.ensure_index(rule.other_columns, purpose);
      }
    } else if (rule.compares_rows() && table.is_local()) {
      const Table indexed(rule.bounds != nullptr ? rule.scope : table.oid());
      if (rule.key != nullptr) {
        ensure_key_index(table, rule, indexed);
      } else {
        indexed.ensure_index(indexed.columns(names_of(rule.columns)), purpose);
      }
    }
  }
}

}  // namespace rinse::pg
