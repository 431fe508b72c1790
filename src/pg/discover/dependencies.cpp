#include "core/discover/dependencies.h"

#include <fmt/core.h>

#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/sql/reader.h"

namespace rinse::pg {
namespace {

using discover::Determinant;

struct Discovery {
  std::vector<Column> columns;
  Vector<Determinant> found;

  std::vector<std::string> names_in(const Determinant& determinant) const {
    std::vector<std::string> names;
    for (const uint32_t column : determinant.columns) names.push_back(columns[column].name);
    return names;
  }
  Value error_of(const Determinant& determinant) const {
    return share(determinant.exceptions, std::max<size_t>(columns.front().rows(), 1));
  }
};

Discovery discover_with(Args args, decltype(discover::find_keys)& find) {
  const Source source(args.oid(0));
  const discover::Limits limits{share_argument(args, 2), args.optional_count(3).value_or(SIZE_MAX)};
  Discovery discovery{read_columns(source, {source.columns(args.optional_texts(1))}), {}};
  try {
    discovery.found = find(discovery.columns, limits);
  } catch (const Error& error) {
    if (error.code() != sqlstate::out_of_memory) throw;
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
  const Discovery keys = discover_with(args, discover::find_keys);
  Rows rows(args);
  for (const Determinant& key : keys.found) {
    rows.add({keys.names_in(key), keys.error_of(key), uint64_t{key.exceptions}});
  }
  return Rows::done();
}

RINSE_FUNCTION(discover_dependencies) {
  const Discovery dependencies = discover_with(args, discover::find_dependencies);
  Rows rows(args);
  for (const Determinant& one : dependencies.found) {
    rows.add({dependencies.names_in(one), dependencies.columns[one.dependent].name,
              dependencies.error_of(one), uint64_t{one.exceptions}});
  }
  return Rows::done();
}

}  // namespace rinse::pg
