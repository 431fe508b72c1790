#include "pg/repository/format_review.h"

#include <fmt/core.h>

#include "pg/repository/reference.h"
#include "pg/repository/repository.h"
#include "pg/repository/side_table.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/sql.h"

extern "C" {
#include <utils/inval.h>
}

namespace rinse::pg::repository {
namespace {

constexpr std::string_view of_table = "$1::int8 + 1 AND $1::int8 + 65535";

uint64_t amend_marks(const Value& column, format::Style style, const format::Review::Marks& marks) {
  std::vector<std::string> formats;
  std::vector<std::string> statuses;
  for (const auto& [format, status] : marks.formats) {
    formats.push_back(format);
    statuses.emplace_back(name_of(status));
  }
  uint64_t changed = 0;
  as_owner([&] {
    const sql::Parameters parameters = {column, name_of(style), formats, statuses};
    sql::execute(R"(DELETE FROM rinse.format_marks m USING unnest($3, $4) AS given (format, status)
                    WHERE (m.source, m.style, m.format) = ($1, $2, given.format)
                      AND m.status <> given.status)",
                 parameters);
    changed = sql::execute(
        R"(INSERT INTO rinse.format_marks
           SELECT $1, $2, * FROM (
             SELECT * FROM unnest($3, $4)
             EXCEPT SELECT format, status FROM rinse.format_marks WHERE (source, style) = ($1, $2)) t)",
        parameters);
    if (!marks.reviewed) return;
    sql::execute("INSERT INTO rinse.format_reviews VALUES ($1, $2) ON CONFLICT DO NOTHING",
                 {column, name_of(style)});
  });
  return changed;
}

uint64_t amend_replacements(const Source& source, const Value& column,
                            const format::Review& changes) {
  const Source table =
      side_table(source, "replacements",
                 "source_column rinse.reference NOT NULL, value pg_catalog.text NOT NULL, "
                 "replacement pg_catalog.text",
                 "value");
  const std::string name = table.sql_name();
  uint64_t changed = 0;
  sql::as_role(table.owner(), [&] {
    for (const auto& entry : changes.replacements) {
      const std::string& value = entry.first;
      const sql::Parameters parameters = {column, value, *changes.replacement(value)};
      const uint64_t deleted =
          sql::execute(fmt::format("DELETE FROM {} WHERE source_column = $1 AND value = $2 "
                                   "AND replacement IS DISTINCT FROM $3",
                                   name),
                       parameters);
      const uint64_t inserted = sql::execute(
          fmt::format("INSERT INTO {0} SELECT $1, $2, $3 WHERE $2 IS DISTINCT FROM $3 "
                      "AND NOT EXISTS (SELECT FROM {0} WHERE source_column = $1 AND value = $2)",
                      name),
          parameters);
      changed += deleted + inserted > 0 ? 1 : 0;
    }
  });
  return changed;
}

void read_replacements(const Source& source, std::map<int, format::Review>& reviews) {
  const std::optional<Source> table = find_side_table(source, "replacements");
  if (!table) return;
  sql::as_role(table->owner(), [&] {
    for (sql::Row& row :
         sql::query(fmt::format("SELECT source_column::int8 & 65535, value, replacement FROM {} "
                                "WHERE source_column BETWEEN {} AND value IS NOT NULL",
                                table->sql_name(), of_table),
                    {reference(source.oid())})) {
      reviews[std::stoi(*row[0])].replacements[*row[1]] = std::move(row[2]);
    }
  });
}

}  // namespace

std::map<int, format::Review> format_marks(const Source& source) {
  std::vector<sql::Row> marks;
  as_owner([&] {
    marks = sql::query_latest(
        fmt::format(R"(SELECT source::int8 & 65535, style, format, status FROM rinse.format_marks
                       WHERE source BETWEEN {0}
                       UNION ALL
                       SELECT source::int8 & 65535, style, NULL, NULL FROM rinse.format_reviews
                       WHERE source BETWEEN {0})",
                    of_table),
        {reference(source.oid())});
  });
  std::map<int, format::Review> reviews;
  for (const sql::Row& row : marks) {
    auto& of_style = reviews[std::stoi(*row[0])].marks[choose<format::Style>(*row[1])];
    if (row[2]) {
      of_style.formats[*row[2]] = choose<format::Status>(*row[3]);
    } else {
      of_style.reviewed = true;
    }
  }
  return reviews;
}

std::map<int, format::Review> format_reviews(const Source& source) {
  std::map<int, format::Review> reviews = format_marks(source);
  read_replacements(source, reviews);
  return reviews;
}

uint64_t amend_format_review(const Source& source, int column_number,
                             const format::Review& changes) {
  const Value column = reference(source.oid(), column_number);
  uint64_t changed = changes.replacements.empty() ? 0 : amend_replacements(source, column, changes);
  for (const auto& [style, marks] : changes.marks) changed += amend_marks(column, style, marks);
  // Guards remember the marks.
  if (!changes.marks.empty()) call([&] { CacheInvalidateRelcacheByRelid(source.oid()); });
  return changed;
}

}  // namespace rinse::pg::repository
