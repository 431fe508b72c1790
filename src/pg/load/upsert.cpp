#include "pg/load/upsert.h"

#include <fmt/core.h>

#include "pg/write/exception_table.h"

extern "C" {
#include <utils/datum.h>
}

namespace rinse::pg::load {
namespace {

using Kind = Statement::Kind;

constexpr Oid history_types[] = {TEXTOID, TEXTOID, TEXTOID, TEXTOID};

std::vector<Oid> key_types(const std::vector<SourceColumn>& key) {
  std::vector<Oid> types = {INT4OID};
  for (const SourceColumn& column : key) types.push_back(column.type);
  return types;
}

// By their bytes, since not every type has an equality and some hide a difference.
bool same(const Value& a, const Value& b, const FormData_pg_attribute& column) {
  if (a.null || b.null) return a.null == b.null;
  return call([&] { return datum_image_eq(a.datum, b.datum, column.attbyval, column.attlen); });
}

}  // namespace

Upsert::Upsert(const Table& target, std::vector<size_t> given, Options options, Writer& writer)
    : target_(target),
      given_(std::move(given)),
      options_(std::move(options)),
      writer_(writer),
      keys_(key_types(options_.key)),
      find_(lookup_sql(""), Kind::lookup, &keys_),
      lock_(lookup_sql("FOR NO KEY UPDATE"), Kind::lookup, &keys_),
      history_(history_types),
      old_row_(*new_null_row(target.shape())),
      new_row_(*new_null_row(target.shape())) {}

std::string Upsert::lookup_sql(std::string_view locking) const {
  std::string fields;
  std::string condition;
  for (size_t i = 0; i < options_.key.size(); ++i) {
    const SourceColumn& column = options_.key[i];
    fields += fmt::format("{}c{}", i > 0 ? ", " : "", i + 1);
    condition += fmt::format("{}t.{} {} b.c{}", i > 0 ? " AND " : "", quote_name(column.name),
                             sql::equals(column.type), i + 1);
  }
  return fmt::format(
      R"(SELECT b.c0, b.first, found.*
         FROM (SELECT *, pg_catalog.min(c0) OVER (PARTITION BY {}) AS first FROM rinse_batch) b
           LEFT JOIN LATERAL (SELECT t.tableoid, t.ctid, COALESCE(t.*) FROM {} t
                              WHERE {} LIMIT 2 {}) found ON true)",
      fields, target_.sql_name(), condition, locking);
}

Reason Upsert::about_key(std::string text) const {
  Reason reason{{}, "upsert_key", "", std::move(text)};
  for (const SourceColumn& column : options_.key) reason.columns.push_back(column.name);
  return reason;
}

void Upsert::write(Chunk& chunk) {
  for (const size_t row : chunk.pending()) {
    if (!has_key(chunk, row)) chunk.record(row).reject(about_key("the key for upsert_on is NULL"));
  }
  // More rounds would be quadratic in the rows that share a key.
  for (const size_t row : write_round(chunk, chunk.pending())) write_round(chunk, {row});
  flush_history();
  note_rows_met(chunk);
}

bool Upsert::has_key(Chunk& chunk, size_t row) const {
  return std::none_of(options_.key.begin(), options_.key.end(), [&](const SourceColumn& column) {
    return chunk.values(row)[target_.index_of(column)].null;
  });
}

void Upsert::offer_keys(Chunk& chunk, const std::vector<size_t>& rows) {
  keys_.clear();
  std::vector<Value> fields;
  for (const size_t row : rows) {
    fields = {static_cast<int32_t>(row)};
    for (const SourceColumn& column : options_.key) {
      fields.push_back(chunk.values(row)[target_.index_of(column)]);
    }
    keys_.add(fields);
    chunk.record(row).old_row = {};
  }
}

// So that a retry can tell whether the row has been written since.
void Upsert::note_rows_met(Chunk& chunk) {
  std::vector<size_t> rows;
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (chunk.record(row).outcome == Outcome::rejected && has_key(chunk, row)) rows.push_back(row);
  }
  if (rows.empty()) return;
  offer_keys(chunk, rows);
  find_.run({}, [&](TupleTableSlot& found) {
    if (found.tts_isnull[2]) return;
    chunk.record(DatumGetInt32(found.tts_values[0])).old_row = composite_copy(found, 4);
  });
  for (const size_t row : rows) {
    Record& record = chunk.record(row);
    if (record.old_row.null) continue;
    unpack(record.old_row, old_row_);
    const Image stored = target_.image_of(old_row_);
    record.met.resize(stored.size());
    for (const size_t i : given_) record.met[i] = stored[i];
  }
}

