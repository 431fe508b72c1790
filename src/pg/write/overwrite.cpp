#include "pg/write/overwrite.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/runtime/function.h"
#include "pg/sql/as_text.h"
#include "pg/store/guard_trigger.h"
#include "pg/write/children.h"
#include "pg/write/restoring.h"

extern "C" {
#include <storage/lockdefs.h>
#include <utils/array.h>
#include <utils/guc.h>
}

namespace rinse::pg {
namespace {

// OFFSET keeps an array from being parsed again for each of its elements.
constexpr std::string_view planned_rows =
    R"((SELECT c0 n, c1 relation, c2 tid, c3::text[] COLLATE "C" olds, c4::text[] COLLATE "C" news,
               c5 note FROM rinse_batch OFFSET 0) p)";
constexpr std::array<Oid, 6> planned_types = {INT8OID, OIDOID, TIDOID, TEXTOID, TEXTOID, TEXTOID};
constexpr std::string_view at_planned_place = "t.tableoid = p.relation AND t.ctid = p.tid";

std::string is_to_change(size_t column) {
  return fmt::format("p.olds[{0}] IS DISTINCT FROM p.news[{0}]", column + 1);
}

std::string new_text(size_t column) { return fmt::format("p.news[{}]", column + 1); }

// From a tableoid and the ctid that follows it.
Place place_at(std::span<const Value> fields) {
  return {DatumGetObjectId(fields[0].datum),
          *reinterpret_cast<ItemPointer>(DatumGetPointer(fields[1].datum))};
}

[[noreturn]] void refuse_trigger(const Source& table, std::string_view deed) {
  throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
              fmt::format("a guard, trigger or policy of {} {}", in_quotes(table.name()), deed),
              "Nothing was written. Disable the trigger, or give the rule on_fail => 'flag'.");
}

}  // namespace

Overwrite::Overwrite(Source table, std::vector<SourceColumn> columns, Kind kind, RowKey key,
                     std::string record)
    : table_(std::move(table)),
      columns_(std::move(columns)),
      kind_(kind),
      key_(std::move(key)),
      record_(std::move(record)),
      has_ties_(kind != Kind::restore_rows && !ties_to(table_).empty()) {
  if (kind == Kind::change) rules_ = rules_from(table_, columns_);
  if (kind != Kind::change) stamps_.emplace(table_);
  std::vector<Value> tree;
  for (const Oid part : tree_of(table_.oid(), AccessShareLock)) tree.push_back(oid(part));
  may_move_ = sql::query_one<bool>(
      R"(SELECT EXISTS (SELECT FROM pg_trigger
                        WHERE tgrelid = ANY ($1) AND (NOT tgisinternal OR tgconstrrelid = ANY ($1))))",
      {array(tree, OIDOID)});
}

void Overwrite::plan(std::string_view query, const sql::Parameters& parameters) {
  rows_.clear();
  texts_.clear();
  const ScratchContext scratch;
  const auto copy = [&](const Value& text) {
    return text.null ? Cell() : texts_.copy(text_of(text.datum));
  };
  InterruptTicker ticker;
  sql::execute(fmt::format(R"(SELECT relation, tid, olds::text, news::text, note::text
                              FROM ({}) p (relation, tid, olds, news, note))",
                           query),
               parameters, {}, [&](std::span<const Value> row) {
                 ticker.tick();
                 rows_.push_back({place_at(row), copy(row[2]), copy(row[3]), copy(row[4])});
               });
}

uint64_t Overwrite::run() {
  if (rows_.empty()) return 0;
  with_immediate_constraints({{table_.oid()}}, [&] { attempt(0, rows_.size()); });
  return last_recorded_;
}

uint64_t Overwrite::run(Refusal refused) {
  refused_ = &refused;
  recorded_ = 0;
  // A guard would tell of rows as set aside, by attempts that are then rolled back.
  const bool quiet = is_guarded(Table(table_.oid()), true);
  const Override<int> notices(client_min_messages,
                              std::max(client_min_messages, quiet ? WARNING : 0));
  with_immediate_constraints({{table_.oid()}}, [&] { sift(rows_.size()); });
  return recorded_;
}

void Overwrite::add_to(RowBuffer& batch, size_t row, const Place& place) const {
  const Row& planned = rows_[row];
  const std::array<Value, 6> fields = {uint64_t{row + 1},  place.relation_value(),
                                       place.item_value(), planned.olds,
                                       planned.news,       planned.note};
  batch.add(fields);
  for (const Value& text : std::span(fields).last(3)) {
    if (!text.null) pfree(DatumGetPointer(text.datum));
  }
}

