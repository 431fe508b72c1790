#include "pg/store/rule.h"

#include <fmt/core.h>

#include "pg/runtime/boundary.h"
#include "pg/sql/expression.h"
#include "pg/sql/statement.h"
#include "pg/store/format_review.h"
#include "pg/store/reference.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/partition.h>
#include <catalog/pg_inherits.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/partcache.h>
}

namespace rinse::pg {
namespace {

// The arguments of rinse.rule, or nothing for an ordinary constraint.
List* arguments_in(const ConstrCheck& constraint) {
  return call([&]() -> List* {
    auto* either = static_cast<BoolExpr*>(stringToNode(constraint.ccbin));
    if (!IsA(either, BoolExpr) || either->boolop != OR_EXPR) return NIL;
    const auto* marker = static_cast<FuncExpr*>(llast(either->args));
    return IsA(marker, FuncExpr) && is_ours(marker->funcid, "rule") ? marker->args : NIL;
  });
}

// The owner can write such a constraint by hand, so its shape is checked.
class Decoder {
 public:
  Decoder(const Table& table, const char* name, List* arguments)
      : table_(table), name_(to_utf8(name)), arguments_(arguments) {}

  Rule decode() const {
    Rule rule{name_, choose<RuleKind>(word(1)), choose<OnFail>(word(0))};
    if (rule.kind == RuleKind::check) {
      rule.test = as<BooleanTest>(2, T_BooleanTest).arg;
      rule.columns = columns_in(rule.test, table_);
      return rule;
    }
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
        if (rule.test == nullptr) return;
        rule.test =
            make_ands_explicit(map_partition_varattnos(lappend(NIL, rule.test), 1, to, from));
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

std::vector<Rule> rules_of(const Table& table) {
  std::vector<Rule> rules;
  for (const ConstrCheck& constraint : constraints_of(table)) {
    if (List* arguments = arguments_in(constraint)) {
      rules.push_back(Decoder(table, constraint.ccname, arguments).decode());
    }
  }
  return rules;
}

std::optional<Rule> find_rule(const Table& table, std::string_view name) {
  for (const ConstrCheck& constraint : constraints_of(table)) {
    List* arguments = to_utf8(constraint.ccname) == name ? arguments_in(constraint) : NIL;
    if (arguments != NIL) return Decoder(table, constraint.ccname, arguments).decode();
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
  for (const ConstrCheck& constraint : constraints_of(table)) {
    if (to_utf8(constraint.ccname) == name) return arguments_in(constraint) != NIL;
  }
  return false;
}

void refuse_unknown_rule(const Table& table, std::string_view name) {
  throw Error(ERRCODE_UNDEFINED_OBJECT,
              fmt::format("{} has no rule {}", in_quotes(table.name()), in_quotes(name)),
              "The view rinse.rules lists the rules.");
}

std::string definition_of(const Rule& rule, const Table& table) {
  switch (rule.kind) {
    case RuleKind::unique: return fmt::format("UNIQUE ({})", column_list(rule.columns));
    case RuleKind::references:
      return fmt::format("({}) REFERENCES {} ({})", column_list(rule.columns), other_name(rule),
                         column_list(rule.other_columns));
    case RuleKind::determines:
      return fmt::format("({}) DETERMINES {}", determinant_of(rule), dependent_of(rule));
    case RuleKind::format: return "that no value has a format that is marked as violating";
    default: break;
  }
  return std::string(text_of(call([&] {
    return DirectFunctionCall3(pg_get_expr_ext, CStringGetTextDatum(nodeToString(rule.test)),
                               ObjectIdGetDatum(table.oid()), BoolGetDatum(true));
  })));
}

std::string complaint_of(const Rule& rule, const Table& table) {
  switch (rule.kind) {
    case RuleKind::unique:
      return fmt::format("another row has the same {}", column_list(rule.columns));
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
    } else if (rule.compares_rows()) {
      const Table indexed(rule.bounds != nullptr ? rule.scope : table.oid());
      indexed.ensure_index(indexed.columns(names_of(rule.columns)), purpose);
    }
  }
}

}  // namespace rinse::pg
