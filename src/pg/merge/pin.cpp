// Setting a golden value by hand, and taking that back.
#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/pins.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/statement.h"
#include "pg/store/review_log.h"
#include "pg/store/run.h"
#include "pg/store/side_table.h"
#include "pg/write/change_log.h"
#include "pg/write/overwrite.h"

namespace rinse::pg {
namespace {

// A merged cell, named by the first three arguments. Making one locks its table.
class GoldenCell {
 public:
  GoldenCell(Args args, const store::Reviewer& reviewer)
      : reviewer_(reviewer), golden_(reviewer.source()), id_(args.int8(1)), name_(args.text(2)) {
    lock_for_change(golden_);
  }

  void require_version(std::string_view version) const {
    if (sql::execute(fmt::format("SELECT FROM {} g WHERE entity_id = $1 AND {} = $2",
                                 golden_.sql_name(), shown_cells_of_target(reviewer_).version()),
                     {id_, version}) == 0) {
      store::refuse_stale(fmt::format("golden record {}", id_));
    }
  }

  bool is_pinned() const { return PinnedCells(golden_, id_).has(id_, name_); }

  void log(const store::Run& run, std::string_view action, bool was_pinned,
           const std::optional<std::string>& before,
           const std::optional<std::string>& after) const {
    store::log_decision(Source(reviewer_.granted_on()), run,
                        {action,
                         golden_.oid(),
                         golden_.column(name_).number,
                         {std::to_string(id_)},
                         before,
                         after,
                         parsed(was_pinned ? R"({"pinned": "true"})" : "{}", JSONBOID)});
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
                   {id_, nullable_text(value)});
    overwrite.run();
  }

 private:
  std::string text() const {
    return sql::as_exact_text("t." + quote_name(name_), golden_.column(name_));
  }

  const store::Reviewer& reviewer_;
  const Source& golden_;
  merge::EntityId id_;
  std::string name_;
};

Value report_change(Args args, const store::Run& run, uint64_t changed) {
  run.finish({{"changed", changed}});
  return row(args, {changed, run.id()});
}

// Does `work` on the cell that the arguments name, as the owner.
Value on_cell(Args args, FunctionRef<Value(const GoldenCell&)> work) {
  const Source golden(args.oid(0));
  merged_columns(golden);
  const store::Reviewer reviewer = reviewer_of_target(golden);
  if (!reviewer.is_owner()) reviewer.require_column(args.text(2));
  Value result;
  reviewer.as_owner([&] { result = work(GoldenCell(args, reviewer)); });
  return result;
}

Value pin_cell(Args args, const GoldenCell& cell, const std::optional<std::string>& given) {
  const Source& golden = cell.golden();
  if (!cell.is_merged()) {
    throw Error(ERRCODE_INVALID_COLUMN_REFERENCE,
                fmt::format("the last merge did not write column {} of {}",
                            in_quotes(golden.column(cell.name()).name), in_quotes(golden.name())),
                "A column of your own needs no pin: UPDATE it. After a rename, merge first.");
  }
  const store::Run run("pin", golden);
  const std::optional<std::string> before = cell.read();
  if (!args.is_null(4)) cell.require_version(args.text(4));
  const bool was_pinned = cell.is_pinned();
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
  parameters.push_back(nullable_text(after));
  parameters.push_back(nullable_text(before));
  parameters.push_back(oid(store::acting_role()));
  const auto stored = sql::query_one<uint64_t>(fmt::format(
                                                   R"(WITH replaced AS (
               UPDATE {0} SET (value, pinned_by, pinned_at) = ($3, pg_get_userbyid($5), clock_timestamp())
               WHERE entity_id = $1 AND column_name = $2 AND value IS DISTINCT FROM $3 RETURNING 1),
             added AS (
               INSERT INTO {0} SELECT $1, $2, $3, $4, pg_get_userbyid($5), clock_timestamp()
               WHERE NOT EXISTS (SELECT FROM {0} WHERE entity_id = $1 AND column_name = $2)
               RETURNING 1)
             SELECT count(*) FROM (TABLE replaced UNION ALL TABLE added) w)",
                                                   pins.sql_name()),
                                               parameters, sql::Sees::latest);
  const std::optional<Source> source = last_source_of(golden);
  anchor_pins(golden, source ? &*source : nullptr, cell.name());
  const bool changed = stored > 0 || before != after;
  if (changed) cell.log(run, "pin", was_pinned, before, after);
  return report_change(args, run, changed ? 1 : 0);
}

Value unpin_cell(Args args, const GoldenCell& cell) {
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
    const std::optional<std::string> before = cell.read();
    cell.write(covered[0]);
    cell.log(run, "unpin", true, before, covered[0]);
  }
  return report_change(args, run, covered.size());
}

}  // namespace

RINSE_FUNCTION(pin) {
  // The value is printed with the caller's rights, since the caller chose its type.
  std::optional<std::string> given;
  if (!args.is_null(3)) {
    given = sql::query_one<std::string>("SELECT rinse.stable_text($1)",
                                        {Value(args.datum(3), args.type(3))});
  }
  return on_cell(args, [&](const GoldenCell& cell) { return pin_cell(args, cell, given); });
}

RINSE_FUNCTION(unpin) {
  return on_cell(args, [&](const GoldenCell& cell) { return unpin_cell(args, cell); });
}

}  // namespace rinse::pg
