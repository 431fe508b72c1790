#include "pg/store/verdicts.h"

#include <fmt/core.h>

#include "pg/runtime/rows.h"
#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

extern "C" {
#include <access/xact.h>
#include <catalog/pg_class.h>
#include <commands/trigger.h>
#include <miscadmin.h>
#include <storage/lmgr.h>
#include <utils/rel.h>
}

namespace rinse::pg::store {
namespace {

constexpr std::string_view verdicts_purpose = "verdicts";

// Verdicts end with the column that their keys are from. `keyed_by` is the table itself for a
// composite primary key.
constexpr std::string_view has_key = R"(keyed_by = $1 OR rinse.column_of(keyed_by) IS NOT NULL
                                        AND rinse.relation_of(keyed_by) = rinse.relation_of($1))";

template <typename... Fields>
auto select_verdicts(const Source& source, std::string_view fields) {
  const std::optional<Source> table = find_side_table(source, verdicts_purpose);
  if (!table) return std::vector<sql::RowOf<Fields...>>();
  return sql::as_role(table->owner(), [&] {
    return sql::query<Fields...>(fmt::format("SELECT {} FROM {} WHERE {} ORDER BY key_a, key_b",
                                             fields, table->sql_name(), has_key),
                                 {reference(source.oid())});
  });
}

void insert_verdict(const Source& source, const sql::Parameters& fields) {
  const Source table = side_table(source, verdicts_purpose,
                                  R"(keyed_by rinse.reference NOT NULL,
                                     key_a pg_catalog.text COLLATE "C" NOT NULL,
                                     key_b pg_catalog.text COLLATE "C" NOT NULL, same boolean NOT NULL,
                                     decided_by pg_catalog.name NOT NULL,
                                     decided_at pg_catalog.timestamptz NOT NULL)",
                                  {});
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4, $5, $6)", table.sql_name()),
                 fields);
  });
}

}  // namespace

StoredVerdicts read_verdicts(const Source& source) {
  if (!query<bool>("SELECT true FROM rinse.verdict_store WHERE source = $1 LIMIT 1",
                   {reference(source.oid())})
           .empty()) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("the verdicts on {} are stored as an earlier release stored them",
                            in_quotes(source.name())),
                "Run ALTER EXTENSION pg_rinse UPDATE.");
  }
  StoredVerdicts stored;
  for (auto& [key_a, key_b, same, key] :
       select_verdicts<std::string, std::string, bool, std::optional<std::string>>(
           source, "key_a, key_b, same, rinse.column_of(keyed_by)")) {
    stored.verdicts.push_back({std::move(key_a), std::move(key_b), same});
    stored.key = key;
  }
  return stored;
}

// An object lock, which unlike a lock on the table holds up neither writers nor VACUUM.
void lock_verdicts(const Source& source) {
  call([&] { LockDatabaseObject(RelationRelationId, source.oid(), 0, ExclusiveLock); });
}

void store_verdict(const Source& source, int key_number, const StoredVerdict& verdict) {
  const std::string_view user = to_utf8(call([] { return GetUserNameFromId(GetUserId(), false); }));
  insert_verdict(
      source, {reference(source.oid(), key_number), verdict.key_a, verdict.key_b, verdict.same,
               user, Value(Int64GetDatum(GetCurrentTransactionStartTimestamp()), TIMESTAMPTZOID)});
}

void delete_verdict(const Source& source, const StoredVerdict& verdict) {
  const Source table = find_side_table(source, verdicts_purpose).value();
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format("DELETE FROM {} WHERE (key_a, key_b) = ($1, $2)", table.sql_name()),
                 {verdict.key_a, verdict.key_b});
  });
}

RINSE_FUNCTION(verdicts_of) {
  const Source source(args.oid(0));
  source.require_ownership();
  const auto verdicts = select_verdicts<Value, Value, Value, Value, Value>(
      source, "key_a, key_b, same, decided_by, decided_at");
  Rows rows(args);
  for (const auto& [key_a, key_b, same, decided_by, decided_at] : verdicts) {
    rows.add({key_a, key_b, same, decided_by, decided_at});
  }
  return Rows::done();
}

RINSE_FUNCTION(restore_verdict) {
  const auto* trigger = reinterpret_cast<TriggerData*>(args.info()->context);
  if (!CALLED_AS_TRIGGER(args.info()) || trigger->tg_trigslot == nullptr ||
      RelationGetNamespace(trigger->tg_relation) != schema()) {
    throw Error(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED,
                "restore_verdict is the trigger of rinse.verdict_store");
  }
  TupleTableSlot& row = *trigger->tg_trigslot;
  call([&] { slot_getallattrs(&row); });
  // A dump may leave the table out.
  const auto relation = static_cast<Oid>(DatumGetInt64(row.tts_values[0]) >> column_bits);
  if (row.tts_isnull[0] || relation == InvalidOid) return pointer(nullptr);
  const Source source(relation);
  source.require_ownership();
  insert_verdict(source, {field(row, 1), field(row, 2), field(row, 3), field(row, 4), field(row, 5),
                          field(row, 6)});
  return pointer(trigger->tg_trigtuple);
}

}  // namespace rinse::pg::store
