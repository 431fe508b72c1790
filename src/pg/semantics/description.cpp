#include "pg/semantics/description.h"

#include "core/base/parallel.h"
#include "core/semantics/describe.h"
#include "core/semantics/draw.h"
#include "pg/sql/declared.h"
#include "pg/sql/query.h"
#include "pg/sql/shards.h"
#include "pg/store/settings.h"
#include "pg/summary/summary.h"

extern "C" {
#include <catalog/pg_class.h>
#include <miscadmin.h>
#include <utils/acl.h>
}

namespace rinse::pg {
namespace {

std::vector<semantics::ColumnInfo> known_of(const Source& source,
                                            std::span<const SourceColumn> columns) {
  std::map<int, semantics::Setting> settings = store::column_settings(source);
  std::vector<semantics::ColumnInfo> known;
  for (semantics::Declared& declared : declarations_of(source, columns)) {
    known.push_back({std::move(declared), settings[columns[known.size()].number]});
  }
  return known;
}

std::vector<semantics::ColumnEvidence> evidence_of(const Source& source,
                                                   std::span<const SourceColumn> columns,
                                                   std::span<profile::Summary> summaries) {
  const std::vector<semantics::ColumnInfo> known = known_of(source, columns);
  std::vector<semantics::ColumnEvidence> evidence;
  for (size_t i = 0; i < columns.size(); ++i) {
    summaries[i].settle();
    evidence.push_back(semantics::evidence_of(columns[i].name, summaries[i]));
    evidence.back().declared = known[i].declared;
    evidence.back().stated = known[i].stated;
  }
  return evidence;
}

}  // namespace

semantics::TableInfo describe(const Source& source, std::span<Column> columns) {
  std::vector<SourceColumn> own;
  for (const Column& column : columns) {
    if (const SourceColumn* found = source.find_column(column.name)) own.push_back(*found);
  }
  const std::vector<semantics::ColumnInfo> known = known_of(source, own);
  for (size_t i = 0; i < own.size(); ++i) {
    columns[i].info = std::make_shared<const semantics::ColumnInfo>(known[i]);
  }
  return semantics::describe(columns.first(own.size()), source.name(),
                             store::table_setting(source));
}

semantics::TableInfo describe(const Source& source, std::span<const SourceColumn> columns,
                              std::span<profile::Summary> summaries) {
  return semantics::describe(evidence_of(source, columns, summaries), source.name(),
                             store::table_setting(source));
}

semantics::TableInfo describe(const Source& source,
                              std::vector<semantics::ColumnEvidence> evidence) {
  std::vector<SourceColumn> columns;
  for (const semantics::ColumnEvidence& one : evidence) columns.push_back(source.column(one.name));
  const std::vector<semantics::ColumnInfo> known = known_of(source, columns);
  for (size_t i = 0; i < columns.size(); ++i) {
    evidence[i].declared = known[i].declared;
    evidence[i].stated = known[i].stated;
  }
  return semantics::describe(evidence, source.name(), store::table_setting(source));
}

std::vector<SourceColumn> readable_columns(const Source& source) {
  const std::vector<SourceColumn> columns = source.columns_granted_to(GetUserId());
  return columns.empty() ? source.columns() : columns;
}

Description read_and_describe(const Source& source) {
  Description result{readable_columns(source), {}, {}};
  result.summaries = summarize_columns(source, {result.columns});
  std::vector<semantics::ColumnEvidence> evidence =
      evidence_of(source, result.columns, result.summaries);

  // A sketch's sample follows the order of the rows. That is borne only to spare the network.
  std::vector<size_t> sketched;
  Selection again;
  std::vector<semantics::Recount> recounts;
  for (size_t i = 0; i < evidence.size(); ++i) {
    if (result.summaries[i].exact()) continue;
    sketched.push_back(i);
    again.columns.push_back(result.columns[i]);
    recounts.emplace_back(result.summaries[i]);
  }
  if (!sketched.empty() && source.kind() != RELKIND_FOREIGN_TABLE &&
      !Shards::of(source, again.columns)) {
    scan_groups(source, again, [&](const RowGroup& rows) {
      rows.for_each_column([&](size_t i, std::span<const Cell> cells) { recounts[i].add(cells); });
    });
    for (size_t i = 0; i < recounts.size(); ++i)
      evidence[sketched[i]].recounted = &recounts[i].values();
  }
  result.table = semantics::describe(evidence, source.name(), store::table_setting(source));
  return result;
}

std::vector<semantics::Reading> readings_of(const semantics::TableInfo& table,
                                            std::span<const profile::Summary> summaries) {
  const semantics::ReadingOptions options{.this_year = this_year()};
  std::vector<semantics::Reading> readings(summaries.size());
  parallel::for_each(summaries.size(), [&](size_t i, size_t /*thread*/) {
    report_progress("reading columns", i, summaries.size());
    readings[i] = semantics::reading_of(summaries[i], table.columns[i], options);
  });
  return readings;
}

int this_year() { return sql::query_one<int>("SELECT extract(year FROM current_date)"); }

}  // namespace rinse::pg
