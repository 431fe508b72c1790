#include "pg/load/undo_record.h"

#include <fmt/core.h>

#include "pg/runtime/notice.h"
#include "pg/sql/as_text.h"
#include "pg/store/side_table.h"
#include "pg/write/closing.h"
#include "pg/write/stamps.h"

namespace rinse::pg::load {
namespace {

using Kind = ChangeStep::Kind;

// As sql::as_exact_text() prints it.
Cell exact_text(const SourceColumn& column, const Value& value, Cell printed) {
  if (value.null || column.typmod >= 0) return printed;
  const SourceColumn base = sql::without_domain(column);
  return base.type == BPCHAROID && base.typmod < 0 ? text_of(value.datum) : printed;
}

}  // namespace

bool UndoRecord::prepare(const Table& target, const Value& kept_for) {
  if (has_log(target)) forget_loads(target, kept_for);
  return prepare_log(target, "load");
}

bool UndoRecord::prepare_log(const Table& target, std::string_view verb) {
  if (has_log(target)) return true;
  const std::optional<Failure> failure = try_in_subtransaction(
      [&] { make_log(target); },
      [](const ErrorData& error) { return error.sqlerrcode == ERRCODE_INSUFFICIENT_PRIVILEGE; });
  if (failure) {
    notice(fmt::format("this {} cannot be undone: {}", verb, failure->message),
           fmt::format("The owner of {} needs CREATE on its schema, for the log of changes.",
                       in_quotes(target.name())));
  }
  return !failure;
}

UndoRecord::UndoRecord(const Table& target, int64_t run_id, Columns columns, int32_t turn)
    : target_(target),
      layout_(target),
      run_id_(run_id),
      turn_(turn),
      columns_(std::move(columns)),
      row_key_(columns_.key.empty() ? target.primary_key() : columns_.key),
      log_(log_of(target).sql_name()) {
  store::require_same_owner(target, "changes", log_of(target));
  if (!std::ranges::all_of(row_key_, [&](const SourceColumn& column) {
        return std::ranges::count(columns_.known, target.index_of(column)) > 0;
      })) {
    row_key_.clear();
  }
  // Without a key, the stamp may be all that tells a row from that of another load.
  if (!row_key_.empty()) {
    const Stamps stamps(target);
    std::erase_if(columns_.known, [&](size_t i) {
      const SourceColumn& column = target.columns()[i];
      return stamps.moves(column) &&
             std::ranges::count(row_key_, column.number, &SourceColumn::number) == 0;
    });
  }
  for (const size_t column : columns_.known) {
    of_row_.add_field(column, target.columns()[column].type);
  }
  for (const SourceColumn& column : row_key_) {
    of_key_.add_field(target.index_of(column), column.type);
  }
}

// Undo takes the highest step first.
int32_t UndoRecord::number_of(Kind kind) const {
  return 4 * turn_ + (kind == Kind::insertion  ? 4
                      : kind == Kind::rows     ? 3
                      : kind == Kind::deletion ? 2
                                               : 1);
}

ChangeStep UndoRecord::step_for(Kind kind) const {
  ChangeStep step{run_id_, number_of(kind), kind, target_, {}, {}};
  if (kind == Kind::exceptions || kind == Kind::retried) return step;
  step.key = kind == Kind::insertion ? row_key_ : columns_.key;
  if (kind == Kind::deletion) {
    step.columns.assign(target_.columns().begin(), target_.columns().end());
    return step;
  }
  for (const size_t column : kind == Kind::insertion ? columns_.known : columns_.given) {
    step.columns.emplace_back(target_.columns()[column]);
  }
  return step;
}

// `rows` is a SELECT without that word, from row_number on.
void UndoRecord::write(Kind kind, std::string_view rows, sql::Parameters parameters,
                       const RowBuffer* batch) {
  if (std::ranges::count(begun_, kind) == 0) {
    begun_.push_back(kind);
    begin_step(step_for(kind));
  }
  sql::as_role(target_.owner(), [&] {
    sql::execute(
        fmt::format("INSERT INTO {} SELECT {}, {}, {}", log_, run_id_, number_of(kind), rows),
        parameters, batch);
  });
}

void UndoRecord::note_written(Chunk& chunk) {
  note_inserted(chunk);
  if (!columns_.key.empty()) note_updated(chunk);
}

void UndoRecord::note_inserted(Chunk& chunk) {
  std::string prints;
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (chunk.record(row).outcome != Outcome::inserted) continue;
    const std::span<const Value> stored = chunk.stored(row);
    if (!prints.empty()) prints += ' ';
    of_row_.print(stored, prints);
    if (!of_key_.empty()) of_key_.print(stored, prints);
  }
  if (!prints.empty()) write(Kind::insertion, "1, NULL, 0, NULL, $1", {prints});
}

