#include "pg/rules/audit.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/rules/tally.h"
#include "pg/runtime/rows.h"
#include "pg/sql/row_key.h"

extern "C" {
#include <miscadmin.h>
#include <utils/acl.h>
#include <utils/memutils.h>
}

namespace rinse::pg::rules {
namespace {

std::string aliases(std::span<const SourceColumn> columns) {
  return joined(columns, ", ",
                [](const SourceColumn& column) { return fmt::format("t.c{}", column.number); });
}

std::vector<Rule> single_row_rules(std::vector<Rule> rules) {
  std::erase_if(rules, [](const Rule& rule) { return rule.compares_rows(); });
  return rules;
}

// Preparing a rule may already run it, so that is not for just anybody to set off.
const Table& readable(const Table& table) {
  table.require_right(ACL_SELECT);
  return table;
}

// A record of what a UNIQUE rule compares; NULL for a row that passes whatever the others hold.
std::string terms_or_null(const Table& table, const Rule& rule) {
  std::string text;
  sql::with_portable_text([&] {
    const std::string terms =
        joined(rule.terms(), ", ", [&](Expr* term) { return sql_of(term, table); });
    text = fmt::format("CASE WHEN {} THEN CASE WHEN {} OR num_nulls({}) = 0 THEN ROW({}) END END",
                       sql_of(rule.where(), table), rule.nulls_are_equal, terms, terms);
  });
  return text;
}

// Pieces of the query, which reads the table as t.
struct Clauses {
  std::string scopes;
  std::string counts;
  std::string outcomes;
  std::string joins;

  // Of equal rows all but the first fail, and of rows that disagree all but the commonest kind.
  void add(const Table& table, const Rule& rule, size_t index) {
    // The rows outside a partition that has the rule make a group of their own, and pass.
    std::string scope;
    if (rule.bounds != nullptr) {
      scopes += fmt::format(
          ", nullif(tableoid IN (SELECT relid FROM pg_partition_tree({})), false) AS s{}",
          rule.scope, index);
      scope = fmt::format("t.s{}, ", index);
    }
    if (rule.key != nullptr)
      scopes += fmt::format(", {} AS u{}", terms_or_null(table, rule), index);
    const std::string all =
        scope + (rule.key != nullptr ? fmt::format("t.u{}", index) : aliases(rule.columns));
    std::string fails;
    if (rule.kind == RuleKind::unique) {
      fails = fmt::format(
          "pg_catalog.row_number() OVER (PARTITION BY {} ORDER BY t.k) OPERATOR(pg_catalog.>) 1",
          all);
    } else if (rule.kind == RuleKind::determines) {
      counts += fmt::format(", pg_catalog.count(*) OVER (PARTITION BY {}) AS n{}", all, index);
      fails = fmt::format(
          R"(pg_catalog.rank() OVER (PARTITION BY {0} ORDER BY pg_catalog.num_nulls({1}),
                                     t.n{2} DESC, {1}) OPERATOR(pg_catalog.>) 1)",
          scope + aliases(std::span(rule.columns).first(rule.columns.size() - 1)),
          aliases(std::span(rule.columns).last(1)), index);
    } else {
      join(rule, index);
      fails = fmt::format("r{}.found IS NULL", index);
    }
    outcomes +=
        fmt::format(", pg_catalog.num_nulls({}) OPERATOR(pg_catalog.=) 0 AND {}", all, fails);
  }

  void join(const Rule& rule, size_t index) {
    std::string keys;
    std::string condition = "true";
    for (size_t i = 0; i < rule.columns.size(); ++i) {
      const SourceColumn& other = rule.other_columns[i];
      keys += fmt::format(", {} AS c{}", quote_name(other.name), i);
      condition += fmt::format(" AND r{}.c{} {} t.c{}", index, i, sql::equals(other.type),
                               rule.columns[i].number);
    }
    joins += fmt::format(" LEFT JOIN (SELECT DISTINCT true AS found{} FROM {}) r{} ON {}", keys,
                         Source(rule.other_table).sql_name(), index, condition);
  }
};

std::vector<SourceColumn> needed_by(const std::vector<Rule>& rules, const Table& table) {
  std::vector<SourceColumn> needed = table.columns();
  std::vector<bool> read(table.shape()->natts + 1);
  for (const Rule& rule : rules) {
    for (const SourceColumn& column : inputs_of(rule, table)) read[column.number] = true;
    for (const SourceColumn& column : rule.columns) read[column.number] = true;
  }
  std::erase_if(needed, [&](const SourceColumn& column) { return !read[column.number]; });
  return needed;
}

}  // namespace

