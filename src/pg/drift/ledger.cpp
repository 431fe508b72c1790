#include "pg/drift/ledger.h"

#include <fmt/core.h>

#include "core/drift/history.h"
#include "pg/runtime/encoding.h"
#include "pg/sql/json.h"
#include "pg/sql/statement.h"
#include "pg/sql/table.h"
#include "pg/store/side_table.h"

extern "C" {
#include <access/xact.h>
#include <mb/pg_wchar.h>
#include <miscadmin.h>
#include <utils/timestamp.h>
}

namespace rinse::pg::drift {
namespace {

constexpr std::string_view log_purpose = "drift_log";
constexpr std::string_view settings_purpose = "drift_settings";

constexpr std::string_view log_columns = R"(
  run_id bigint PRIMARY KEY, loaded_at timestamp with time zone NOT NULL,
  loaded_by pg_catalog.name NOT NULL, source pg_catalog.text NOT NULL, file_digest pg_catalog.text,
  digest pg_catalog.text NOT NULL, status pg_catalog.text NOT NULL, is_upsert boolean NOT NULL,
  rows_read bigint NOT NULL, inserted bigint NOT NULL, updated bigint NOT NULL,
  deleted bigint NOT NULL, rejected bigint NOT NULL, findings pg_catalog.jsonb NOT NULL,
  accepted boolean NOT NULL, summary pg_catalog.bytea)";

constexpr std::string_view settings_columns = R"(
  column_name pg_catalog.text, measure pg_catalog.text, mute boolean NOT NULL,
  low double precision, high double precision)";

// Of a row of the log.
constexpr std::string_view reasons_to_stop =
    "jsonb_array_elements(findings) AS finding WHERE finding->>'severity' = 'stop'";

std::string caller_name() {
  return std::string(to_utf8(call([] { return GetUserNameFromId(GetUserId(), false); })));
}

Value as_json(std::span<const Finding> findings, std::string_view refusal) {
  JsonWriter json;
  json.array([&] {
    if (!refusal.empty()) {
      json.object([&] {
        json.member("measure", "load").member("severity", "stop").member("why", refusal);
      });
    }
    for (const Finding& finding : findings) {
      json.object([&] {
        json.member("column_name", finding.column.empty() ? Cell() : finding.column)
            .member("measure", rinse::name_of(finding.measure))
            .member("expected", finding.expected)
            .member("got", finding.got)
            .member("severity", rinse::name_of(finding.severity))
            .member("why", finding.why);
      });
    }
  });
  return json.value();
}

}  // namespace

Origin origin_in(Args args, int place_of_file) {
  return {args.is_null(place_of_file) ? Source(args.oid(0)).sql_name()
                                      : std::string(args.text(place_of_file)),
          std::optional<std::string>(args.optional_text(place_of_file + 1))};
}

double days_now() {
  return static_cast<double>(timestamptz_to_time_t(GetCurrentTimestamp())) / SECS_PER_DAY;
}

Ledger::Ledger(const Source& target)
    : target_(target), table_(store::find_side_table(target, log_purpose)) {}

std::optional<Error> Ledger::prepare(const Table& target) {
  std::optional<Source> table = store::find_side_table(target, log_purpose);
  if (!table) {
    if (!sql::query_one<bool>(
            R"(SELECT has_schema_privilege(CASE WHEN pg_has_role(relowner, 'USAGE')
                                   THEN $2 ELSE relowner END, relnamespace, 'CREATE') OR relpersistence = 't'
                                 FROM pg_class WHERE oid = $1)",
            {oid(target.oid()), oid(GetUserId())})) {
      return Error(
          ERRCODE_INSUFFICIENT_PRIVILEGE,
          fmt::format("no table can be made for the deliveries of {}", in_quotes(target.name())),
          fmt::format("Grant its owner CREATE on the schema {}.", quote_name(target.schema())));
    }
    target.lock_for_additions();
    table = store::find_side_table(target, log_purpose);
  }
  if (!table) {
    table =
        store::create_beside(target, store::free_name_for(target, log_purpose), log_columns, "");
    store::record_side_table(target, log_purpose, *table, store::Fate::goes_with_source);
  }
  try {
    store::require_same_owner(target, "deliveries", *table);
  } catch (const Error& error) {
    return error;
  }
  return std::nullopt;
}

