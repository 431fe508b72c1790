#include "pg/write/exception_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/memory.h"
#include "core/column/hash.h"
#include "pg/runtime/context.h"
#include "pg/runtime/function.h"
#include "pg/sql/as_text.h"
#include "pg/store/reference.h"
#include "pg/store/store.h"
#include "pg/write/closing.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <access/htup_details.h>
#include <miscadmin.h>
#include <utils/uuid.h>
}

namespace rinse::pg {
namespace {

// The batch's columns before the target's own.
constexpr Oid leading_types[] = {INT4OID, UUIDOID, TEXTOID, JSONBOID, JSONBOID};

std::vector<Oid> batch_types(const Table& target) {
  std::vector<Oid> types(std::begin(leading_types), std::end(leading_types));
  types.resize(types.size() + target.columns().size(), TEXTOID);
  return types;
}

// A digest is the XOR of its source's hash and those of its named cells, so that a cell can be
// taken out when its column is renamed or dropped. NULLs count for nothing, as in a column just
// added.
class Digest {
 public:
  explicit Digest(const pg_uuid_t& start = {}) : bytes_(start) {}

  void toggle(std::string_view name, Cell cell) {
    if (is_null(cell)) return;
    const std::string text = fmt::format("{}:{}{}", name.size(), name, cell);
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(text.data(), text.size()));
    for (size_t i = 0; i < UUID_LEN; ++i) bytes_.data[i] ^= hash.digest[i];
  }

  Value value() const {
    return {PointerGetDatum(new (allocate(sizeof(pg_uuid_t))) pg_uuid_t(bytes_)), UUIDOID};
  }

 private:
  pg_uuid_t bytes_;
};

Value digest_of(std::string_view source, const Table& target, const Image& image) {
  Digest digest;
  digest.toggle("", source);
  for (size_t i = 0; i < image.size(); ++i) digest.toggle(target.columns()[i].name, image[i]);
  return digest.value();
}

// SQL for whether the target has the row that the resolved exception `e` became.
std::string is_still_there(const Table& target, const std::vector<SourceColumn>& key) {
  const auto text_in = [](const std::string& name) {
    return fmt::format("coalesce(e.rinse_details->'key'->>{}, e.{})", quote_text(name),
                       quote_name(name));
  };
  const std::string parts = joined(key, " AND ", [&](const SourceColumn& column) {
    const std::string equal = exception_sql::has_key(target, {&column, 1}, text_in);
    if (key.size() == 1 || target.attribute(column).attnotnull) return equal;
    return fmt::format("({} OR {} AND e.rinse_details->'key'->{} = 'null')", equal,
                       target.matches("t", column, std::nullopt), quote_text(column.name));
  });
  return fmt::format("EXISTS (SELECT FROM {} t WHERE {})", target.sql_name(), parts);
}

// SQL for whether a load has come without the bad row, and the corrected row is no longer as it
// was. `wanted.met` is another row if the correction was to the key.
std::string is_overwritten(int64_t last_load) {
  return fmt::format(R"((e.rinse_run_id < {} AND wanted.met @> (e.rinse_details->'key')
                         AND NOT e.rinse_details->'met' @> wanted.met))",
                     last_load);
}

}  // namespace

int64_t last_load_into(const Table& target, int64_t run_id) {
  return store::query<int64_t>(R"(SELECT coalesce(max(run_id), 0) FROM rinse.run_store
                                  WHERE target_table = $1 AND verb = 'load' AND run_id < $2)",
                               {store::reference(target.oid()), run_id})[0];
}

RINSE_FUNCTION(renamed_digest) {
  if (args.is_null(0)) return {};
  Digest digest(*args.pointer<pg_uuid_t>(0));
  for (const int name : {2, 3}) {
    if (!args.is_null(1) && !args.is_null(name)) digest.toggle(args.text(name), args.text(1));
  }
  return digest.value();
}

bool is_named(const SourceColumn& column, const Reasons& reasons) {
  return std::ranges::any_of(reasons, [&](const Reason& reason) {
    return std::ranges::count(reason.columns, column.name) > 0;
  });
}

std::string comment_on(const Reasons& reasons) {
  return joined(reasons, "; ", [](const Reason& reason) {
    std::string text = joined(reason.columns, ", ", std::identity());
    text += (text.empty() ? "" : ": ") + reason.text;
    return reason.kind == "rule" ? fmt::format("{} (rule {})", text, reason.rule) : text;
  });
}

void write_reasons(JsonWriter& json, const Reasons& reasons) {
  json.key("reasons").array([&] {
    for (const Reason& reason : reasons) {
      json.object([&] {
        json.key("columns").texts(reason.columns);
        json.member("kind", reason.kind).member("reason", reason.text);
        if (!reason.rule.empty()) json.member("rule", reason.rule);
      });
    }
  });
}

