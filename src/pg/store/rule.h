#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "pg/sql/table.h"

namespace rinse::format {
struct Review;
}

// A rule is stored as a constraint of its table that always holds:
//
//   CHECK (true OR rinse.rule('divert', 'check', (age >= 18) IS NOT FALSE)) NOT VALID
//
// So the server itself lets only the owner write one, follows renames, drops it with its column
// and dumps it. The planner stops at `true`, and never runs the rest as whoever writes a row.
namespace rinse::pg {

// From the mildest to the harshest.
enum class OnFail { flag, divert, reject };

// The last two are not stored: a column's format marks, and a CHECK that a load asks early.
enum class RuleKind { check, unique, references, determines, format, constraint };

struct Rule {
  std::string name;
  RuleKind kind;
  OnFail on_fail;
  // For a check.
  Expr* test = nullptr;
  // For DETERMINES, the last is the dependent one.
  std::vector<SourceColumn> columns = {};
  // For REFERENCES.
  Oid other_table = InvalidOid;
  std::vector<SourceColumn> other_columns = {};
  std::shared_ptr<const format::Review> marks = {};
  // The table whose rows it compares, if that is an ancestor that hands it down, or a partition.
  Oid scope = InvalidOid;
  // For a partition's own rule: which rows go there.
  Expr* bounds = nullptr;

  // For a UNIQUE that is more than a list of columns, which are then all that it reads. The rule's
  // index holds this: CASE WHEN where() THEN hash_record(ROW(terms())) END.
  Expr* key = nullptr;
  bool nulls_are_equal = false;

  bool compares_rows() const { return test == nullptr && marks == nullptr; }
  Expr* where() const;
  std::vector<Expr*> terms() const;
};

// A constraint of the form CHECK (true OR rinse.<marker>(arguments)).
struct Marked {
  std::string name;
  List* arguments;
};
// These two are in the order of their names.
std::vector<Marked> marked_constraints(const Table& table, std::string_view marker);
std::vector<Rule> rules_of(const Table& table);
std::optional<Rule> find_rule(const Table& table, std::string_view name);

// All that bind its rows: those, its partitions' own, and one for each column that has formats
// marked as violating.
std::vector<Rule> rules_with_formats_of(const Table& table);

// The values that deciding the rule takes: its columns, and what a row might refer to in itself.
std::vector<SourceColumn> columns_read_by(const Rule& rule, const Table& table);
// The same, with each generated column replaced by those that it is made from.
std::vector<SourceColumn> inputs_of(const Rule& rule, const Table& table);

bool has_rule(const Table& table, std::string_view name);

[[noreturn]] void refuse_unknown_rule(const Table& table, std::string_view name);

// As add_rule takes it, with the names of today.
std::string definition_of(const Rule& rule, const Table& table);

// Why a row fails the rule, as a clause. It shows no value.
std::string complaint_of(const Rule& rule, const Table& table);

std::string violation_of(std::string_view format);

// Makes the indexes without which each new row would cost a scan of the table.
void ensure_indexes(const Table& table, const std::vector<Rule>& rules);

// Whether this is the function of that name in the extension's schema.
bool is_ours(Oid function, std::string_view name);

}  // namespace rinse::pg

template <>
struct rinse::Choices<rinse::pg::OnFail> {
  static constexpr std::string_view argument = "on_fail";
  static constexpr std::array<std::string_view, 3> names = {"flag", "divert", "reject"};
};

template <>
struct rinse::Choices<rinse::pg::RuleKind> {
  static constexpr std::string_view argument = "kind";
  static constexpr std::array<std::string_view, 4> names = {"check", "unique", "references",
                                                            "determines"};
};
