#include "pg/load/mirror.h"

#include <fmt/core.h>

#include <cmath>

#include "core/load/turnover.h"
#include "pg/runtime/context.h"
#include "pg/runtime/notice.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"
#include "pg/store/reference.h"
#include "pg/store/store.h"
#include "pg/write/deletion.h"

namespace rinse::pg::load {
namespace {

std::vector<Oid> types_of(std::span<const SourceColumn> columns) {
  std::vector<Oid> types;
  for (const SourceColumn& column : columns) types.push_back(column.type);
  return types;
}

// Of the last loads that have not been undone.
std::vector<double> shares_deleted_from(const Table& target) {
  return store::query<double>(
      R"(SELECT (counts->>'deleted')::float8 / (counts->>'rows_before')::float8
         FROM rinse.run_store
         WHERE target_table = $1 AND verb = 'load' AND counts->'rows_before' > '0'
           AND run_id NOT IN (SELECT (counts->>'undid_run')::int8 FROM rinse.run_store
                              WHERE target_table = $1 AND verb = 'undo')
         ORDER BY run_id DESC LIMIT $2)",
      {store::reference(target.oid()), uint64_t{rinse::load::loads_remembered}});
}

}  // namespace

Mirror::Mirror(const Table& target, std::vector<SourceColumn> key, std::span<const size_t> given,
               std::optional<double> max_share)
    : target_(target),
      layout_(target),
      key_(std::move(key)),
      max_share_(max_share),
      keys_(types_of(key_), RowBuffer::Storage::spills) {
  refuse_inheritance(target);
  // Without the right to delete, the first load fails, and not the first that lacks a row.
  sql::execute(fmt::format("EXPLAIN DELETE FROM {} WHERE false", target.sql_name()));
  for (const size_t i : given) {
    const SourceColumn& column = target.columns()[i];
    if (std::ranges::count(key_, column.number, &SourceColumn::number) > 0) continue;
    other_columns_.push_back(i);
    of_other_values_.add_field(i, column.type);
  }
}

void Mirror::note_keys(Chunk& chunk) {
  for (size_t row = 0; row < chunk.size(); ++row) {
    const std::span<const Value> values = chunk.values(row);
    const std::vector<Value>& key = chunk.match(row).key;
    if (!key.empty()) keys_.add(key);
    // Where a mapping has failed, the cell shows what that has read.
    const auto spoils_key = [&](const Reason& reason) {
      return reason.kind == "mapping" &&
             std::ranges::count(key_, reason.columns[0], &SourceColumn::name) > 0;
    };
    const Reasons& reasons = chunk.record(row).reasons;
    const auto is_blank = [](Cell cell) { return is_null(cell) || cell.empty(); };
    if (std::ranges::count(reasons, "shape", &Reason::kind) > 0) {
      ++misshapen_rows_;
    } else if (std::ranges::any_of(reasons, spoils_key) ||
               (key.empty() && !std::ranges::all_of(chunk.cells(row), is_blank))) {
      keyless_rows_.push_back(of_other_values_.of(values));
    }
  }
}

// Arrays take NULL for a value like any other, and can still be hashed and sorted for a join.
std::string Mirror::missing_sql() const {
  const auto same = [&](size_t i) {
    const std::string name = quote_name(key_[i].name);
    return key_.size() == 1 || target_.attribute(key_[i]).attnotnull
               ? fmt::format("t.{} {} b.c{}", name, sql::equals(key_[i].type), i)
               : fmt::format("ARRAY[t.{}] = ARRAY[b.c{}]", name, i);
  };
  const std::string cells = joined(target_.columns(), ", ", [](const SourceColumn& column) {
    return sql::as_exact_text("t." + quote_name(column.name), column);
  });
  return fmt::format(R"(SELECT t.tableoid, t.ctid, {}, ARRAY[{}]::text, COALESCE(t.*) FROM {} t
                        WHERE NOT EXISTS (SELECT FROM rinse_batch b WHERE {}))",
                     RowKey(key_).text("t"), cells, target_.sql_name(),
                     list_of(key_.size(), same, " AND "));
}