std::string Ledger::visible() const {
  const bool sees_all = Table(table_->oid()).is_wholly_readable();
  return sees_all ? "true" : "loaded_by = " + quote_text(caller_name());
}

std::vector<Delivery> Ledger::history(bool with_stopped) const {
  if (!table_) return {};
  const std::string query = fmt::format(
      R"(WITH kept AS NOT MATERIALIZED (SELECT * FROM {0} WHERE summary IS NOT NULL AND {1})
         SELECT run_id, extract(epoch FROM loaded_at)::float8 / 86400,
                status = 'loaded', is_upsert, ARRAY(SELECT coalesce(finding->>'column_name', '')
                FROM {2} AND accepted AND finding->>'measure' <> 'load'), summary
         FROM ((SELECT * FROM kept WHERE status = 'loaded' OR status = 'stopped' AND accepted
                ORDER BY run_id DESC LIMIT $1) UNION ALL
               (SELECT * FROM kept WHERE status = 'stopped' AND NOT accepted
                ORDER BY run_id DESC LIMIT $2)) AS latest ORDER BY run_id)",
      table_->sql_name(), visible(), reasons_to_stop);
  std::vector<Delivery> deliveries;
  const auto take = [&](std::span<const Value> fields) {
    if (fields[5].type != BYTEAOID) return;
    auto summary =
        rinse::drift::from_bytes(bytes_of(fields[5].datum), GetDatabaseEncoding() == PG_SQL_ASCII);
    if (!summary) return;
    Delivery& delivery = deliveries.emplace_back();
    sql::read(fields[0], delivery.run_id);
    sql::read(fields[1], delivery.received);
    sql::read(fields[2], delivery.is_loaded);
    sql::read(fields[3], delivery.is_keyed);
    sql::read(fields[4], delivery.accepted);
    delivery.summary = std::move(*summary);
  };
  constexpr uint64_t most = rinse::drift::remembered_deliveries;
  sql::as_role(table_->owner(), [&] {
    sql::execute(query, {most, with_stopped ? most / 4 : 0}, sql::Sees::latest_unnoted, take);
  });
  return deliveries;
}

std::vector<rinse::drift::Setting> Ledger::settings() const {
  const std::optional<Source> table = store::find_side_table(target_, settings_purpose);
  if (!table) return {};
  using Bound = std::optional<double>;
  std::vector<rinse::drift::Setting> settings;
  for (const auto& [column, measure, mute, low, high] : sql::as_role(table->owner(), [&] {
         return sql::query<std::string, std::optional<std::string>, bool, Bound, Bound>(
             "SELECT coalesce(column_name, ''), measure, mute, low, high FROM " + table->sql_name(),
             {}, sql::Sees::latest_unnoted);
       })) {
    settings.push_back({column, std::nullopt, mute, low, high});
    if (measure) settings.back().measure = choose<rinse::drift::Measure>(*measure);
  }
  return settings;
}

void Ledger::add(const Delivery& delivery, const Origin& origin, const Counts& counts,
                 std::span<const Finding> findings, std::string_view refusal) const {
  const sql::Parameters row = {delivery.run_id,
                               caller_name(),
                               origin.source,
                               origin.file_digest.value_or(""),
                               fmt::format("{:016x}", delivery.summary.digest),
                               delivery.is_loaded ? "loaded" : "stopped",
                               delivery.is_keyed,
                               delivery.summary.rows,
                               counts.inserted,
                               counts.updated,
                               counts.deleted,
                               counts.rejected,
                               as_json(findings, refusal),
                               bytes(rinse::drift::to_bytes(delivery.summary))};
  sql::as_role(table_->owner(), [&] {
    sql::execute(
        fmt::format(R"(INSERT INTO {} VALUES ($1, clock_timestamp(), $2, $3, nullif($4, ''), $5,
                                  $6, $7, $8, $9, $10, $11, $12, $13, false, $14))",
                    table_->sql_name()),
        row);
  });
}

