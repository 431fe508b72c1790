#include "pg/load/upsert.h"

#include <fmt/core.h>

#include "pg/load/preview.h"
#include "pg/load/versions.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <utils/typcache.h>
}

namespace rinse::pg::load {
namespace {

std::vector<Oid> key_types(const std::vector<SourceColumn>& key) {
  std::vector<Oid> types = {INT4OID};
  for (const SourceColumn& column : key) types.push_back(column.type);
  return types;
}

FmgrInfo* order_of(const SourceColumn& column) {
  FmgrInfo* order = call(
      [&] { return &lookup_type_cache(column.type, TYPECACHE_CMP_PROC_FINFO)->cmp_proc_finfo; });
  if (order->fn_oid != InvalidOid) return order;
  throw Error(
      ERRCODE_UNDEFINED_FUNCTION,
      fmt::format("newer_by names column {}, whose type has no order", in_quotes(column.name)),
      "Name a column of times or version numbers.");
}

}  // namespace

Upsert::Upsert(const Table& target, const Writer::Options& options, Writer& writer,
               const RowSecurity& security, std::optional<size_t> newer_by)
    : target_(target),
      layout_(target),
      given_(options.given),
      key_(options.key),
      writer_(writer),
      security_(security),
      keys_(key_types(key_)),
      newer_by_(newer_by) {
  for (const SourceColumn& column : key_) sql::equals(column.type);
  if (newer_by) order_of_ages_ = order_of(target.columns()[*newer_by]);
}

// SQL that is true when the table's row `t` has the key of the batch's row `b`.
std::string Upsert::has_offered_key(const Nulls& nulls) const {
  const auto equal = [&](size_t i) {
    if (nulls[i]) return target_.matches("t", key_[i], std::nullopt);
    return target_.matches("t", key_[i], fmt::format("b.c{}", i + 1));
  };
  return list_of(key_.size(), equal, " AND ");
}

std::string Upsert::lookup_sql(const Nulls& nulls, Lookup lookup) const {
  const std::string fields = list_of(key_.size(), [&](size_t i) {
    return fmt::format("c{}{}", i + 1, collate_clause(target_.attribute(key_[i]).attcollation));
  });
  return fmt::format(
      R"(SELECT b.c0, b.first, found.*
         FROM (SELECT *, pg_catalog.min(c0) OVER (PARTITION BY {}) AS first FROM rinse_batch) b
           LEFT JOIN LATERAL (SELECT t.tableoid, t.ctid, COALESCE(t.*) FROM {} t
                              WHERE {} LIMIT 2 {}) found ON true)",
      fields, target_.sql_name(), has_offered_key(nulls),
      lookup == Lookup::lock ? "FOR NO KEY UPDATE" : "");
}

Reason Upsert::about_key(std::string text) const {
  return {names_of(key_), "upsert_key", "", std::move(text)};
}

// Empty if all its parts are NULL.
std::vector<Value> Upsert::key_in(std::span<const Value> row) const {
  std::vector<Value> key;
  for (const SourceColumn& column : key_) key.push_back(row[target_.index_of(column)]);
  if (std::ranges::all_of(key, &Value::null)) key.clear();
  return key;
}

void Upsert::write(Chunk& chunk) {
  for (size_t row = 0; row < chunk.size(); ++row) {
    const auto is_unreadable = [&](const SourceColumn& column) {
      return chunk.values(row)[target_.index_of(column)].null &&
             is_named(column, chunk.record(row).reasons);
    };
    if (std::ranges::none_of(key_, is_unreadable)) chunk.match(row).key = key_in(chunk.values(row));
  }
  for (const size_t row : chunk.pending()) {
    if (chunk.match(row).key.empty())
      chunk.record(row).reject(about_key("the key for upsert_on is NULL"));
  }
  if (writer_.constraints().has_triggers_on_insert()) follow_triggers(chunk);
  // More rounds would be quadratic in the rows that share a key.
  for (const size_t row : write_round(chunk, chunk.pending())) write_round(chunk, {row});
}

// A key that the table does not have may be there as its triggers rewrite it.
void Upsert::follow_triggers(Chunk& chunk) {
  std::vector<size_t> rows;
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (!chunk.match(row).key.empty()) rows.push_back(row);
  }
  std::vector<bool> is_there(chunk.size());
  search(chunk, rows, Lookup::find, [&](TupleTableSlot& found) {
    is_there[DatumGetInt32(found.tts_values[0])] = !found.tts_isnull[2];
  });
  preview(target_, given_, chunk, rows);
  for (const size_t row : rows) {
    Match& match = chunk.match(row);
    std::vector<Value> rewritten = key_in(match.previewed);
    if (!is_there[row] && !rewritten.empty()) match.key = std::move(rewritten);
  }
}

