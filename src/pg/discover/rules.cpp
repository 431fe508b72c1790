#include <fmt/core.h>

#include "core/discover/table_rules.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/semantics/description.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/store/settings.h"

namespace rinse::pg {
namespace {

std::vector<semantics::ColumnInfo> infos_of(const Source& source,
                                            std::span<const SourceColumn> columns, Parts& table) {
  if (table.is_whole()) return describe(source, table.whole()).columns;
  const Description all = read_and_describe(source);
  std::vector<semantics::ColumnInfo> infos;
  for (const SourceColumn& column : columns) {
    const auto found = std::ranges::find(all.columns, column.number, &SourceColumn::number);
    infos.push_back(all.table.columns.at(found - all.columns.begin()));
  }
  return infos;
}

std::vector<discover::WrittenRule> rules_in(const Source& source,
                                            const std::vector<SourceColumn>& columns,
                                            const discover::RuleOptions& options) {
  const auto is_read = [&](const SourceColumn& key) {
    return std::ranges::count(columns, key.number, &SourceColumn::number) > 0;
  };
  const std::vector<SourceColumn> key = source.primary_key();
  Parts table(names_of(columns), {.are_distinct = !key.empty() && !source.has_children() &&
                                                  std::ranges::all_of(key, is_read)});
  const auto within_limit = [&](const auto& body) {
    try {
      return body();
    } catch (const memory::Exhausted&) {
      throw memory::Exhausted(fmt::format("Searching {} for rules", in_quotes(source.name())),
                              std::max(table.bytes_of_a_part(), memory::limit()) / 2 * 3,
                              "name fewer columns");
    }
  };
  scan(source, {columns}, [&](const Batch& batch) { within_limit([&] { table.add(batch); }); });
  return within_limit([&] {
    table.finish();
    return write_rules(table, infos_of(source, columns, table), options, {quote_name, quote_text});
  });
}

}  // namespace

RINSE_FUNCTION(suggest_rules) {
  const Source source(args.oid(0));
  std::vector<SourceColumn> chosen = source.columns(args.optional_texts(1));
  discover::RuleOptions options{.min_confidence = share_argument(args, 3)};
  if (!args.is_null(2)) {
    for (const std::string& kind : args.texts(2)) {
      options.kinds.push_back(choose<discover::RuleKind>(kind));
    }
  }
  const bool wants_none = !args.is_null(2) && options.kinds.empty();
  // A rule would call some of its values faults.
  if (args.is_null(1)) {
    std::map<int, semantics::Setting> settings = store::column_settings(source);
    std::erase_if(chosen,
                  [&](const SourceColumn& one) { return settings[one.number].leave_alone; });
  }
  const std::vector<discover::WrittenRule> rules = rules_in(source, chosen, options);

  Rows rows(args);
  if (wants_none) return Rows::done();
  for (const discover::WrittenRule& rule : rules) {
    rows.add({name_of(rule.kind), rule.name, rule.definition, rule.confidence, rule.failed,
              rule.detail.empty() ? Value() : Value(rule.detail)});
  }
  return Rows::done();
}

}  // namespace rinse::pg
