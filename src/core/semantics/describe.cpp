#include "core/semantics/describe.h"

#include <algorithm>
#include <optional>

#include "core/base/parallel.h"
#include "core/semantics/neighbours.h"

namespace rinse::semantics {
namespace {

ColumnEvidence evidence_of(const Column& column) {
  // Some callers keep only the dictionary.
  const uint64_t rows = column.rows() > 0 ? column.rows() : profile::total_count(column.dictionary);
  ColumnEvidence evidence{column.name, &column.dictionary, rows};
  if (column.info) {
    evidence.declared = column.info->declared;
    evidence.stated = column.info->stated;
  }
  return evidence;
}

ColumnInfo conclude(const Candidate& column) {
  ColumnInfo info{column.evidence.declared, column.evidence.stated};
  column.scores.conclude(info);
  if (info.stated.holds) {
    if (info.holds != *info.stated.holds) info.detail = Detail::none;
    info.holds = *info.stated.holds;
    info.confidence = 1;
    info.why = "set_column says so";
    info.is_named_so = true;
  }
  return info;
}

}  // namespace

ColumnEvidence evidence_of(std::string_view name, const profile::Summary& summary) {
  if (summary.exact()) return {name, &summary.values(), summary.rows()};
  const profile::Sketch& sketch = summary.sketch();
  return {name, &sketch.sample.values(), summary.rows(),
          static_cast<uint64_t>(sketch.distinct.estimate()), summary.rows() - summary.nulls()};
}

TableInfo describe(std::span<const ColumnEvidence> columns, std::string_view table_name,
                   const TableSetting& stated) {
  std::vector<std::optional<Candidate>> all(columns.size());
  std::vector<Candidate*> candidates(columns.size());
  parallel::for_each(columns.size(), [&](size_t i, size_t /*thread*/) {
    candidates[i] = &all[i].emplace(columns[i]);
  });
  weigh_neighbours(candidates);
  TableInfo table;
  for (const Candidate* column : candidates) table.columns.push_back(conclude(*column));
  share_conventions(candidates, table.columns);
  find_wholes(candidates, table.columns);
  describe_rows(candidates, table_name, stated, table);
  return table;
}

TableInfo describe(std::span<Column> columns, std::string_view table_name,
                   const TableSetting& stated) {
  std::vector<ColumnEvidence> evidence;
  for (const Column& column : columns) evidence.push_back(evidence_of(column));
  TableInfo table = describe(evidence, table_name, stated);
  for (size_t i = 0; i < columns.size(); ++i) {
    columns[i].info = std::make_shared<const ColumnInfo>(table.columns[i]);
  }
  return table;
}

std::vector<ColumnInfo> infos_of(std::span<const Column> columns,
                                 std::span<const Declared> declared) {
  if (std::ranges::all_of(columns, [](const Column& column) { return column.info != nullptr; })) {
    std::vector<ColumnInfo> infos;
    for (const Column& column : columns) infos.push_back(*column.info);
    return infos;
  }
  std::vector<ColumnEvidence> evidence;
  for (const Column& column : columns) evidence.push_back(evidence_of(column));
  for (size_t i = 0; i < declared.size() && i < columns.size(); ++i)
    evidence[i].declared = declared[i];
  return describe(evidence).columns;
}

ColumnInfo info_of(const Column& column) {
  return column.info ? *column.info : describe({{evidence_of(column)}}).columns[0];
}

}  // namespace rinse::semantics