void write_image(JsonWriter& json, const Table& target, const Image& image,
                 const std::vector<bool>& given) {
  json.object([&] {
    for (size_t i = 0; i < image.size(); ++i) {
      if (given.empty() || given[i] || !is_null(image[i]))
        json.member(target.columns()[i].name, image[i]);
    }
  });
}

// A row must fit a page, and only values longer than a pointer to them can be kept outside it.
std::vector<std::string> omit_excess(const Table& target, Image& cells, const Reasons& reasons) {
  constexpr size_t longest_kept_inside = 24;
  // The rest is for the other columns, and for corrections.
  size_t room = MaxHeapTupleSize * 7 / 8;
  std::vector<std::string> omitted;
  if (cells.size() * longest_kept_inside <= room) return omitted;
  std::vector<size_t> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](size_t i) { return is_named(target.columns()[i], reasons); });
  for (const size_t i : order) {
    const size_t size = is_null(cells[i]) ? 0 : std::min(1 + cells[i].size(), longest_kept_inside);
    if (size <= room) {
      room -= size;
    } else {
      omitted.push_back(target.columns()[i].name);
      cells[i] = {};
    }
  }
  return omitted;
}

ExceptionLog::ExceptionLog(const Table& target, int64_t run_id, Repeats repeats,
                           const std::vector<SourceColumn>& key)
    : target_(target),
      table_(ensure_side_table(target, SideTableKind::exceptions)),
      run_id_(run_id),
      batch_(batch_types(target)),
      insert_(statement_text(repeats, key),
              repeats == Repeats::none ? Statement::Kind::plain : Statement::Kind::lookup,
              &batch_) {}

// An earlier exception that stands in for a repeat takes this run's number, so that it is not
// used twice: two equal rows of one source stay two exceptions, in constant memory.
std::string ExceptionLog::statement_text(Repeats repeats,
                                         const std::vector<SourceColumn>& key) const {
  std::string fields = "c1, c2, c3, c4";
  for (size_t i = 0; i < target_.columns().size(); ++i) {
    fields += fmt::format(", c{}", std::size(leading_types) + i);
  }
  const std::string table = table_.sql_name();
  const std::string insert = fmt::format(
      R"(INSERT INTO {} (rinse_run_id, rinse_digest, rinse_comment, rinse_original, rinse_details{}{})
         SELECT $1, {})",
      table, target_.columns().empty() ? "" : ", ", column_list(target_.columns()), fields);

  const auto has_earlier = [&] {
    return sql::execute(
        fmt::format("SELECT FROM {} WHERE rinse_digest IS NOT NULL LIMIT 1", table));
  };
  if (repeats == Repeats::none || sql::as_role(table_.owner(), has_earlier) == 0) {
    return insert + " FROM rinse_batch";
  }

  std::string stands_in =
      repeats == Repeats::open ? "rinse_status = 'open'" : "rinse_status <> 'resolved'";
  // A flagged row has just been written over its correction.
  if (!key.empty()) {
    stands_in +=
        fmt::format(" OR wanted.set_aside AND {} IS NOT TRUE AND {}",
                    is_overwritten(last_load_into(target_, run_id_)), is_still_there(target_, key));
  }
  return fmt::format(
      R"(WITH offered AS (SELECT *, row_number() OVER (PARTITION BY c1 ORDER BY c0) AS place
                          FROM rinse_batch),
         earlier AS (SELECT c1, rinse_id, row_number() OVER (PARTITION BY c1) AS place
                     FROM (SELECT c1, count(*), every(c4->>'origin' = 'load') AS set_aside,
                                  min(c4->>'met')::jsonb AS met
                           FROM rinse_batch GROUP BY c1) wanted,
                       LATERAL (SELECT e.rinse_id FROM {0} e
                                WHERE rinse_digest = wanted.c1 AND rinse_run_id < $1 AND ({1})
                                LIMIT wanted.count) e),
         matched AS (SELECT * FROM offered LEFT JOIN earlier USING (c1, place)),
         seen AS (UPDATE {0} e
                  SET rinse_run_id = $1,
                      rinse_comment = CASE WHEN e.rinse_details ? 'tried' THEN e.rinse_comment
                                           ELSE m.c2 END,
                      rinse_details = CASE
                        WHEN NOT e.rinse_details ? 'tried' THEN e.rinse_details || m.c4
                        WHEN m.c4 ? 'met' THEN jsonb_set(e.rinse_details, '{{met}}', m.c4->'met')
                        ELSE e.rinse_details END
                        || jsonb_strip_nulls(jsonb_build_object(
                             'source', m.c4->'source', 'source_row', m.c4->'source_row',
                             'horizon', m.c4->'horizon', 'first_run',
                             coalesce(e.rinse_details->>'first_run', e.rinse_run_id::text)))
                  FROM matched m
                  WHERE e.rinse_id = m.rinse_id
                    AND e.rinse_id = ANY (ARRAY(SELECT rinse_id FROM earlier)))
         {2} FROM matched WHERE rinse_id IS NULL ORDER BY c0)",
      table, stands_in, insert);
}

