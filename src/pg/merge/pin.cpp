// Setting a golden value by hand, and taking that back.
#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/pins.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/store/run.h"
#include "pg/store/side_table.h"
#include "pg/write/change_log.h"
#include "pg/write/overwrite.h"

namespace rinse::pg {
namespace {

// A merged cell, named by the first three arguments. Making one locks its table.
class GoldenCell {
 public:
  explicit GoldenCell(Args args) : golden_(args.oid(0)), id_(args.int8(1)), name_(args.text(2)) {
    merged_columns(golden_);
    lock_for_change(golden_);
  }

  const Source& golden() const { return golden_; }
  const std::string& name() const { return name_; }
  bool is_merged() const {
    return golden_.find_column(name_) != nullptr &&
           std::ranges::count(merged_columns(golden_), name_) > 0;
  }

  // For a statement on the pins, with the cell as $1 and $2.
  sql::Parameters parameters() const { return {id_, name_}; }

  std::optional<std::string> read() const {
    const auto found = sql::query<std::optional<std::string>>(
        fmt::format("SELECT {} FROM {} t WHERE entity_id = $1", text(), golden_.sql_name()), {id_});
    if (found.empty()) refuse_entity(golden_, id_);
    return found[0];
  }

  void write(const std::optional<std::string>& value) const {
    Overwrite overwrite(golden_, {golden_.column(name_)}, Overwrite::Kind::change,
                        RowKey(golden_, "entity_id"), "SELECT 1 FROM written");
    overwrite.plan(fmt::format(R"(SELECT t.tableoid, t.ctid, ARRAY[{0}], ARRAY[$2], NULL
                                  FROM {1} t WHERE entity_id = $1 AND {0} IS DISTINCT FROM $2)",
                               text(), golden_.sql_name()),
                   {id_, text_value(value)});
    overwrite.run();
  }

  static Value text_value(const std::optional<std::string>& text) {
    return text ? Value(*text) : null_of(TEXTOID);
  }

 private:
  std::string text() const {
    return sql::as_exact_text("t." + quote_name(name_), golden_.column(name_));
  }

  Source golden_;
  merge::EntityId id_;
  std::string name_;
};

Value report_change(Args args, const store::Run& run, uint64_t changed) {
  run.finish({{"changed", changed}});
  return row(args, {changed, run.id()});
}

}  // namespace

RINSE_FUNCTION(pin) {
  const GoldenCell cell(args);
  const Source& golden = cell.golden();
  if (!cell.is_merged()) {
    throw Error(ERRCODE_INVALID_COLUMN_REFERENCE,
                fmt::format("the last merge did not write column {} of {}",
                            in_quotes(golden.column(cell.name()).name), in_quotes(golden.name())),
                "A column of your own needs no pin: UPDATE it. After a rename, merge first.");
  }
  const store::Run run("pin", golden);
  const std::optional<std::string> before = cell.read();
  std::optional<std::string> given;
  if (!args.is_null(3)) {
    given = sql::query_one<std::string>("SELECT rinse.stable_text($1)",
                                        {Value(args.datum(3), args.type(3))});
  }
  cell.write(given);
  // As the column's type has read, rounded or padded it.
  const std::optional<std::string> after = cell.read();

  const Source pins = store::side_table(
      golden, "pins",
      R"(entity_id bigint NOT NULL, column_name pg_catalog.text NOT NULL, value pg_catalog.text,
         merged_value pg_catalog.text, pinned_by pg_catalog.text NOT NULL,
         pinned_at timestamp with time zone NOT NULL)",
      "entity_id");
  sql::Parameters parameters = cell.parameters();
  parameters.push_back(GoldenCell::text_value(after));
  parameters.push_back(GoldenCell::text_value(before));
  const auto stored = sql::query_one<uint64_t>(fmt::format(
                                                   R"(WITH replaced AS (
               UPDATE {0} SET (value, pinned_by, pinned_at) = ($3, current_user, clock_timestamp())
               WHERE entity_id = $1 AND column_name = $2 AND value IS DISTINCT FROM $3 RETURNING 1),
             added AS (
               INSERT INTO {0} SELECT $1, $2, $3, $4, current_user, clock_timestamp()
               WHERE NOT EXISTS (SELECT FROM {0} WHERE entity_id = $1 AND column_name = $2)
               RETURNING 1)
             SELECT count(*) FROM (TABLE replaced UNION ALL TABLE added) w)",
                                                   pins.sql_name()),
                                               parameters, sql::Sees::latest);
  const std::optional<Source> source = last_source_of(golden);
  anchor_pins(golden, source ? &*source : nullptr, cell.name());
  return report_change(args, run, stored > 0 || before != after ? 1 : 0);
}

RINSE_FUNCTION(unpin) {
  const GoldenCell cell(args);
  const store::Run run("unpin", cell.golden());
  std::vector<std::optional<std::string>> covered;
  if (const std::optional<Source> pins = find_pins(cell.golden())) {
    covered = sql::query<std::optional<std::string>>(
        fmt::format(
            "DELETE FROM {} WHERE entity_id = $1 AND column_name = $2 RETURNING merged_value",
            pins->sql_name()),
        cell.parameters(), sql::Sees::latest);
  }
  if (covered.empty()) {
    // A cell that does not exist is a slip.
    cell.read();
  } else if (cell.golden().find_column(cell.name()) != nullptr) {
    cell.write(covered[0]);
  }
  return report_change(args, run, covered.size());
}

}  // namespace rinse::pg
