// Reviewing a column's formats. Each of the columns bound to a concept keeps its own copy of the
// marks and replacements, so a load reads one table's, and dropping a table takes no other's.

#include "pg/format/review.h"

#include <fmt/core.h>

#include "core/format/format_counts.h"
#include "pg/runtime/rows.h"
#include "pg/sql/json.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/store/format_review.h"
#include "pg/store/reference.h"
#include "pg/store/review_log.h"
#include "pg/store/run.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

namespace rinse::pg {
namespace {

using format::Review;
using format::Status;
using format::Style;

struct ReviewedColumn {
  // From the first two arguments.
  explicit ReviewedColumn(Args args)
      : table(args.oid(0)), number(table.column(args.text(1)).number) {}
  ReviewedColumn(Oid relation, int column_number) : table(relation), number(column_number) {}

  Value reference() const { return store::reference(table.oid(), number); }
  Review review() const { return std::move(store::format_reviews(table)[number]); }

  // Checks that the caller may review the column, and waits for others who do.
  void lock() const {
    const store::Reviewer reviewer(table);
    reviewer.require_column(
        std::ranges::find(table.columns(), number, &SourceColumn::number)->name);
    reviewer.require_all_rows("marks and replacements");
    reviewer.as_owner([&] { store::lock_for_review(table); });
  }

  Source table;
  int number;
};

// The column and those that share its concept, locked. A concept is its owner's alone.
std::vector<ReviewedColumn> bound_with(const ReviewedColumn& column) {
  column.lock();
  std::vector<ReviewedColumn> columns = {column};
  for (const auto& [table, number] : store::query<Oid, int>(
           R"(SELECT c.oid, other.source::int8 & 65535
              FROM rinse.concept_bindings own JOIN rinse.concept_bindings other USING (concept)
                JOIN pg_class c ON c.oid = (other.source::int8 >> 16)::oid
              WHERE own.source = $1 AND other.source <> $1 AND c.relowner = $2
                AND NOT pg_is_other_temp_schema(c.relnamespace)
              ORDER BY 1, 2)",
           {column.reference(), oid(column.table.owner())})) {
    columns.emplace_back(table, number);
    columns.back().lock();
  }
  return columns;
}

Value amend(Args args, std::string_view verb, const std::vector<ReviewedColumn>& columns,
            const Review& changes, store::LoggedDecision logged = {}) {
  const store::Run run(verb, columns[0].table);
  uint64_t changed = 0;
  for (const ReviewedColumn& column : columns) {
    changed += store::amend_format_review(column.table, column.number, changes);
  }
  if (!logged.action.empty()) {
    logged.table = columns[0].table.oid();
    logged.column = columns[0].number;
    store::log_decision(columns[0].table, run, logged);
  }
  run.finish({{"columns", columns.size()}, {"changed", changed}});
  return row(args, {columns.size(), changed, run.id()});
}

Value details_of_marks(Style style, bool reviews) {
  JsonWriter json;
  json.object([&] {
    json.member("style", name_of(style));
    if (reviews) json.member("reviews", "true");
  });
  return json.value();
}

std::optional<std::string> text_of_cell(Cell cell) {
  return is_null(cell) ? std::nullopt : std::optional<std::string>(cell);
}

template <typename Map>
void unite(Map& all, const Map& more, std::string_view what, std::string_view verb) {
  for (const auto& [key, decision] : more) {
    if (all.try_emplace(key, decision).first->second == decision) continue;
    throw Error(
        ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
        fmt::format("the columns of this concept differ on the {} {}", what, in_quotes(key)),
        fmt::format("Make them agree with rinse.{} first.", verb));
  }
}

void require_conforming(const Review& review, std::string_view replacement) {
  for (const auto& [style, marks] : review.marks) {
    const std::string format = format::of(replacement, style);
    const Status status = review.status(format, style);
    if (status == Status::conforms) continue;
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE,
        fmt::format("the replacement {} has the format {}, which {}", in_quotes(replacement),
                    in_quotes(format), status == Status::violates ? "violates" : "is new"),
        "Give a value of a conforming format, or accept this one with rinse.mark_format.");
  }
}

// To replace a value that nothing is wrong with is to update the column, which takes that right.
void require_right_to_replace(const ReviewedColumn& column, std::string_view value) {
  const Review review = store::format_marks(column.table)[column.number];
  for (const auto& [style, marks] : review.marks) {
    if (review.status(format::of(value, style), style) != Status::conforms) return;
  }
  if (!store::Reviewer::delegate(column.table) ||
      sql::query_one<bool>("SELECT has_column_privilege($1, $2::int2, 'UPDATE')",
                           {oid(column.table.oid()), column.number})) {
    return;
  }
  throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
              fmt::format("the format of {} is not marked as wrong", in_quotes(value)),
              "Mark it first. Only a role that may update the column can replace other values.");
}

[[noreturn]] void refuse_free_text(std::string_view column) {
  throw Error(
      ERRCODE_PROGRAM_LIMIT_EXCEEDED,
      fmt::format("column {} has more than {} formats", in_quotes(column), max_reviewed_formats),
      "Review free text in the style \"tokens\" or \"compact\".");
}

}  // namespace

void withdraw_marks(const store::Reviewer& reviewer, std::string_view column, Style style,
                    const std::vector<std::string>& formats, bool unreviews) {
  const Source& source = reviewer.source();
  for (const ReviewedColumn& bound : bound_with({source.oid(), source.column(column).number}))
    store::delete_marks(bound.table, bound.number, style, formats, unreviews);
}

