#include "pg/merge/statistics.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/sql/statement.h"
#include "pg/store/side_table.h"

namespace rinse::pg {

MergeStatistics MergeStatistics::read(const Source& golden, Part part) {
  MergeStatistics found;
  const std::optional<Source> table = store::find_side_table(golden, "statistics");
  if (!table) return found;
  store::require_same_owner(golden, "statistics", *table);
  const auto take = [&](TupleTableSlot& row) {
    found = {};
    sql::read(field(row, 0), found.columns);
    sql::read(field(row, 1), found.rows);
    sql::read(field(row, 2), found.terms);
    sql::read(field(row, 3), found.layout.bits);
    sql::read(field(row, 4), found.built);
    sql::read(field(row, 5), found.added);
    sql::read(field(row, 6), found.members);
    sql::read(field(row, 7), found.verdicts);
    if (part == Part::all) sql::read(field(row, 8), found.habits);
  };
  sql::as_role(table->owner(), [&] {
    stream(R"(SELECT columns, row_count, terms, bucket_bits, entries_built, entries_added,
                     member_count, verdicts, habits
              FROM )" +
               table->sql_name(),
           take);
  });
  found.layout.bits = std::clamp(found.layout.bits, 0, merge::KeyLayout::most_bits);
  return found;
}

void MergeStatistics::write(const Source& golden) const {
  const std::string table =
      store::side_table(
          golden, "statistics",
          R"(columns bigint NOT NULL, row_count bigint NOT NULL, terms bigint NOT NULL,
                           bucket_bits integer NOT NULL, entries_built bigint NOT NULL,
                           entries_added bigint NOT NULL, member_count bigint NOT NULL,
                           verdicts bigint NOT NULL, habits pg_catalog.text[] NOT NULL)",
          {})
          .sql_name();
  // The habits are large, and most runs leave them as they are.
  const sql::Parameters values = {columns, rows,  terms,   layout.bits,
                                  built,   added, members, verdicts};
  if (sql::execute(
          fmt::format(R"(UPDATE {} SET (bucket_bits, entries_built, entries_added, member_count,
                                        verdicts) = ($4, $5, $6, $7, $8)
                                  WHERE (columns, row_count, terms) = ($1, $2, $3))",
                      table),
          values) == 1)
    return;
  sql::execute("DELETE FROM " + table);
  sql::execute(fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)", table),
               {columns, rows, terms, layout.bits, built, added, members, verdicts, habits});
}

}  // namespace rinse::pg
