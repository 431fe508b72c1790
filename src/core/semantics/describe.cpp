#include "core/semantics/describe.h"

#include <deque>

#include "core/base/host.h"
#include "core/semantics/neighbours.h"

namespace rinse::semantics {
namespace {

ColumnEvidence evidence_of(const Column& column) {
  ColumnEvidence evidence{column.name, &column.dictionary, column.rows()};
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
  const uint64_t filled = summary.rows() - summary.nulls();
  const double estimate = summary.sketch().distinct.estimate();
  // Within the sketch's error of the rows, with no value seen twice, they are taken to be unique.
  const Dictionary& sample = summary.sketch().sample.values();
  const bool seem_unique =
      profile::total_count(sample) == sample.size() &&
      estimate >= (1 - profile::DistinctCounter::error) * static_cast<double>(filled);
  return {name, &sample, summary.rows(), seem_unique ? filled : static_cast<uint64_t>(estimate),
          filled};
}

TableInfo describe(std::span<const ColumnEvidence> columns, std::string_view table_name,
                   const TableSetting& stated) {
  std::deque<Candidate> all;
  std::vector<Candidate*> candidates;
  for (const ColumnEvidence& column : columns) {
    check_interrupts();
    candidates.push_back(&all.emplace_back(column));
  }
  weigh_neighbours(candidates);
  TableInfo table;
  for (const Candidate& column : all) table.columns.push_back(conclude(column));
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

ColumnInfo info_of(const Column& column) {
  return column.info ? *column.info : describe({{evidence_of(column)}}).columns[0];
}

}  // namespace rinse::semantics
