// Kept formats. <source>_formats has those of each column that has been looked at, the commonest
// first, and <source>_format_values has their values. Marks are read anew for each page.
#include <fmt/core.h>

#include "core/base/host.h"
#include "core/format/format_counts.h"
#include "pg/format/review.h"
#include "pg/review/review.h"
#include "pg/runtime/rows.h"
#include "pg/sql/reader.h"
#include "pg/sql/statement.h"
#include "pg/store/format_review.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"

extern "C" {
#include <catalog/pg_class_d.h>
#include <storage/lmgr.h>
}

namespace rinse::pg::review {
namespace {

// A hundred pages. The formats that are worth a look seldom have more values.
constexpr uint32_t values_per_format = 1000;

class KeptFormats {
 public:
  // From the first three arguments.
  explicit KeptFormats(Args args)
      : reviewer_(Source(args.oid(0))),
        column_(reviewer_.require_column(args.text(1))),
        style_(args.choice<format::Style>(2)) {
    reviewer_.require_all_rows("formats");
  }

  const Source& source() const { return reviewer_.source(); }
  format::Style style() const { return style_; }
  format::Review marks() const { return std::move(store::format_marks(source())[column_.number]); }

  // Returns how many there are.
  uint64_t find() const {
    format::FormatCounts counts(style_, values_per_format);
    scan(source(), {{column_}}, [&](const Batch& batch) { counts.add(batch.column(0)); });
    keep(counts);
    return counts.formats().size();
  }

  // `columns` and `rest` are SQL. The latter follows a condition, and may use $3.
  template <typename... Fields>
  auto query(std::string_view purpose, std::string_view columns, std::string_view rest,
             const Value& third = {}) const {
    const std::optional<Source> table = store::find_side_table(source(), purpose);
    decltype(sql::query<Fields...>("")) rows;
    if (!table) return rows;
    store::require_same_owner(source(), purpose, *table);
    const InIndexOrder planning;
    sql::as_role(source().owner(), [&] {
      rows = sql::query<Fields...>(
          fmt::format("SELECT {} FROM {} WHERE {} {}", columns, table->sql_name(), is_ours, rest),
          {reference(), name_of(style_), third});
    });
    return rows;
  }

 private:
  static constexpr std::string_view is_ours = "source_column = $1 AND style = $2";

  Value reference() const { return store::reference(source().oid(), column_.number); }

  void keep(const format::FormatCounts& counts) const {
    const Dictionary& formats = counts.formats();
    const Dictionary& values = counts.values();
    RowBuffer format_rows(
        std::array<Oid, 6>{INT8OID, TEXTOID, INT8OID, NUMERICOID, TEXTOID, BOOLOID},
        RowBuffer::Storage::spills);
    RowBuffer value_rows(std::array<Oid, 4>{INT8OID, TEXTOID, TEXTOID, INT8OID},
                         RowBuffer::Storage::spills);
    {
      ScratchContext scratch;
      Vector<uint64_t> rows_covered(formats.size());
      for (const Code value : values.codes_by_count()) {
        const Code format = counts.format_of(value);
        rows_covered[format] += values.count(value);
        value_rows.add(std::array<Value, 4>{value_rows.size() + 1, formats.value(format),
                                            values.value(value), values.count(value)});
        scratch.reset();
        check_interrupts();
      }
      for (const Code format : formats.codes_by_count()) {
        const uint64_t count = formats.count(format);
        format_rows.add(std::array<Value, 6>{format_rows.size() + 1, formats.value(format), count,
                                             share(count, counts.total()), counts.example(format),
                                             rows_covered[format] == count});
        scratch.reset();
        check_interrupts();
      }
    }
    replace(
        store::indexed_side_table(
            source(), "formats",
            R"(source_column rinse.reference NOT NULL, style text NOT NULL, format_id bigint NOT NULL,
                   format text NOT NULL, count bigint NOT NULL, share numeric NOT NULL,
                   example text NOT NULL, has_all_values boolean NOT NULL,
                   found_at timestamptz NOT NULL)",
            {"(source_column, style, format_id)"}),
        "*, now()", format_rows);
    // A format may be too long for an index.
    replace(
        store::indexed_side_table(
            source(), "format_values",
            R"(source_column rinse.reference NOT NULL, style text NOT NULL, value_id bigint NOT NULL,
                   format_digest uuid NOT NULL, value text NOT NULL, count bigint NOT NULL)",
            {"(format_digest, source_column, style, value_id)"}),
        "c0, md5(c1)::uuid, c2, c3", value_rows);
  }