void Overwrite::attempt(size_t first, size_t count) {
  const ScratchContext scratch;
  const Override<bool> null_elements(Array_nulls, true);
  RowBuffer before(planned_types, RowBuffer::Storage::spills);
  RowBuffer after(planned_types, RowBuffer::Storage::spills);
  InterruptTicker ticker;
  for (size_t row = first; row < first + count; ++row) {
    ticker.tick();
    add_to(before, row, rows_[row].place);
  }
  OrphanCheck check;
  if (has_ties_) {
    check.will_update(
        table_,
        {fmt::format("{} t JOIN {} ON {}", table_.sql_name(), planned_rows, at_planned_place),
         {},
         &before},
        columns_, [&](size_t i) { return new_value(i); });
  }
  check.run([&] {
    // An INSERT cannot say which row it returns, but it returns them in turn.
    sql::execute(writing(), {}, &before, [&](std::span<const Value> row) {
      ticker.tick();
      add_to(after, row[2].null ? first + after.size() : DatumGetInt64(row[2].datum) - 1,
             place_at(row));
    });
    if (after.size() == count) return;
    refuse_trigger(
        table_, count == 1 ? "held back the row"
                           : fmt::format("held back {} of {} rows", count - after.size(), count));
  });
  if (kind_ == Kind::restore_rows) restore_stamps(after);
  const auto [found, altered, recorded] =
      sql::query_one<uint64_t, std::optional<size_t>, uint64_t>(verifying(), {}, &after);
  if (found < count) refuse_trigger(table_, "removed or hid a row that had been written");
  if (altered) {
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("column {} of {} did not keep the value that it was given",
                            in_quotes(columns_[*altered].name), in_quotes(table_.name())),
                "Nothing was written. Disable the trigger that changes it.");
  }
  for (const Tie& rule : rules_) require_parent(rule, after);
  last_recorded_ = recorded;
  before.clear();
  after.clear();
}

std::string Overwrite::new_value(size_t column) const {
  return fmt::format("CASE WHEN {} THEN {} ELSE t.{} END", is_to_change(column),
                     sql::from_text(new_text(column), columns_[column]),
                     quote_name(columns_[column].name));
}

std::string Overwrite::writing() const {
  if (kind_ == Kind::restore_rows) {
    return fmt::format(
        R"(INSERT INTO {} ({}) OVERRIDING SYSTEM VALUE SELECT {} FROM {}
           RETURNING tableoid, ctid, NULL::int8)",
        table_.sql_name(), column_list(columns_),
        list_of(columns_.size(),
                [&](size_t i) { return sql::from_text(new_text(i), columns_[i]); }),
        planned_rows);
  }
  return fmt::format(
      "UPDATE {} t SET ({}) = ROW({}) FROM {} WHERE {} RETURNING t.tableoid, t.ctid, p.n",
      table_.sql_name(), column_list(columns_),
      list_of(columns_.size(), [&](size_t i) { return new_value(i); }), planned_rows,
      at_planned_place);
}

// A FROM list of the plan `p` and the table `t`.
std::string Overwrite::written_rows() const {
  return fmt::format(
      "(SELECT n, relation, {} tid, olds, news, note FROM {} OFFSET 0) p JOIN {} t ON {}",
      may_move_ ? "currtid2(relation::regclass::text, tid)" : "tid", planned_rows,
      table_.sql_name(), at_planned_place);
}

// To a trigger a restored row is a new one, so it may have overwritten the time of its making.
void Overwrite::restore_stamps(const RowBuffer& written) const {
  std::vector<size_t> places;
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (std::ranges::count(stamps_->lasting, columns_[i].number, &SourceColumn::number) > 0)
      places.push_back(i);
  }
  if (places.empty()) return;
  const auto name = [&](size_t i) { return quote_name(columns_[i].name); };
  const auto assigned = [&](size_t i) {
    return fmt::format("{} = {}", name(i), sql::from_text(new_text(i), columns_[i]));
  };
  const auto differs = [&](size_t i) {
    return fmt::format("{} IS DISTINCT FROM {}", sql::as_exact_text("t." + name(i), columns_[i]),
                       new_text(i));
  };
  sql::execute(fmt::format(R"(UPDATE {} t SET {} FROM (SELECT p.* FROM {} WHERE {}) p WHERE {})",
                           table_.sql_name(), joined(places, ", ", assigned), written_rows(),
                           joined(places, " OR ", differs), at_planned_place),
               {}, &written);
}

