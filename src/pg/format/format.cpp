#include "core/format/format.h"

#include <algorithm>

#include "core/format/format_counts.h"
#include "pg/runtime/rows.h"
#include "pg/sql/reader.h"
#include "pg/store/format_review.h"

namespace rinse::pg {
namespace {

// Written straight into the result, since a copy would be a good part of the call.
Value exact_format(std::string_view value) {
  void* result = allocate(VARHDRSZ + value.size());
  SET_VARSIZE(result, VARHDRSZ + format::write_exact(value, VARDATA(result)));
  return {PointerGetDatum(result), TEXTOID};
}

}  // namespace

RINSE_FUNCTION(format_of) {
  const auto style = args.choice<format::Style>(1);
  if (style == format::Style::exact && database_is_utf8()) return exact_format(args.bytes(0));
  return format::of(args.text(0), style);
}

RINSE_FUNCTION(has_format) {
  const std::string format = format::of(args.text(0));
  const std::vector<Cell> wanted = texts_of(args.datum(1));
  return std::any_of(wanted.begin(), wanted.end(),
                     [&](Cell one) { return !is_null(one) && one == format; });
}

RINSE_FUNCTION(reformat) {
  const std::optional<std::string> poured = format::reformat(args.text(0), args.text(1));
  // LATIN1 has "ÿ" but not its capital, so there it does not fit an A.
  return poured && database_can_hold(*poured) ? Value(*poured) : Value();
}

RINSE_FUNCTION(formats) {
  const Source source(args.oid(0));
  const SourceColumn& column = source.column(args.text(1));
  const auto style = args.choice<format::Style>(2);
  format::FormatCounts counts(style);
  scan(source, {{column}}, [&](const Batch& batch) { counts.add(batch.column(0)); });
  const format::Review review = store::format_marks(source)[column.number];

  Rows rows(args);
  const Dictionary& formats = counts.formats();
  for (const Code code : formats.codes_by_count()) {
    rows.add({formats.value(code), formats.count(code), share(formats.count(code), counts.total()),
              counts.example(code), shown_name_of(review.status(formats.value(code), style))});
  }
  return Rows::done();
}

RINSE_FUNCTION(format_values) {
  const Source source(args.oid(0));
  const std::string_view wanted = args.text(2);
  const auto style = args.choice<format::Style>(3);
  Dictionary values;
  std::string format;
  scan(source, {{source.column(args.text(1))}}, [&](const Batch& batch) {
    for (const Cell cell : batch.column(0)) {
      if (is_null(cell)) continue;
      format::of(cell, style, format);
      if (format == wanted) values.add(cell);
    }
  });

  Rows rows(args);
  for (const Code code : values.codes_by_count())
    rows.add({values.value(code), values.count(code)});
  return Rows::done();
}

}  // namespace rinse::pg