RINSE_FUNCTION(mark_format) {
  const std::string format(args.text(2));
  const auto style = args.choice<Style>(4);
  if (const std::string own = format::of(format, style); style != Style::tokens && own != format) {
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE,
        fmt::format("{} is not a format of the {} style", in_quotes(format), name_of(style)),
        fmt::format("As a value, it has the format {}.", in_quotes(own)));
  }
  Review changes;
  changes.marks[style].formats[format] = args.choice<Status>(3);
  const std::vector<ReviewedColumn> columns = bound_with(ReviewedColumn(args));
  const Review::Marks known = store::format_marks(columns[0].table)[columns[0].number].marks[style];
  std::optional<std::string> former;
  if (known.formats.contains(format)) former = name_of(known.formats.at(format));
  return amend(args, "mark_format", columns, changes,
               {.action = "mark_format",
                .subjects = {format},
                .old_value = former,
                .new_value = std::string(args.text(3)),
                .details = details_of_marks(style, false)});
}

Value accept_formats(Args args, FunctionRef<std::vector<std::string>()> present_formats) {
  const std::vector<ReviewedColumn> columns = bound_with(ReviewedColumn(args));
  const auto style = args.choice<Style>(2);
  const std::vector<std::string> formats = present_formats();
  if (formats.size() > max_reviewed_formats) refuse_free_text(args.text(1));

  const Review::Marks known = store::format_marks(columns[0].table)[columns[0].number].marks[style];
  Review changes;
  changes.marks[style].reviewed = true;
  store::LoggedDecision logged{.action = "mark_reviewed",
                               .details = details_of_marks(style, !known.reviewed)};
  for (const std::string& format : formats) {
    if (known.formats.contains(format)) continue;
    changes.marks[style].formats.emplace(format, Status::conforms);
    logged.subjects.push_back(format);
  }
  return amend(args, "mark_reviewed", columns, changes, logged);
}

RINSE_FUNCTION(mark_reviewed) {
  return accept_formats(args, [&] {
    const Source source(args.oid(0));
    format::FormatCounts counts(args.choice<Style>(2));
    const Dictionary& formats = counts.formats();
    scan(source, {{source.column(args.text(1))}}, [&](const Batch& batch) {
      counts.add(batch.column(0));
      if (formats.size() > max_reviewed_formats) refuse_free_text(args.text(1));
    });
    std::vector<std::string> present;
    for (Code code = 0; code < formats.size(); ++code) present.emplace_back(formats.value(code));
    return present;
  });
}

RINSE_FUNCTION(set_replacement) {
  const std::vector<ReviewedColumn> columns = bound_with(ReviewedColumn(args));
  const std::string value(args.text(2));
  const std::optional<std::string> replacement(args.optional_text(3));
  if (replacement && replacement != value) {
    require_conforming(store::format_marks(columns[0].table)[columns[0].number], *replacement);
  }
  // Taking back is not logged, and only restores what was.
  if (replacement != value && !store::Unlogged::applies()) {
    for (const ReviewedColumn& column : columns) require_right_to_replace(column, value);
  }
  Review changes;
  changes.replacements[value] = replacement;
  // A value that has no replacement stays itself.
  const Review known = store::find_review_log(columns[0].table) ? columns[0].review() : Review();
  return amend(args, "set_replacement", columns, changes,
               {.action = "set_replacement",
                .subjects = {value},
                .old_value = text_of_cell(known.replacement(value).value_or(value)),
                .new_value = replacement});
}

RINSE_FUNCTION(bind) {
  const ReviewedColumn column(args);
  store::lock_for_review(column.table);
  const sql::Parameters binding = {column.reference(), args.optional_text(2).value_or(Cell())};
  sql::as_role(store::owner(), [&] {
    sql::execute("DELETE FROM rinse.concept_bindings WHERE source = $1", binding);
    sql::execute("INSERT INTO rinse.concept_bindings SELECT $1, $2 WHERE $2 IS NOT NULL", binding);
  });
  const std::vector<ReviewedColumn> columns = bound_with(column);
  Review all;
  for (const ReviewedColumn& member : columns) {
    const Review review = member.review();
    unite(all.replacements, review.replacements, "value", "set_replacement");
    for (const auto& [style, marks] : review.marks) {
      unite(all.marks[style].formats, marks.formats, "format", "mark_format");
      all.marks[style].reviewed |= marks.reviewed;
    }
  }
  return amend(args, "bind", columns, all);
}

RINSE_FUNCTION(invalid_values) {
  const ReviewedColumn column(args);
  const Review review = column.review();
  Dictionary values;
  scan(column.table, {{column.table.column(args.text(1))}}, [&](const Batch& batch) {
    for (const Cell cell : batch.column(0)) {
      if (!is_null(cell) && review.violates(cell)) values.add(cell);
    }
  });
  Rows rows(args);
  for (const Code code : values.codes_by_count()) {
    const std::string_view value = values.value(code);
    rows.add({value, values.count(code), review.violation(value), review.replacement(value)});
  }
  return Rows::done();
}

RINSE_FUNCTION(replacements) {
  const ReviewedColumn column(args);
  // They show values that may be gone from the table, so it is their own table's rights that count.
  const auto delegate = store::Reviewer::delegate(column.table);
  const auto table = store::find_side_table(column.table, "replacements");
  if (table && !(delegate && delegate->sees_all_rows() && delegate->may_read(args.text(1)))) {
    scan(fmt::format("SELECT value, replacement FROM {} LIMIT 0", table->sql_name()),
         [](const Batch& /*none*/) {});
  }
  const Review review = column.review();
  Rows rows(args);
  for (const auto& [value, replacement] : review.replacements) rows.add({value, replacement});
  return Rows::done();
}

}  // namespace rinse::pg
