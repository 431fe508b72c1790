#include "pg/semantics/compound_key.h"

#include <fmt/core.h>

#include "pg/sql/as_text.h"

namespace rinse::pg {

std::vector<size_t> compound_key_of(const Source& source, std::vector<semantics::KeyPart> parts,
                                    uint64_t rows, double max_repeats) {
  std::vector<size_t> primary;
  for (const SourceColumn& column : source.primary_key()) {
    primary.push_back(&source.column(column.name) - source.columns().data());
  }
  if (primary.size() > 1) return primary;

  const auto is_unique = [&](std::span<const size_t> columns, double share) {
    const std::string values = joined(columns, ", ", [&](size_t column) {
      return sql::as_text("t", source.columns()[column]) + R"( COLLATE "C")";
    });
    const auto repeats_in = [&](uint64_t first) {
      return sql::query_one<double>(
          fmt::format(R"(SELECT coalesce(sum(n - 1), 0)::float8
                         FROM (SELECT count(*) AS n FROM (SELECT {1} FROM {2} t LIMIT $1) t ({0})
                               GROUP BY {0}) g)",
                      list_of(columns.size(), [](size_t i) { return fmt::format("c{}", i); }),
                      values, source.sql_name()),
          {first});
    };
    // Most sets fail within a few rows.
    const double allowed = share * static_cast<double>(rows);
    const auto few = static_cast<uint64_t>(2000 + 4 * allowed);
    return (few >= rows || repeats_in(few) <= allowed) && repeats_in(rows) <= allowed;
  };
  return semantics::likeliest_compound_key(std::move(parts), rows, max_repeats, is_unique);
}

}  // namespace rinse::pg
