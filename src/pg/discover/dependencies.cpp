#include <fmt/core.h>

#include "core/discover/searched_table.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/sql/reader.h"

namespace rinse::pg {
namespace {

using discover::Determinant;
using discover::SearchedTable;

struct Discovery {
  std::vector<SourceColumn> columns;
  uint64_t rows = 0;
  Vector<Determinant> found = {};

  std::vector<std::string> names_in(const Determinant& determinant) const {
    std::vector<std::string> names;
    for (const uint32_t column : determinant.columns) names.push_back(columns[column].name);
    return names;
  }
  Value error_of(const Determinant& determinant) const {
    return share(determinant.exceptions, std::max<uint64_t>(rows, 1));
  }
};

Discovery discover_with(Args args, decltype(&SearchedTable::keys) find) {
  const Source source(args.oid(0));
  const discover::Limits limits{share_argument(args, 2), args.optional_count(3).value_or(SIZE_MAX)};
  Discovery discovery{source.columns(args.optional_texts(1))};
  SearchedTable table(discovery.columns.size());
  scan(source, {discovery.columns}, [&](const Batch& batch) { table.add(batch); });
  discovery.rows = table.rows();
  try {
    discovery.found = (table.*find)(limits);
  } catch (const memory::Exhausted& error) {
    throw Error(error.code(),
                fmt::format("searching {} columns of {} needs more than rinse.memory_limit",
                            discovery.columns.size(), in_quotes(source.name())),
                "Set max_size to 2 or 3, name fewer columns, or raise rinse.memory_limit.",
                "Without max_size, the number of results can double with each of the columns.");
  }
  return discovery;
}

}  // namespace

RINSE_FUNCTION(discover_keys) {
  const Discovery keys = discover_with(args, &SearchedTable::keys);
  Rows rows(args);
  for (const Determinant& key : keys.found) {
    rows.add({keys.names_in(key), keys.error_of(key), key.exceptions});
  }
  return Rows::done();
}

RINSE_FUNCTION(discover_dependencies) {
  const Discovery dependencies = discover_with(args, &SearchedTable::dependencies);
  Rows rows(args);
  for (const Determinant& one : dependencies.found) {
    rows.add({dependencies.names_in(one), dependencies.columns[one.dependent].name,
              dependencies.error_of(one), one.exceptions});
  }
  return Rows::done();
}

}  // namespace rinse::pg