void Upsert::offer_keys(Chunk& chunk, const std::vector<size_t>& rows,
                        FunctionRef<void(const Nulls&)> search) {
  std::map<Nulls, std::vector<size_t>> patterns;
  Nulls nulls(key_.size());
  for (const size_t row : rows) {
    Match& match = chunk.match(row);
    for (size_t i = 0; i < key_.size(); ++i) nulls[i] = match.key[i].null;
    patterns[nulls].push_back(row);
    match.old_row.clear();
  }
  std::vector<Value> fields;
  for (const auto& [pattern, alike] : patterns) {
    keys_.clear();
    for (const size_t row : alike) {
      fields = {static_cast<int32_t>(row)};
      fields.insert(fields.end(), chunk.match(row).key.begin(), chunk.match(row).key.end());
      keys_.add(fields);
    }
    search(pattern);
  }
}

void Upsert::search(Chunk& chunk, const std::vector<size_t>& rows, Lookup lookup,
                    RowConsumer consume) {
  constexpr size_t most_plans = 64;
  offer_keys(chunk, rows, [&](const Nulls& nulls) {
    const std::pair kind(nulls, lookup);
    if (!lookups_.contains(kind)) {
      if (lookups_.size() == most_plans) lookups_.clear();
      lookups_.try_emplace(kind, lookup_sql(nulls, lookup), Statement::Kind::lookup, &keys_);
    }
    lookups_.at(kind).run({}, consume);
  });
}

std::vector<size_t> Upsert::write_round(Chunk& chunk, const std::vector<size_t>& rows) {
  std::vector<size_t> waiting = look_up(chunk, rows, Lookup::find);
  const auto still_pending = [&](bool found) {
    std::vector<size_t> chosen;
    for (const size_t row : rows) {
      if (chunk.record(row).outcome == Outcome::pending &&
          chunk.match(row).old_row.empty() != found && !std::ranges::binary_search(waiting, row)) {
        chosen.push_back(row);
      }
    }
    return chosen;
  };
  // Only rows that differ are locked, since a lock is a write.
  const std::vector<size_t> differing = still_pending(true);
  look_up(chunk, differing, Lookup::lock);
  if (security_.applies()) {
    for (const size_t row : differing) {
      if (!chunk.match(row).old_row.empty() || chunk.record(row).outcome != Outcome::pending)
        continue;
      chunk.record(row).reject(about_key("a policy forbids updating the row with this key"));
    }
    refuse_hidden_keys(chunk, still_pending(false));
  }

  writer_.insert(chunk, still_pending(false));
  writer_.update(chunk, still_pending(true));
  for (const size_t row : rows) {
    Record& record = chunk.record(row);
    if (record.outcome != Outcome::inserted && record.outcome != Outcome::updated) continue;
    Match& match = chunk.match(row);
    claimed.add(match.place);
    match.key = key_in(match.new_row);
    // A trigger may have tidied the new values into the old ones.
    const auto is_same = [&](size_t i) { return layout_.same(match.old_row, match.new_row, i); };
    if (std::ranges::all_of(given_, is_same)) record.outcome = Outcome::unchanged;
  }
  return waiting;
}

std::vector<size_t> Upsert::look_up(Chunk& chunk, const std::vector<size_t>& rows, Lookup lookup) {
  std::vector<size_t> waiting;
  if (rows.empty()) return waiting;
  search(chunk, rows, lookup, [&](TupleTableSlot& found) {
    const size_t row = DatumGetInt32(found.tts_values[0]);
    Match& match = chunk.match(row);
    if (std::cmp_not_equal(row, DatumGetInt32(found.tts_values[1]))) {
      waiting.push_back(row);
    } else if (!match.old_row.empty()) {
      chunk.record(row).reject(about_key("several rows of the table have this key"));
    } else if (!found.tts_isnull[2]) {
      match.old_place = Place::in(found, 2);
      match.old_row = layout_.unpack(field(found, 4));
    }
  });
  std::ranges::sort(waiting);
  waiting.erase(std::unique(waiting.begin(), waiting.end()), waiting.end());
  for (const size_t row : rows) {
    if (!std::ranges::binary_search(waiting, row)) compare(chunk, row);
  }
  return waiting;
}

void Upsert::compare(Chunk& chunk, size_t row) {
  Record& record = chunk.record(row);
  Match& match = chunk.match(row);
  const std::span<Value> values = chunk.values(row);
  if (record.outcome != Outcome::pending) return;
  // A key that was found as the triggers rewrite it is not to be changed back.
  for (const SourceColumn& column : key_) {
    const size_t i = target_.index_of(column);
    if (layout_.same(match.previewed, match.old_row, i)) values[i] = match.old_row[i];
  }
  if (std::ranges::all_of(given_,
                          [&](size_t i) { return layout_.same(values, match.old_row, i); })) {
    record.outcome = Outcome::unchanged;
    match.new_row = match.old_row;
    claimed.add(match.old_place);
    return;
  }
  if (is_stale(record, match)) {
    return record.reject(stale("the table's row with this key has changed since"));
  }
  if (match.old_row.empty()) return;
  const int age = newer_by_ ? compare_ages(values[*newer_by_], match.old_row[*newer_by_]) : 0;
  if (age < 0 && values[*newer_by_].null) {
    record.reject({{target_.columns()[*newer_by_].name},
                   "not_null",
                   "",
                   "a value is required, to tell whether the row is newer than the table's"});
  } else if (age < 0) {
    record.outcome = Outcome::unchanged;
    record.is_outdated = true;
  } else if (age == 0 && claimed.has(match.old_place)) {
    record.reject(about_key("an earlier row of the same load has this key"));
  }
}