// It can wait for a later load, and so must neither block nor cause a serialization failure.
void Ledger::forget_before(int64_t run_id) const {
  if (IsolationUsesXactSnapshot()) return;
  const sql::Parameters parameters = {run_id, caller_name()};
  sql::as_role(table_->owner(), [&] {
    sql::execute(fmt::format(R"(UPDATE {0} SET summary = NULL WHERE run_id = ANY (ARRAY(
                                  SELECT run_id FROM {0} WHERE summary IS NOT NULL AND run_id < $1
                                    AND loaded_by = $2 FOR UPDATE SKIP LOCKED)))",
                             table_->sql_name()),
                 parameters);
  });
}

void Ledger::list(std::optional<std::string_view> file_digest,
                  FunctionRef<void(std::span<const Value>)> visit) const {
  if (!table_) return;
  // Roles that fill the same rows must know which files the others have loaded. Under row
  // security, one learns that only of a file that it has itself.
  const bool shares_rows = sql::query_one<bool>(
      "SELECT has_any_column_privilege($1, 'INSERT') AND ($2 OR NOT row_security_active($1))",
      {oid(target_.oid()), file_digest.has_value()});
  const std::string query = fmt::format(
      R"(SELECT run_id, loaded_at, source, digest, rows_read, inserted, updated, deleted, rejected,
                (SELECT string_agg(concat_ws(': ', finding->>'column_name', finding->>'why'), '; ')
                 FROM {0}), status, accepted, file_digest
         FROM {1} WHERE {4} AND {2}
         UNION ALL
         SELECT run_id, loaded_at, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, status, accepted,
                file_digest
         FROM {1} WHERE {4} AND {3} AND NOT ({2}) ORDER BY run_id)",
      reasons_to_stop, table_->sql_name(), visible(), shares_rows,
      file_digest ? "file_digest = " + quote_text(*file_digest) : "true");
  sql::as_role(table_->owner(), [&] { sql::execute(query, {}, sql::Sees::latest_unnoted, visit); });
}

std::optional<int64_t> Ledger::accept(std::optional<int64_t> run_id) const {
  if (!table_) return std::nullopt;
  const std::vector<int64_t> accepted = sql::as_role(table_->owner(), [&] {
    return sql::query<int64_t>(fmt::format(R"(UPDATE {0} SET accepted = true WHERE run_id = (
                         SELECT max(run_id) FROM {0}
                         WHERE run_id = coalesce($1, run_id) AND status <> 'undone' AND summary IS NOT NULL
                           AND EXISTS (SELECT FROM {1} AND finding->>'measure' <> 'load'))
                       RETURNING run_id)",
                                           table_->sql_name(), reasons_to_stop),
                               {run_id ? Value(*run_id) : null_of(INT8OID)});
  });
  return accepted.empty() ? std::nullopt : std::optional(accepted[0]);
}

void Ledger::mark_undone(int64_t run_id) const {
  if (!table_) return;
  sql::as_role(table_->owner(), [&] {
    sql::execute(
        fmt::format("UPDATE {} SET status = 'undone' WHERE run_id = $1 AND status = 'loaded'",
                    table_->sql_name()),
        {run_id});
  });
}

void store_setting(const Source& target, const rinse::drift::Setting& setting) {
  const Source table = store::side_table(target, settings_purpose, settings_columns, {});
  const auto bound = [](std::optional<double> value) {
    return value ? Value(*value) : null_of(FLOAT8OID);
  };
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format(R"(WITH former AS (DELETE FROM {0} WHERE coalesce(column_name, '') = $1
                                                         AND coalesce(measure, '') = $2)
                       INSERT INTO {0} SELECT nullif($1, ''), nullif($2, ''), $3, $4, $5
                       WHERE $3 OR num_nonnulls($4, $5) > 0)",
                             table.sql_name()),
                 {setting.column, setting.measure ? rinse::name_of(*setting.measure) : "",
                  setting.mute, bound(setting.low), bound(setting.high)});
  });
}

}  // namespace rinse::pg::drift
