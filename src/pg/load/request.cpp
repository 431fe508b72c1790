#include "pg/load/request.h"

#include <fmt/core.h>

#include "pg/runtime/arguments.h"
#include "pg/sql/query.h"

namespace rinse::pg::load {

Request::Request(Args args) : keep_history(args.boolean(7)) {
  upsert_on = args.optional_texts(2).value_or(std::vector<std::string>());
  if (!args.is_null(3)) mapping = Value(args.datum(3), JSONBOID);
  if (!args.is_null(4)) max_rejects = args.int8(4);
  if (!args.is_null(6)) locale.emplace(args.text(6));
  if (!args.is_null(5)) date_order = args.choice<parse::DateOrder>(5);
  if (!args.is_null(8)) on_drift = args.choice<drift::OnDrift>(8);
  if (!args.is_null(9)) missing = args.choice<Missing>(9);
  if (!args.is_null(10)) newer_by = args.text(10);
  if (!args.is_null(11)) max_deleted_share = share_argument(args, 11);
  if (!args.is_null(12)) max_rejected_share = share_argument(args, 12);
  origin = drift::origin_in(args, 13);
  undo_for = args.is_null(15) ? parsed("30 days", INTERVALOID) : Value(args.datum(15), INTERVALOID);
  keeps_undo_record = keep_history && sql::query_one<bool>("SELECT $1 > '0'", {undo_for});
  if (max_rejects < 0) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, fmt::format("max_rejects is {}", max_rejects),
                "Give 0 or more, or NULL for no limit.");
  }
  if (upsert_on.empty() && (newer_by || missing == Missing::remove)) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("{} needs upsert_on", newer_by ? "newer_by" : "missing => 'delete'"),
                "Name the columns that tell which row of the target a row of the source is.");
  }
}

void Request::apply(Conventions& conventions, std::array<semantics::Setting, 2> settings) const {
  conventions.obey({.conventions = {date_order}});
  for (semantics::Setting& setting : settings) {
    if (locale) setting.conventions.decimal_mark = parse::DecimalMark::unknown;
    conventions.obey(setting);
  }
  if (!locale || conventions.printed) return;
  conventions.fallback = {locale->date_order(), locale->numbers().mark};
  conventions.reader.words = &locale->words();
  conventions.reader.conventions.decimal_mark = conventions.fallback.decimal_mark;
  if (conventions.reader.mixed) conventions.reader.conventions.date_order = locale->date_order();
}

}  // namespace rinse::pg::load