Audit::Audit(const Table& table, std::vector<Rule> rules)
    : table_(readable(table)),
      rules_(std::move(rules)),
      checker_(table, single_row_rules(rules_)),
      complaints_(rules_.size()) {
  for (size_t i = 0; i < rules_.size(); ++i) {
    (rules_[i].compares_rows() ? comparing_ : single_).push_back(i);
  }
}

Reason Audit::reason_for(const Finding& finding) {
  return reason_from(rules_[finding.rule], table_, finding.error, complaints_[finding.rule]);
}

std::string Audit::query(const std::vector<SourceColumn>& columns, std::string_view key_sql,
                         Reading reading) const {
  std::string read = fmt::format(
      "{} AS k, {}", key_sql,
      reading == Reading::whole_rows ? "tableoid AS o, ctid AS i" : "NULL AS o, NULL AS i");
  std::string shown = "t.k, t.o, t.i";
  for (const SourceColumn& column : columns) {
    read += fmt::format(", {} AS c{}", quote_name(column.name), column.number);
    shown += fmt::format(", t.c{}", column.number);
  }
  Clauses clauses;
  for (const size_t rule : comparing_) clauses.add(table_, rules_[rule], rule);
  return fmt::format("SELECT {}{} FROM (SELECT t.*{} FROM (SELECT {} FROM {}) t) t{}", shown,
                     clauses.outcomes, clauses.counts, read + clauses.scopes, table_.sql_name(),
                     clauses.joins);
}

void Audit::run(Reading reading, std::string_view key_sql, FunctionRef<void(const Row&)> visit) {
  constexpr size_t first_column = 3;
  const bool whole = reading == Reading::whole_rows;
  const std::vector<SourceColumn> columns = whole ? table_.columns() : needed_by(rules_, table_);
  const std::string phase = "checking rows of " + in_quotes(table_.name());
  TupleTableSlot& values = *new_null_row(table_.shape());
  MemoryContext scratch = new_context();
  uint64_t rows = 0;
  stream(query(columns, key_sql, reading), [&](TupleTableSlot& row) {
    MemoryContextReset(scratch);
    const InContext for_row(scratch);
    size_t at = first_column;
    for (const SourceColumn& column : columns) {
      set_field(values, column.number - 1, field(row, static_cast<int>(at++)));
    }
    Findings findings = checker_.check(values);
    for (Finding& finding : findings) finding.rule = single_[finding.rule];
    for (const size_t rule : comparing_) {
      if (DatumGetBool(row.tts_values[at++])) findings.push_back({rule});
    }
    visit({values, field(row, 0), whole ? Place::in(row, 1) : Place{}, findings});
    if (++rows % 4096 == 0) report_progress(phase, rows, table_.estimated_rows());
  });
}

RINSE_FUNCTION(validate) {
  const Table table(args.oid(0));
  const std::vector<Rule> rules = rules_with_formats_of(table);
  const std::vector<Tally> tallies = tally(table, rules);
  Rows rows(args);
  for (size_t i = 0; i < rules.size(); ++i) {
    const auto& [total, failed, example] = tallies[i];
    rows.add({rules[i].name, failed, share(failed, total), example});
  }
  return Rows::done();
}

RINSE_FUNCTION(violations) {
  const Table table(args.oid(0));
  std::vector<Rule> rules = rules_with_formats_of(table);
  if (const std::optional<std::string_view> name = args.optional_text(1)) {
    std::erase_if(rules, [&](const Rule& rule) { return rule.name != *name; });
    if (rules.empty()) refuse_unknown_rule(table, *name);
  }
  const std::string key_sql = RowKey(table, args.optional_text(2)).value();
  // The error of a function may show what only the owner can read.
  const bool is_owner = sql::has_rights_of(table.owner());
  std::vector<bool> hides_errors;
  for (const Rule& rule : rules) {
    hides_errors.push_back(!is_owner && rule.test != nullptr &&
                           !is_self_contained(rule.test, table));
  }
  Audit audit(table, std::move(rules));
  MemoryContext lasting = CurrentMemoryContext;
  std::optional<TextOutput> print_key;
  // Each add() empties the context that Rows makes current, so the audit must work elsewhere.
  Rows rows(args);
  const InContext outside(lasting);
  audit.run(Audit::Reading::what_rules_need, key_sql, [&](const Audit::Row& row) {
    if (!print_key) print_key.emplace(row.key.type, lasting);
    for (const Finding& finding : row.findings) {
      Reason reason = audit.reason_for(finding);
      if (hides_errors[finding.rule] && !finding.error.empty()) reason.text = "raises a data error";
      rows.add({row.key.null ? Cell() : (*print_key)(row.key.datum), reason.rule, reason.text});
    }
  });
  return Rows::done();
}

}  // namespace rinse::pg::rules
