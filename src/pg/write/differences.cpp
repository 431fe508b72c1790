#include "pg/write/differences.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "pg/write/bad_rows.h"
#include "pg/write/children.h"

namespace rinse::pg {
namespace {

RowBuffer spilling_buffer(std::span<const SourceColumn> columns) {
  std::vector<Oid> types;
  for (const SourceColumn& column : columns) types.push_back(column.type);
  return RowBuffer(types, RowBuffer::Storage::spills);
}

// For each row that differs: the target's key, and the staged columns. Values are compared as they
// are stored, which any type can be, and which tells 1.0 from 1.00.
std::string comparison_of(const StagedRows& staged) {
  const std::string target =
      staged.scope.empty()
          ? staged.target.sql_name()
          : fmt::format("(SELECT * FROM {} t WHERE {})", staged.target.sql_name(), staged.scope);
  return fmt::format(R"(SELECT t.{0}, {4} FROM {1} t FULL JOIN {2} s ON s.{0} = t.{0}
                        WHERE record_image_ne(ROW({3}), ROW({4})))",
                     quote_name(staged.columns[0].name), target, staged.rows,
                     column_list(staged.columns, "t"), column_list(staged.columns, "s"));
}

// Of the target `t` and the batch `s`.
std::string same_key_as_batch(const StagedRows& staged) {
  return fmt::format("t.{} = s.c0", quote_name(staged.columns[0].name));
}

std::string batch_column(size_t index) { return fmt::format("s.c{}", index); }

[[noreturn]] void refuse_meddling(const Source& target, std::string_view deed, uint64_t rows) {
  throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
              fmt::format("a guard or trigger of {} {} {} of the rows to be written",
                          in_quotes(target.name()), deed, rows),
              "Nothing was written. Correct the source, disable the trigger, or give the rule "
              "on_fail => 'flag'.");
}

}  // namespace

Differences::Pending::Pending(StagedRows rows)
    : staged(std::move(rows)),
      gone(spilling_buffer(std::span(staged.columns).first(1))),
      changed(spilling_buffer(staged.columns)),
      added(spilling_buffer(staged.columns)) {}

Differences::Counts Differences::add(StagedRows staged) {
  Pending& table = tables_.emplace_back(std::move(staged));
  std::vector<Value> fields(table.staged.columns.size());
  const auto sort_out = [&](TupleTableSlot& row) {
    const Value old_key = field(row, 0);
    for (size_t i = 0; i < fields.size(); ++i) fields[i] = field(row, static_cast<int>(i + 1));
    if (fields[0].null) {
      table.gone.add({{old_key}});
    } else {
      (old_key.null ? table.added : table.changed).add(fields);
    }
  };
  sql::with_fresh_snapshot(
      [&] { stream(comparison_of(table.staged), sort_out, table.staged.batch); });
  const Counts counts{table.gone.size(), table.changed.size(), table.added.size()};
  if (counts.deleted + counts.updated + counts.inserted == 0) tables_.pop_back();
  return counts;
}

void Differences::Pending::write() const {
  const auto apply = [&](const RowBuffer& rows, const std::string& statement) {
    const uint64_t written = rows.size() == 0 ? 0 : sql::execute(statement, {}, &rows);
    if (written < rows.size()) refuse_meddling(staged.target, "held back", rows.size() - written);
  };
  const std::string name = staged.target.sql_name();
  const std::span values = std::span(staged.columns).subspan(1);
  apply(gone, fmt::format("DELETE FROM {} t USING rinse_batch s WHERE {}", name,
                          same_key_as_batch(staged)));
  apply(changed, fmt::format("UPDATE {} t SET ({}) = ROW({}) FROM rinse_batch s WHERE {}", name,
                             column_list(values),
                             list_of(values.size(), [](size_t i) { return batch_column(i + 1); }),
                             same_key_as_batch(staged)));
  apply(added,
        fmt::format("INSERT INTO {} ({}) TABLE rinse_batch", name, column_list(staged.columns)));
}

// The counts are proof enough for a table on which nothing else acts.
void Differences::Pending::verify() const {
  if (!sql::query_one<bool>(R"(SELECT relhasrules OR relrowsecurity OR relhassubclass OR EXISTS (
                                 SELECT FROM pg_trigger t LEFT JOIN pg_constraint k ON k.oid = tgconstraint
                                 WHERE tgrelid = $1 AND (NOT tgisinternal OR k.conrelid = $1))
                               FROM pg_class WHERE oid = $1)",
                            {oid(staged.target.oid())})) {
    return;
  }
  const auto differing = sql::query_one<uint64_t>(
      fmt::format("SELECT count(*) FROM ({}) d", comparison_of(staged)), {}, staged.batch);
  if (differing > 0) refuse_meddling(staged.target, "altered", differing);
}

void Differences::write() {
  OrphanCheck check(OrphanCheck::Rows::numbered_by_us);
  std::vector<Oid> targets;
  for (const Pending& table : tables_) {
    const StagedRows& staged = table.staged;
    targets.push_back(staged.target.oid());
    const std::string rows = fmt::format("{} t JOIN rinse_batch s ON {}", staged.target.sql_name(),
                                         same_key_as_batch(staged));
    if (table.changed.size() > 0) {
      check.will_update(staged.target, {rows, {}, &table.changed},
                        std::span(staged.columns).subspan(1),
                        [](size_t i) { return batch_column(i + 1); });
    }
    if (table.gone.size() == 0) continue;
    if (staged.successors.empty()) {
      check.will_delete(staged.target, {rows, {}, &table.gone});
      continue;
    }
    check.will_delete(staged.target,
                      {fmt::format("{} LEFT JOIN ({}) f (gone, successor) ON f.gone = s.c0", rows,
                                   staged.successors),
                       {},
                       &table.gone},
                      {{staged.columns[0], "f.successor"}});
  }
  if (targets.empty()) return;
  with_immediate_constraints(targets, [&] {
    check.run([&] {
      for (const Pending& table : tables_) table.write();
    });
  });
  for (Pending& table : tables_) {
    table.verify();
    for (RowBuffer* rows : {&table.gone, &table.changed, &table.added}) rows->clear();
  }
  tables_.clear();
}

}  // namespace rinse::pg
