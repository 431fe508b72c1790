#pragma once

#include <span>
#include <string_view>

#include "core/column/column.h"
#include "core/profile/summary.h"
#include "core/semantics/info.h"

// Describing a table.
//
// A few hundred values of each column are counted by what they could be: dates, known cities, words
// of companies (kind_counts). From those shares each meaning gets a score, in log-odds, and some
// are ruled out (scores). The column's name (name_evidence) and then the columns beside it
// (neighbours) add to the scores of the meanings that are still possible, and the highest wins.
// What the rows are follows from the meanings (rows).
namespace rinse::semantics {

// All that is known of a column beforehand.
struct ColumnEvidence {
  std::string_view name;
  // With their counts: all of them, or those of a sample of the rows.
  const Dictionary* values;
  // With those that are NULL.
  uint64_t rows;
  // Only if `values` is a sample: an estimate, and the rows that are not NULL.
  std::optional<uint64_t> distinct = {};
  uint64_t filled = 0;
  Declared declared = {};
  Setting stated = {};
  // Beside a sample: the values of a Recount, if one was made.
  const Dictionary* recounted = nullptr;
  // The rows with a comma, if all rows were counted. `distinct` is then exact too.
  std::optional<uint64_t> with_comma = {};
};

// From a settled summary, which must outlive the result.
ColumnEvidence evidence_of(std::string_view name, const profile::Summary& summary);

TableInfo describe(std::span<const ColumnEvidence> columns, std::string_view table_name = {},
                   const TableSetting& stated = {});

// The same for columns in memory, each of which is given its `info`. What is declared and stated is
// taken from the `info` that a column has already, if it has one.
TableInfo describe(std::span<Column> columns, std::string_view table_name = {},
                   const TableSetting& stated = {});

// The `info` of each. Unless all have one, they are described together, with these declarations.
std::vector<ColumnInfo> infos_of(std::span<const Column> columns,
                                 std::span<const Declared> declared = {});

// Its `info`. A column that has none is described by itself.
ColumnInfo info_of(const Column& column);

}  // namespace rinse::semantics
