// Counting the rows that fail each rule, here or on a table's shards.

#include "pg/rules/tally.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/rules/audit.h"
#include "pg/runtime/function.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"
#include "pg/sql/shards.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg::rules {
namespace {

// Of rows that break a UNIQUE rule, the first by key passes.
std::string order_for(const Table& table, const std::vector<Rule>& rules) {
  return std::ranges::count(rules, RuleKind::unique, &Rule::kind) > 0 ? RowKey(table).value() : "0";
}

std::vector<Tally> tally_here(const Table& table, std::vector<Rule> rules) {
  std::vector<Tally> tallies(rules.size());
  Audit audit(table, std::move(rules));
  uint64_t rows = 0;
  audit.run(Audit::Reading::what_rules_need, order_for(table, audit.rules()),
            [&](const Audit::Row& row) {
              ++rows;
              for (const Finding& finding : row.findings) {
                Tally& tally = tallies[finding.rule];
                ++tally.failed;
                tally.offer(
                    table.text_of(table.image_of(row.values), audit.rules()[finding.rule].columns));
              }
            });
  for (Tally& tally : tallies) tally.rows = rows;
  return tallies;
}

// A shard runs the rule as the caller, and not as the owner, so it must not matter who does.
bool may_leave(const Rule& rule, const Table& table) {
  return rule.kind == RuleKind::check && rule.bounds == nullptr && !rule.columns.empty() &&
         rule.columns.size() < FUNC_MAX_ARGS - 1 && is_self_contained(rule.test, table);
}

uint64_t count_in(Cell digits) { return std::stoull(std::string(digits)); }

// Fills in the tallies of the rules that the shards can apply.
void tally_on(const Shards& shards, const Table& table, const std::vector<Rule>& rules,
              std::vector<std::optional<Tally>>& tallies) {
  std::vector<size_t> sent;
  std::string aggregates = "pg_catalog.count(*)";
  for (size_t i = 0; i < rules.size() && 2 * sent.size() + 3 <= MaxTupleAttributeNumber; ++i) {
    if (!may_leave(rules[i], table)) continue;
    const std::string test = sql_of(rules[i].test, table);
    if (!shards.can_evaluate(test)) continue;
    sent.push_back(i);
    tallies[i].emplace();
    aggregates += fmt::format(R"(, pg_catalog.count(*) FILTER (WHERE NOT {0})
                                 , rinse.least_example({1}) FILTER (WHERE NOT {0}))",
                              test, column_list(rules[i].columns));
  }
  if (sent.empty()) return;
  shards.aggregate(aggregates, [&](const Batch& batch) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      for (size_t i = 0; i < sent.size(); ++i) {
        Tally& tally = *tallies[sent[i]];
        tally.rows += count_in(batch.column(0)[row]);
        tally.failed += count_in(batch.column(1 + 2 * i)[row]);
        const Cell example = batch.column(2 + 2 * i)[row];
        if (!is_null(example)) tally.offer(example);
      }
    }
  });
}

std::vector<Tally> tally_with(const Shards& shards, const Table& table,
                              const std::vector<Rule>& rules) {
  std::vector<std::optional<Tally>> counted(rules.size());
  // A row that makes a rule raise an error fails that rule, but on a shard it ends the query.
  // postgres_fdw prints the constants of an aggregate in this session's styles.
  const std::optional<Failure> failure = try_in_subtransaction([&] {
    sql::with_rights_of(GetUserId(), [&] {
      sql::with_portable_text([&] { tally_on(shards, table, rules, counted); });
    });
  });
  if (failure) {
    notice(
        fmt::format("fetching the rows of {} from its shards, because a rule raised an error: {}",
                    in_quotes(table.name()), failure->message));
    return tally_here(table, rules);
  }

  std::vector<Rule> left;
  std::vector<std::string> names;
  for (size_t i = 0; i < rules.size(); ++i) {
    if (counted[i]) continue;
    left.push_back(rules[i]);
    names.push_back(rules[i].name);
  }
  shards.tell_of_fetching("rule", names);
  std::vector<Tally> tallies = left.empty() ? std::vector<Tally>() : tally_here(table, left);
  for (size_t i = 0; i < rules.size(); ++i) {
    if (counted[i]) tallies.insert(tallies.begin() + static_cast<ptrdiff_t>(i), *counted[i]);
  }
  return tallies;
}

struct ExamplePrinter {
  explicit ExamplePrinter(Args args) {
    for (int i = 1; i < args.count(); ++i) {
      outputs.emplace_back(args.type(i), args.info()->flinfo->fn_mcxt);
    }
  }
  std::vector<TextOutput> outputs;
};

}  // namespace

std::vector<Tally> tally(const Table& table, const std::vector<Rule>& rules) {
  std::vector<SourceColumn> read;
  for (const SourceColumn& column : table.columns()) {
    const auto reads_it = [&](const Rule& rule) {
      return std::any_of(rule.columns.begin(), rule.columns.end(),
                         [&](const SourceColumn& other) { return other.number == column.number; });
    };
    if (std::any_of(rules.begin(), rules.end(), reads_it)) read.push_back(column);
  }
  const std::optional<Shards> shards = Shards::of(table, read);
  return shards ? tally_with(*shards, table, rules) : tally_here(table, rules);
}

Tally tally_together(const Table& table, const std::vector<Rule>& rules) {
  Tally tally;
  Audit(table, rules)
      .run(Audit::Reading::what_rules_need, order_for(table, rules), [&](const Audit::Row& row) {
        ++tally.rows;
        tally.failed += row.findings.empty() ? 0 : 1;
      });
  return tally;
}

RINSE_FUNCTION(least_example_step) {
  std::vector<TextOutput>& outputs = args.cached<ExamplePrinter>(args).outputs;
  std::vector<Cell> cells;
  for (int i = 1; i < args.count(); ++i) {
    cells.push_back(args.is_null(i) ? Cell() : outputs[i - 1](args.datum(i)));
  }
  const std::string example = text_of_cells(cells);
  return args.is_null(0) || example < args.text(0) ? Value(example) : Value(args.datum(0), TEXTOID);
}

}  // namespace rinse::pg::rules
