#include <fmt/core.h>

#include <algorithm>

#include "core/profile/design.h"
#include "core/text/utf8.h"
#include "pg/profile/summary.h"
#include "pg/runtime/arguments.h"
#include "pg/sql/query.h"

extern "C" {
#include <utils/builtins.h>
}

namespace rinse::pg {
namespace {

using profile::ColumnDesign;

// The source's own key; otherwise a column that is named like one, or the first that can be one.
std::vector<size_t> key_of(const Source& source, const std::vector<std::string>& names,
                           const std::vector<ColumnDesign>& designs) {
  const std::vector<SourceColumn> primary = source.primary_key();
  std::vector<size_t> key;
  for (const SourceColumn& column : primary) {
    key.push_back(&source.column(column.name) - source.columns().data());
  }
  if (key.size() > 1 || (key.size() == 1 && designs[key[0]].can_be_key)) return key;
  std::vector<size_t> first;
  for (size_t i = 0; i < designs.size(); ++i) {
    if (!designs[i].can_be_key) continue;
    if (names[i] == "id" || names[i].ends_with("_id")) return {i};
    if (first.empty()) first = {i};
  }
  return key.empty() ? first : key;
}

std::string padded(const std::string& text, size_t width) {
  return text + std::string(width - utf8::length(text), ' ');
}

}  // namespace

RINSE_FUNCTION(suggest_table) {
  const Source source(args.oid(0));
  const std::string table =
      args.is_null(1) ? quote_name(profile::tidy_names(std::array{source.name()})[0] + "_typed")
                      : table_name_argument(args, 1);
  std::string ddl = fmt::format("CREATE TABLE {} (\n", table);
  std::vector<profile::Summary> summaries = summarize_here(source, {source.columns()});
  std::vector<std::string> names;
  std::vector<ColumnDesign> designs;
  bool exact = true;
  for (size_t i = 0; i < summaries.size(); ++i) {
    const SourceColumn& column = source.columns()[i];
    report_progress("examining columns", i, summaries.size());
    summaries[i].settle();
    names.push_back(column.name);
    designs.push_back(profile::design_column(summaries[i], column.name));
    if (summaries[i].type() != "text") {
      designs[i].type =
          to_utf8(call([&] { return format_type_with_typemod(column.type, column.typmod); }));
    }
    exact = exact && summaries[i].exact();
    summaries[i] = profile::Summary();
  }

  names = profile::tidy_names(names);
  const std::vector<size_t> key = key_of(source, names, designs);
  size_t width = 0;
  for (std::string& name : names) {
    name = quote_name(name);
    width = std::max(width, utf8::length(name));
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const ColumnDesign& design = designs[i];
    ddl += fmt::format("  {} {}{}{}{}\n", padded(names[i], width), design.type,
                       design.not_null ? " NOT NULL" : "",
                       i + 1 < names.size() || !key.empty() ? "," : "",
                       design.remark.empty() ? "" : "  -- " + design.remark);
  }
  std::string key_names;
  for (const size_t i : key) key_names += (key_names.empty() ? "" : ", ") + names[i];
  if (!key.empty()) {
    ddl += fmt::format("  PRIMARY KEY ({})\n", key_names);
  } else if (exact) {
    ddl += "  -- No column can be the key; rinse.discover_keys looks for one of several columns.\n";
  } else {
    ddl += "  -- No key was found within rinse.memory_limit.\n";
  }
  return ddl + ");";
}

}  // namespace rinse::pg
