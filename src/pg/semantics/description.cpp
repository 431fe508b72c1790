#include "pg/semantics/description.h"

#include "core/semantics/describe.h"
#include "pg/sql/declared.h"
#include "pg/store/settings.h"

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
  const std::vector<semantics::ColumnInfo> known = known_of(source, columns);
  std::vector<semantics::ColumnEvidence> evidence;
  for (size_t i = 0; i < columns.size(); ++i) {
    summaries[i].settle();
    evidence.push_back(semantics::evidence_of(columns[i].name, summaries[i]));
    evidence.back().declared = known[i].declared;
    evidence.back().stated = known[i].stated;
  }
  return semantics::describe(evidence, source.name(), store::table_setting(source));
}

}  // namespace rinse::pg