// A row that broke the rule already may change all the same.
void Overwrite::require_parent(const Tie& rule, const RowBuffer& written) const {
  const std::string olds = joined(rule.columns, ", ", [&](const SourceColumn& column) {
    const std::string name = quote_name(column.name);
    const size_t i =
        std::ranges::find(columns_, column.name, &SourceColumn::name) - columns_.begin();
    return fmt::format("CASE WHEN {0} THEN {1} ELSE t.{2} END AS {2}", is_to_change(i),
                       sql::from_text(fmt::format("p.olds[{}]", i + 1), column), name);
  });
  const std::string orphans = fmt::format(
      R"(SELECT FROM {0}, LATERAL (SELECT {1}) was
         WHERE num_nulls({2}) = 0 AND NOT EXISTS (SELECT FROM {3} o WHERE {4})
           AND (num_nulls({5}) > 0 OR EXISTS (SELECT FROM {3} o WHERE {6})))",
      written_rows(), olds, column_list(rule.columns, "t"), rule.parent.sql_name(),
      rule.joins("o", "t"), column_list(rule.columns, "was"), rule.joins("o", "was"));
  if (sql::execute(orphans, {}, &written) == 0) return;
  throw Error(ERRCODE_FOREIGN_KEY_VIOLATION,
              fmt::format("a row of {} would refer to no row of {}", in_quotes(table_.name()),
                          in_quotes(rule.parent.name())),
              "Nothing was written. Add or change those rows first.",
              fmt::format("It refers to them by rule {}.", in_quotes(rule.name)));
}

// Gives the number of rows found, the first column that has another value, and the record's sum.
std::string Overwrite::verifying() const {
  const auto cell = [&](size_t i) { return "t." + quote_name(columns_[i].name); };
  const auto stored = [&](size_t i) { return sql::as_exact_text(cell(i), columns_[i]); };
  const auto as_it_is = [&](size_t i) {
    return fmt::format("CASE WHEN {} THEN {} ELSE p.olds[{}] END", is_to_change(i), stored(i),
                       i + 1);
  };
  const auto when_altered = [&](size_t i) {
    if (stamps_ && stamps_->moves(columns_[i])) return fmt::format("WHEN false THEN {}", i);
    // The first test spares the second, which lets a type print a value in its own way.
    const std::string given = fmt::format("{}::{}", new_text(i), sql::base_type(columns_[i]));
    std::string differs = fmt::format("{} IS DISTINCT FROM {}", stored(i), new_text(i));
    if (kind_ == Kind::change) {
      differs += fmt::format(" AND {} IS DISTINCT FROM {}", stored(i),
                             sql::as_exact_text(given, columns_[i]));
    } else if (sql::without_domain(columns_[i]).type == NUMERICOID) {
      differs += fmt::format(" AND {} IS DISTINCT FROM {}::numeric", cell(i), new_text(i));
    }
    // As in the retry itself, a trigger may give a cell its own value, but not hold a change back.
    if (kind_ == Kind::restore_cells && Restoring::of(table_.oid()) != nullptr)
      differs += fmt::format(" AND {} IS NOT DISTINCT FROM p.olds[{}]", stored(i), i + 1);
    return fmt::format("WHEN {} AND {} THEN {}",
                       kind_ == Kind::restore_rows ? "true" : is_to_change(i), differs, i);
  };
  return fmt::format(
      R"(WITH written AS MATERIALIZED (
           SELECT p.n, {key} AS key, p.olds, ARRAY[{cells}] stored, p.note, CASE {tests} END altered
           FROM {rows}),
         recorded (weight) AS ({record})
         SELECT count(*), min(altered), (SELECT coalesce(sum(weight), 0) FROM recorded) FROM written)",
      fmt::arg("key", key_.columns.empty() ? "NULL" : key_.text("t")),
      fmt::arg("cells", kind_ == Kind::change ? list_of(columns_.size(), as_it_is) : "NULL"),
      fmt::arg("tests", list_of(columns_.size(), when_altered, " ")),
      fmt::arg("rows", written_rows()), fmt::arg("record", record_));
}

}  // namespace rinse::pg