void UndoRecord::note_updated(Chunk& chunk) {
  const std::vector<SourceColumn>& key = columns_.key;
  std::vector<Oid> types = {INT8OID, INT4OID, TEXTOID, TEXTOID};
  for (const SourceColumn& column : key) types.push_back(column.type);
  RowBuffer cells(types);
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (chunk.record(row).outcome != Outcome::updated) continue;
    const Match& match = chunk.match(row);
    const Image before = layout_.image_of(match.old_row);
    const Image after = layout_.image_of(match.new_row);
    ++updates_;
    for (size_t place = 0; place < columns_.given.size(); ++place) {
      const size_t i = columns_.given[place];
      if (layout_.same(match.old_row, match.new_row, i)) continue;
      const SourceColumn& column = target_.columns()[i];
      std::vector<Value> fields = {updates_, static_cast<int32_t>(place + 1),
                                   exact_text(column, match.old_row[i], before[i]),
                                   exact_text(column, match.new_row[i], after[i])};
      for (const SourceColumn& part : key) fields.push_back(match.new_row[target_.index_of(part)]);
      cells.add(fields);
    }
  }
  if (cells.size() == 0) return;
  const std::string parts = list_of(key.size(), [](size_t i) { return fmt::format("c{}", i + 4); });
  write(Kind::rows,
        fmt::format("c0, rinse.stable_text({}({})), c1, c2, c3 FROM rinse_batch",
                    key.size() == 1 ? "" : "ROW", parts),
        {}, &cells);
}

void UndoRecord::note_deleted(const RowBuffer& rows) {
  write(Kind::deletion, "row_number() OVER (), c2, NULL, c3 FROM rinse_batch", {}, &rows);
}

void UndoRecord::note_exceptions() { begin_step(step_for(Kind::exceptions)); }

uint64_t UndoRecord::note_retried(Chunk& chunk, const Source& exceptions,
                                  FunctionRef<void()> save) {
  std::vector<Value> ids;
  for (size_t row = 0; row < chunk.size(); ++row) {
    const Record& record = chunk.record(row);
    if (record.outcome != Outcome::postponed && record.outcome != Outcome::rejected)
      ids.emplace_back(record.id);
  }
  if (ids.empty()) {
    save();
    return 0;
  }
  Value before;
  sql::as_role(target_.owner(), [&] {
    before = sql::query_one<Value>(fmt::format("SELECT jsonb_agg(to_jsonb(e.*) - 'rinse_original') "
                                               "FROM {} e WHERE rinse_id = ANY ($1)",
                                               exceptions.sql_name()),
                                   {array(ids, INT8OID)});
  });
  save();
  write(Kind::retried,
        fmt::format(R"(id, NULL, NULL, former, (SELECT {} FROM {} e WHERE e.rinse_id = b.id)
                       FROM (SELECT (f->'rinse_id')::int8, f FROM jsonb_array_elements($1) f) b (id, former))",
                    exception_sql::digest_of_state, exceptions.sql_name()),
        {before});
  return ids.size();
}

}  // namespace rinse::pg::load
