#include "pg/store/format_review.h"

#include <fmt/core.h>

#include "pg/runtime/boundary.h"
#include "pg/sql/query.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

extern "C" {
#include <utils/inval.h>
}

namespace rinse::pg::store {
namespace {

constexpr std::string_view of_table = "$1::int8 + 1 AND $1::int8 + 65535";

uint64_t amend_marks(const Value& column, format::Style style, const format::Review::Marks& marks) {
  std::vector<std::string> formats;
  std::vector<std::string> statuses;
  for (const auto& [format, status] : marks.formats) {
    formats.push_back(format);
    statuses.emplace_back(name_of(status));
  }
  const sql::Parameters parameters = {column, name_of(style), formats, statuses};
  delete_from("rinse.format_marks m", R"((source, style) = ($1, $2) AND EXISTS (
           SELECT FROM unnest($3, $4) given (format, status)
           WHERE given.format = m.format AND given.status <> m.status))",
              parameters);
  const auto [new_formats, new_statuses] = query<Value, Value>(
      R"(SELECT array_agg(format), array_agg(status)
         FROM (SELECT * FROM unnest($3, $4)
               EXCEPT SELECT format, status FROM rinse.format_marks
                      WHERE (source, style) = ($1, $2)) fresh (format, status))",
      parameters)[0];
  if (marks.reviewed) {
    execute("INSERT INTO rinse.format_reviews VALUES ($1, $2) ON CONFLICT DO NOTHING", parameters);
  }
  return execute("INSERT INTO rinse.format_marks SELECT $1, $2, * FROM unnest($3, $4)",
                 {column, name_of(style), new_formats, new_statuses});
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
    for (const auto& [column, value, replacement] :
         sql::query<int, std::string, std::optional<std::string>>(
             fmt::format("SELECT source_column::int8 & 65535, value, replacement FROM {} "
                         "WHERE source_column BETWEEN {} AND value IS NOT NULL",
                         table->sql_name(), of_table),
             {reference(source.oid())})) {
      reviews[column].replacements[value] = replacement;
    }
  });
}

}  // namespace

std::map<int, format::Review> format_marks(const Source& source) {
  using Text = std::optional<std::string>;
  const auto marks = query<int, std::string, Text, Text>(
      fmt::format(R"(SELECT source::int8 & 65535, style, format, status FROM rinse.format_marks
                       WHERE source BETWEEN {0}
                       UNION ALL
                       SELECT source::int8 & 65535, style, NULL, NULL FROM rinse.format_reviews
                       WHERE source BETWEEN {0})",
                  of_table),
      {reference(source.oid())});
  std::map<int, format::Review> reviews;
  for (const auto& [column, style, format, status] : marks) {
    auto& of_style = reviews[column].marks[choose<format::Style>(style)];
    if (format) {
      of_style.formats[*format] = choose<format::Status>(*status);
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

void delete_marks(const Source& source, int column_number, format::Style style,
                  const std::vector<std::string>& formats, bool unreviews) {
  const sql::Parameters parameters = {reference(source.oid(), column_number), name_of(style),
                                      formats};
  delete_from("rinse.format_marks", "(source, style) = ($1, $2) AND format = ANY ($3)", parameters);
  if (unreviews) delete_from("rinse.format_reviews", "(source, style) = ($1, $2)", parameters);
  call([&] { CacheInvalidateRelcacheByRelid(source.oid()); });
}

}  // namespace rinse::pg::store
