#include <fmt/core.h>

#include <set>

#include "core/discover/suggest.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/semantics/description.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"

namespace rinse::pg {

RINSE_FUNCTION(suggest_rules) {
  const Source source(args.oid(0));
  const std::vector<SourceColumn> chosen = source.columns(args.optional_texts(1));
  discover::RuleOptions options{.min_confidence = share_argument(args, 3)};
  if (!args.is_null(2)) {
    for (const std::string& kind : args.texts(2)) {
      options.kinds.push_back(choose<discover::RuleKind>(kind));
    }
  }
  const bool wants_none = !args.is_null(2) && options.kinds.empty();
  std::vector<Column> columns = read_columns(source, {chosen});
  describe(source, columns);
  // A rule would call some of its values faults.
  if (args.is_null(1)) {
    std::erase_if(columns, [](const Column& column) { return column.info->stated.leave_alone; });
  }
  const discover::Fields fields(columns);

  Rows rows(args);
  if (wants_none) return Rows::done();
  std::set<std::string> names;
  for (const discover::Rule& rule : discover::suggest_rules(fields, options)) {
    const std::string stem = suggested_name(rule, fields);
    std::string name = stem;
    for (int number = 2; !names.insert(name).second; ++number) {
      name = fmt::format("{}_{}", stem.substr(0, 56), number);
    }
    const std::string more = detail(rule, fields);
    rows.add({name_of(rule.kind), name, definition(rule, fields, {quote_name, quote_text}),
              rule.confidence(), rule.failed, more.empty() ? Value() : Value(more)});
  }
  return Rows::done();
}

}  // namespace rinse::pg