bool Mirror::spare(const Value& row) {
  if (keyless_rows_.empty()) return false;
  const ScratchContext scratch;
  const auto [low, high] = std::equal_range(keyless_rows_.begin(), keyless_rows_.end(),
                                            of_other_values_.of(layout_.unpack(row)));
  // Each row of the target accounts for one row of the source.
  const auto first = is_found_.begin() + (low - keyless_rows_.begin());
  const auto last = first + (high - low);
  const auto next = std::partition_point(first, last, [](bool found) { return found; });
  if (next != last) *next = true;
  return low != high;
}

uint64_t Mirror::unknown_rows() const {
  return misshapen_rows_ + std::count(is_found_.begin(), is_found_.end(), false);
}

void Mirror::delete_missing(uint64_t rows_read, uint64_t inserted, UndoRecord* record) {
  std::ranges::sort(keyless_rows_);
  is_found_.resize(keyless_rows_.size());
  RowBuffer missing({{OIDOID, TIDOID, TEXTOID, TEXTOID}}, RowBuffer::Storage::spills);
  uint64_t spared = 0;
  const auto take = [&](TupleTableSlot& row) {
    const Value fields[] = {field(row, 0), field(row, 1), field(row, 2), field(row, 3)};
    spare(field(row, 4)) ? void(++spared) : missing.add(fields);
  };
  sql::with_fresh_snapshot([&] {
    const sql::BulkJoins planning;
    stream(missing_sql(), take, &keys_);
  });
  keys_.clear();
  deleted = missing.size();
  const auto rows = sql::query_one<uint64_t>("SELECT count(*) FROM " + target_.sql_name());
  rows_before = std::max(deleted, rows - std::min(rows, inserted));
  if (deleted > 0) require_usual(rows_read);
  if (deleted > 0 && unknown_rows() > 0) {
    warn(fmt::format("nothing was deleted from {}, since {} of the source's rows had no sure key",
                     in_quotes(target_.name()), unknown_rows()),
         fmt::format("The keys of {} of the table's rows did not come.", deleted + spared),
         "rinse.exceptions lists those. Mend or remove them in the source, and load it again.");
    deleted = spared = 0;
  } else if (deleted > 0) {
    delete_places(target_, missing);
    // A row that is spared may have the key of one that is not.
    if (spared == 0) require_gone(missing);
    if (record != nullptr) record->note_deleted(missing);
  }
  missing.clear();
  if (spared == 0) return;
  notice(fmt::format("{} of the rows of {} whose keys did not come were kept", spared,
                     in_quotes(target_.name())),
         "Rows that were set aside without a readable key may be these.");
}

// An AFTER trigger may have put some back.
void Mirror::require_gone(const RowBuffer& rows) const {
  const bool has_triggers = sql::query_one<bool>(
      R"(SELECT EXISTS (SELECT FROM pg_trigger WHERE NOT tgisinternal AND tgtype & 10 = 8
                          AND tgrelid IN (SELECT relid FROM pg_partition_tree($1) UNION SELECT $1)))",
      {regclass(target_.oid())});
  if (!has_triggers) return;
  const sql::BulkJoins planning;
  const std::string query =
      fmt::format(R"(SELECT FROM {} t JOIN rinse_batch b ON {} = b.c2 COLLATE "C" LIMIT 1)",
                  target_.sql_name(), RowKey(key_).text("t"));
  if (sql::execute(query, {}, &rows) == 0) return;
  throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
              fmt::format("a trigger of {} put back a row that was to be deleted",
                          in_quotes(target_.name())),
              "Nothing was loaded. Disable the trigger, or load without missing => 'delete'.");
}

void Mirror::require_usual(uint64_t rows_read) const {
  const double share = static_cast<double>(deleted) / static_cast<double>(rows_before);
  const double limit =
      max_share_ ? *max_share_
                 : rinse::load::usual_deleted_share(shares_deleted_from(target_), rows_before);
  if (share <= limit) return;
  throw Error(
      ERRCODE_DATA_EXCEPTION,
      fmt::format("the load would delete {} of the {} rows of {}{}", deleted, rows_before,
                  in_quotes(target_.name()), rows_read == 0 ? ", since the source is empty" : ""),
      fmt::format("Nothing was loaded. If the source is complete, pass max_deleted_share => {}.",
                  std::ceil(share * 100) / 100),
      fmt::format("{} {:.3g}.", max_share_ ? "max_deleted_share is" : "The usual share is at most",
                  limit));
}

}  // namespace rinse::pg::load