void ExceptionLog::write_conventions(JsonWriter& json) const {
  json.key("conventions").object([&] {
    for (size_t i = 0; i < provenance.conventions.size(); ++i) {
      if (provenance.conventions[i].empty()) continue;
      json.member(target_.columns()[i].name, provenance.conventions[i]);
    }
  });
}

Value ExceptionLog::details_of(const Exception& exception,
                               const std::vector<std::string>& omitted) const {
  JsonWriter json;
  json.object([&] {
    json.member("version", "1").member("origin", exception.origin);
    write_reasons(json, exception.reasons);
    if (exception.stored != nullptr) write_image(json.key("stored"), target_, *exception.stored);
    if (exception.original != nullptr) write_image(json.key("tried"), target_, exception.values);
    if (exception.met != nullptr)
      write_image(json.key("met"), target_, *exception.met, provenance.given);
    if (exception.sought != nullptr) {
      write_image(json.key("sought"), target_, *exception.sought,
                  std::vector<bool>(exception.sought->size()));
    }
    if (!omitted.empty()) json.key("omitted").texts(omitted);
    if (!provenance.conventions.empty()) write_conventions(json);
    if (!provenance.upsert_on.empty()) json.key("upsert_on").texts(provenance.upsert_on);
    if (!provenance.horizon.empty()) json.key("horizon").texts(provenance.horizon);
    if (!provenance.newer_by.empty()) json.key("newer_by").texts(provenance.newer_by);
    if (!is_null(exception.as_of)) json.member("as_of", exception.as_of);
    if (!is_null(exception.source_row)) {
      json.member("source", provenance.source).member("source_row", exception.source_row);
    }
    if (!provenance.keep_history) json.member("history", "off");
    if (!provenance.dirty_column.empty()) json.key("dirty").texts(provenance.dirty_column);
  });
  return json.value();
}

void ExceptionLog::add(const Exception& exception) {
  const Image& original = exception.original != nullptr ? *exception.original : exception.values;
  JsonWriter json;
  write_image(json, target_, original, provenance.given);
  Image cells = exception.values;
  const std::vector<std::string> omitted = omit_excess(target_, cells, exception.reasons);
  std::vector<Value> fields = {
      static_cast<int32_t>(batch_.size()),
      exception.source ? digest_of(*exception.source, target_, original) : Value(),
      comment_on(exception.reasons), json.value(), details_of(exception, omitted)};
  fields.insert(fields.end(), cells.begin(), cells.end());
  batch_.add(fields);
}

uint64_t ExceptionLog::flush() {
  if (batch_.size() == 0) return written_;
  const Oid caller = GetUserId();
  try {
    sql::as_role(table_.owner(), [&] { written_ += insert_.run({run_id_}); });
  } catch (const ServerError& error) {
    // A constraint that the owner has added would show the row as the owner may see it.
    if (caller != table_.owner()) error.data->detail = nullptr;
    throw;
  }
  batch_.clear();
  return written_;
}

// A retry locks the exception first and then the row, so this must not wait for it.
void ExceptionLog::close_flag(const Image& stored, std::string_view status) {
  if (!close_flag_) {
    close_flag_.emplace(fmt::format(R"(UPDATE {0} SET {1} WHERE rinse_id = (
                         SELECT e.rinse_id FROM {0} e
                         WHERE e.rinse_digest = $1 AND e.rinse_status = 'open' AND NOT {2}
                         LIMIT 1 FOR UPDATE SKIP LOCKED))",
                                    table_.sql_name(), exception_sql::closing("$2", "0"),
                                    exception_sql::is_edited(target_, table_)),
                        Statement::Kind::lookup);
  }
  sql::as_role(table_.owner(), [&] {
    close_flag_->run({digest_of(stored_rows, target_, stored), status});
  });
}

void ExceptionLog::restate_conventions(std::vector<std::string> conventions) {
  if (provenance.conventions.empty() || provenance.conventions == conventions) return;
  provenance.conventions = std::move(conventions);
  JsonWriter patch;
  patch.object([&] { write_conventions(patch); });
  sql::as_role(table_.owner(), [&] {
    sql::execute(
        fmt::format("UPDATE {} SET rinse_details = rinse_details || $1 WHERE rinse_run_id = $2",
                    table_.sql_name()),
        {patch.value(), run_id_});
  });
}

}  // namespace rinse::pg