  // Those of dropped columns go too.
  void replace(const Source& table, std::string_view fields, RowBuffer& rows) const {
    sql::as_role(source().owner(), [&] {
      sql::execute(fmt::format(R"(WITH former AS (
                                    DELETE FROM {0} WHERE {1} OR source_column IN (
                                      SELECT c FROM (SELECT DISTINCT source_column FROM {0} OFFSET 0) kept (c)
                                      WHERE rinse.column_of(c) IS NULL))
                                  INSERT INTO {0} SELECT $1, $2, {2} FROM rinse_batch)",
                               table.sql_name(), is_ours, fields),
                   {reference(), name_of(style_)}, &rows);
    });
    rows.clear();
  }

  Reviewer reviewer_;
  SourceColumn column_;
  format::Style style_;
};

}  // namespace

RINSE_FUNCTION(find_formats) {
  const KeptFormats kept(args);
  // Two calls take turns. An object lock holds up neither writers nor VACUUM.
  const Oid log = store::ensure_review_log(kept.source()).oid();
  call([&] { LockDatabaseObject(RelationRelationId, log, 0, ExclusiveLock); });
  const store::Run run("find_formats", kept.source());
  uint64_t found = 0;
  sql::with_fresh_snapshot([&] { found = kept.find(); });
  run.finish({{"found", found}});
  return row(args, {found, run.id()});
}

RINSE_FUNCTION(kept_formats) {
  const KeptFormats kept(args);
  const format::Review marks = kept.marks();
  const auto page = kept.query<int64_t, std::string, int64_t, Value, std::string, bool, Value>(
      "formats", "format_id, format, count, share, example, has_all_values, found_at",
      fmt::format("AND format_id > {} ORDER BY format_id{}", after_argument(args, 3),
                  limit_clause(args.optional_count(4))));
  Rows rows(args);
  for (const auto& [id, format, count, part, example, has_all_values, found_at] : page) {
    rows.add({id, format, count, part, example, shown_name_of(marks.status(format, kept.style())),
              has_all_values, found_at});
  }
  return Rows::done();
}

RINSE_FUNCTION(kept_format_values) {
  const auto page = KeptFormats(args).query<int64_t, std::string, int64_t>(
      "format_values", "value_id, value, count",
      fmt::format("AND format_digest = md5($3)::uuid AND value_id > {} ORDER BY value_id{}",
                  after_argument(args, 4), limit_clause(args.optional_count(5))),
      args.text(3));
  Rows rows(args);
  for (const auto& [id, value, count] : page) rows.add({id, value, count});
  return Rows::done();
}

// A format that has come since the person looked is not accepted, and will show as new.
RINSE_FUNCTION(accept_kept_formats) {
  const KeptFormats kept(args);
  return accept_formats(args, [&] {
    if (!args.is_null(3) &&
        kept.query<bool>("formats", "found_at = $3", "ORDER BY format_id LIMIT 1",
                         Value(args.datum(3), TIMESTAMPTZOID)) != std::vector{true}) {
      store::refuse_stale("the list of formats", "Someone has looked again.");
    }
    std::vector<std::string> formats = kept.query<std::string>(
        "formats", "format", "ORDER BY format_id" + limit_clause(max_reviewed_formats + 1));
    if (!formats.empty()) return formats;
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("no formats of column {} are kept", in_quotes(args.text(1))),
                "Call rinse.find_formats first.");
  });
}

}  // namespace rinse::pg::review