std::vector<size_t> Upsert::write_round(Chunk& chunk, const std::vector<size_t>& rows) {
  std::vector<size_t> waiting = look_up(chunk, rows, find_);
  const auto still_pending = [&](bool found) {
    std::vector<size_t> chosen;
    for (const size_t row : rows) {
      const Record& record = chunk.record(row);
      if (record.outcome == Outcome::pending && record.old_row.null != found &&
          !std::binary_search(waiting.begin(), waiting.end(), row)) {
        chosen.push_back(row);
      }
    }
    return chosen;
  };
  // Only rows that differ are locked, since a lock is a write.
  look_up(chunk, still_pending(true), lock_);

  writer_.insert(chunk, still_pending(false));
  for (const Writer::Written& written : writer_.written) claim(written.place);
  writer_.update(chunk, still_pending(true));
  for (const Writer::Written& written : writer_.written) {
    claim(written.place);
    note_change(chunk, written);
  }
  return waiting;
}

std::vector<size_t> Upsert::look_up(Chunk& chunk, const std::vector<size_t>& rows,
                                    Statement& lookup) {
  std::vector<size_t> waiting;
  if (rows.empty()) return waiting;
  offer_keys(chunk, rows);
  lookup.run({}, [&](TupleTableSlot& found) {
    const size_t row = DatumGetInt32(found.tts_values[0]);
    Record& record = chunk.record(row);
    if (std::cmp_not_equal(row, DatumGetInt32(found.tts_values[1]))) {
      waiting.push_back(row);
    } else if (!record.old_row.null) {
      record.reject(about_key("several rows of the table have this key"));
    } else if (!found.tts_isnull[2]) {
      record.place = Place::in(found, 2);
      record.old_row = composite_copy(found, 4);
    }
  });
  for (const size_t row : rows) compare(chunk, row);
  std::sort(waiting.begin(), waiting.end());
  waiting.erase(std::unique(waiting.begin(), waiting.end()), waiting.end());
  return waiting;
}

void Upsert::compare(Chunk& chunk, size_t row) {
  Record& record = chunk.record(row);
  if (record.outcome != Outcome::pending || record.old_row.null) return;
  unpack(record.old_row, old_row_);
  const bool unchanged = std::all_of(given_.begin(), given_.end(), [&](size_t index) {
    const SourceColumn& column = target_.columns()[index];
    return same(chunk.values(row)[index], field(old_row_, column.number - 1),
                target_.attribute(column));
  });
  if (unchanged) {
    record.outcome = Outcome::unchanged;
    claim(record.place);
  } else if (is_claimed(record.place)) {
    record.reject(about_key("an earlier row of the same load has this key"));
  } else if (options_.is_newer && options_.is_newer(record, target_.image_of(old_row_))) {
    record.reject({{},
                   "stale",
                   "",
                   "the table's row with this key may be from a later load: dismiss this one, and "
                   "update that row if need be"});
  }
}

// A trigger may have turned the new values back into the old ones.
void Upsert::note_change(Chunk& chunk, const Writer::Written& written) {
  Record& record = chunk.record(written.row);
  unpack(record.old_row, old_row_);
  unpack(written.new_row, new_row_);
  const Image before = target_.image_of(old_row_);
  const Image after = target_.image_of(new_row_);
  const std::string key = target_.text_of(before, options_.key);
  record.outcome = Outcome::unchanged;
  for (const size_t i : given_) {
    if (same_cell(before[i], after[i])) continue;
    record.outcome = Outcome::updated;
    const Value fields[] = {key, target_.columns()[i].name, before[i], after[i]};
    if (options_.keep_history) history_.add(fields);
  }
}

void Upsert::flush_history() {
  if (history_.size() == 0) return;
  if (!record_history_) {
    record_history_.emplace(
        fmt::format(R"(INSERT INTO {} (run_id, key, column_name, old_value, new_value)
                       SELECT $1, * FROM rinse_batch)",
                    ensure_side_table(target_, SideTableKind::history).sql_name()),
        Kind::plain, &history_);
  }
  sql::as_role(target_.owner(), [&] { record_history_->run({options_.run_id}); });
  history_.clear();
}

std::pair<Upsert::Word, uint64_t> Upsert::bit_of(const Place& place) {
  const int offset = place.item.ip_posid;
  return {{place.relation, ItemPointerGetBlockNumberNoCheck(&place.item), offset / 64},
          uint64_t{1} << (offset % 64)};
}

void Upsert::claim(const Place& place) {
  const auto [word, bit] = bit_of(place);
  claimed_[word] |= bit;
}

bool Upsert::is_claimed(const Place& place) const {
  const auto [word, bit] = bit_of(place);
  const auto found = claimed_.find(word);
  return found != claimed_.end() && (found->second & bit) != 0;
}

}  // namespace rinse::pg::load