// Below 0 if the offered value is older. NULL is older than any other.
int Upsert::compare_ages(const Value& offered, const Value& stored) const {
  if (offered.null || stored.null) return (stored.null ? 1 : 0) - (offered.null ? 1 : 0);
  const Oid collation = target_.attribute(target_.columns()[*newer_by_]).attcollation;
  return DatumGetInt32(call(
      [&] { return FunctionCall2Coll(order_of_ages_, collation, offered.datum, stored.datum); }));
}

bool Upsert::is_stale(const Record& record, const Match& match) const {
  if (record.basis.null) return false;
  const Json basis(record.basis);
  if (!basis.elements().empty()) {
    return !match.old_row.empty() && !is_behind_horizon(basis, target_, match.old_place);
  }
  const Image present = match.old_row.empty() ? Image() : layout_.image_of(match.old_row);
  bool had_row = false;
  for (size_t i = 0; i < target_.columns().size(); ++i) {
    const Json former = basis[target_.columns()[i].name];
    if (former.exists() && (present.empty() || !same_cell(present[i], former.text()))) return true;
    had_row |= former.exists();
  }
  return !had_row && !present.empty();
}

// A row that the caller cannot see still has its key, unless a unique index shows the key to be
// only a part of one, as when each tenant numbers its own rows.
void Upsert::refuse_hidden_keys(Chunk& chunk, const std::vector<size_t>& rows) {
  if (rows.empty()) return;
  std::vector<Value> numbers;
  for (const SourceColumn& column : key_) numbers.emplace_back(column.number);
  if (sql::execute(R"(SELECT FROM pg_index WHERE indrelid = $1 AND indisunique
                        AND indkey::int2[]::int4[] @> $2 AND indnkeyatts > cardinality($2))",
                   {oid(target_.oid()), array(numbers, INT4OID)}) > 0) {
    return;
  }
  offer_keys(chunk, rows, [&](const Nulls& nulls) {
    const std::string query =
        fmt::format("SELECT c0 FROM rinse_batch b, LATERAL (SELECT FROM {} t WHERE {} LIMIT 1) t",
                    target_.sql_name(), has_offered_key(nulls));
    sql::past_row_security(target_.owner(), [&] {
      for (const size_t row : sql::query<size_t>(query, {}, &keys_)) {
        chunk.record(row).reject(about_key("a policy hides the row with this key"));
      }
    });
  });
}

// One that the caller may not update is not met, and so no retry will overwrite it.
void Upsert::note_rows_met(Chunk& chunk) {
  std::vector<size_t> rows;
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (chunk.record(row).outcome == Outcome::rejected && !chunk.match(row).key.empty()) {
      rows.push_back(row);
    }
  }
  if (rows.empty()) return;
  search(chunk, rows, Lookup::find, [&](TupleTableSlot& found) {
    if (found.tts_isnull[2] ||
        (security_.applies() &&
         security_.allows(RowSecurity::Test::row_to_update, field(found, 4)) != true)) {
      return;
    }
    chunk.match(DatumGetInt32(found.tts_values[0])).old_row = layout_.unpack(field(found, 4));
  });
}

void Upsert::keep_history(Chunk& chunk, int64_t run_id) const {
  RowBuffer changes({{TEXTOID, TEXTOID, TEXTOID, TEXTOID}});
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (chunk.record(row).outcome != Outcome::updated) continue;
    const Image before = layout_.image_of(chunk.match(row).old_row);
    const Image after = layout_.image_of(chunk.match(row).new_row);
    const std::string key = target_.text_of(after, key_);
    for (const size_t i : given_) {
      if (same_cell(before[i], after[i])) continue;
      const Value fields[] = {key, target_.columns()[i].name, before[i], after[i]};
      changes.add(fields);
    }
  }
  if (changes.size() == 0) return;
  const Source history = ensure_side_table(target_, SideTableKind::history);
  sql::as_role(target_.owner(), [&] {
    sql::execute(fmt::format(R"(INSERT INTO {} (run_id, key, column_name, old_value, new_value)
                                SELECT $1, * FROM rinse_batch)",
                             history.sql_name()),
                 {run_id}, &changes);
  });
}

}  // namespace rinse::pg::load
