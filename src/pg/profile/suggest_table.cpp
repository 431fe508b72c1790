#include <fmt/core.h>

#include <algorithm>

#include "core/column/group_totals.h"
#include "core/profile/design.h"
#include "core/semantics/keys.h"
#include "core/semantics/reference_names.h"
#include "core/text/utf8.h"
#include "pg/profile/examination.h"
#include "pg/runtime/arguments.h"
#include "pg/semantics/compound_key.h"
#include "pg/sql/ddl.h"
#include "pg/sql/query.h"
#include "pg/summary/summary.h"

extern "C" {
#include <utils/builtins.h>
}

namespace rinse::pg {
namespace {

using profile::ColumnDesign;

std::vector<size_t> key_of(const Source& source, const Examination& examined,
                           const std::vector<ColumnDesign>& designs) {
  const std::vector<SourceColumn> primary = source.primary_key();
  const std::vector<std::string> names = names_of(source.columns());
  std::vector<bool> can_be_key;
  std::vector<semantics::KeyPart> parts;
  uint64_t rows = 0;
  for (size_t i = 0; i < designs.size(); ++i) {
    can_be_key.push_back(designs[i].can_be_key ||
                         (!primary.empty() && primary[0].name == names[i]));
    const profile::Stats& stats = examined.stats[i];
    const bool has_fractions =
        designs[i].type.starts_with("numeric") || designs[i].type.starts_with("double");
    if (designs[i].not_null && designs[i].misfits == 0 && !has_fractions &&
        semantics::may_be_key_part(examined.table.columns[i])) {
      parts.push_back({i, stats.distinct});
      rows = stats.inferred.present;
    }
  }
  const std::optional<size_t> single =
      semantics::likeliest_key(names, examined.table.columns, can_be_key);
  // The line numbers of an import repeat in the next one.
  if (!single || primary.size() > 1 || semantics::read_column_names(names)[*single].of_import) {
    std::vector<size_t> compound = compound_key_of(source, std::move(parts), rows, 0);
    if (!compound.empty() || !single) return compound;
  }
  return {*single};
}

// A sketch cannot tell, so the column is read again and sorted.
bool is_key_beyond_sketch(const Source& source, const SourceColumn& column,
                          const profile::Summary& summary, const profile::Stats& stats) {
  if (stats.distinct < summary.rows() / 10 * 9 || !profile::is_of_key_kind(summary, stats))
    return false;
  GroupVotes rows;
  uint64_t number = 0;
  scan(source, {{column}}, [&](const Batch& batch) {
    for (const Cell value : batch.column(0)) rows.add(profile::hash_as_key(value, stats), ++number);
  });
  return rows.exceptions() == 0;
}

// As a comment to the end of its line, or empty.
std::string remark_on(const profile::Stats& stats, const semantics::Reading& reading,
                      const ColumnDesign& design) {
  std::string remark = reading.objection();
  if (stats.inferred.present == 0) {
    remark = "no values";
  } else if (design.misfits > 0) {
    remark = fmt::format("{} of {} values cannot be read as {}", design.misfits,
                         stats.inferred.present, name_of(stats.inferred.kind));
  }
  std::ranges::replace_if(
      remark, [](unsigned char c) { return c < ' '; }, ' ');
  return remark.empty() ? "" : "  -- " + remark;
}

std::string padded(const std::string& text, size_t width) {
  return text + std::string(width - utf8::length(text), ' ');
}

}  // namespace

RINSE_FUNCTION(suggest_table) {
  const Source source(args.oid(0));
  const std::string table =
      args.is_null(1) ? quote_name(profile::tidy_names(std::array{source.name()})[0] + "_typed")
                      : sql::table_name_argument(args, 1);
  std::string ddl = fmt::format("CREATE TABLE {} (\n", table);
  std::vector<profile::Summary> summaries = summarize_here(source, {source.columns()});
  const Examination examined(source, {source.columns()}, summaries);
  std::vector<ColumnDesign> designs;
  std::vector<std::string> remarks;
  for (size_t i = 0; i < summaries.size(); ++i) {
    const SourceColumn& column = source.columns()[i];
    const semantics::Reading& reading = examined.readings[i];
    const profile::Stats& stats = examined.stats[i];
    designs.push_back(
        profile::design_column(summaries[i], stats, short_name_of(reading.sql_type, summaries[i])));
    remarks.push_back(remark_on(stats, reading, designs[i]));
    if (summaries[i].type() != "text" && !reading.converts) {
      designs[i].type =
          to_utf8(call([&] { return format_type_with_typemod(column.type, column.typmod); }));
    }
    if (!summaries[i].exact())
      designs[i].can_be_key = is_key_beyond_sketch(source, column, summaries[i], stats);
    summaries[i] = profile::Summary();
  }

  std::vector<std::string> names = profile::tidy_names(names_of(source.columns()));
  const std::vector<size_t> key = key_of(source, examined, designs);
  size_t width = 0;
  for (std::string& name : names) {
    name = quote_name(name);
    width = std::max(width, utf8::length(name));
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const ColumnDesign& design = designs[i];
    ddl += fmt::format("  {} {}{}{}{}\n", padded(names[i], width), design.type,
                       design.not_null ? " NOT NULL" : "",
                       i + 1 < names.size() || !key.empty() ? "," : "", remarks[i]);
  }
  std::string key_names;
  for (const size_t i : key) key_names += (key_names.empty() ? "" : ", ") + names[i];
  if (!key.empty()) {
    ddl += fmt::format("  PRIMARY KEY ({})\n", key_names);
  } else {
    ddl += "  -- No key is likely; rinse.discover_keys lists all that these rows have.\n";
  }
  return ddl + ");";
}

}  // namespace rinse::pg
