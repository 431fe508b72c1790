#include "pg/store/verdicts.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"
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

constexpr std::string_view link_verdicts_purpose = "link_verdicts";

// Verdicts end with the column that their keys are from. A reference is to the table itself for a
// composite primary key.
std::string is_key_of(std::string_view reference, std::string_view table) {
  return fmt::format(R"(({0} = {1} OR rinse.column_of({0}) IS NOT NULL
                         AND rinse.relation_of({0}) = rinse.relation_of({1})))",
                     reference, table);
}

template <typename... Fields>
auto select_verdicts(const Source& source, std::string_view fields,
                     std::string_view purpose = verdicts_purpose, const Source* other = nullptr) {
  const std::optional<Source> table = find_side_table(source, purpose);
  if (!table) return std::vector<sql::RowOf<Fields...>>();
  return sql::as_role(table->owner(), [&] {
    return sql::query<Fields...>(
        fmt::format("SELECT {} FROM {} WHERE {} AND {} ORDER BY key_a, key_b", fields,
                    table->sql_name(), is_key_of("keyed_by", "$1"),
                    is_key_of(other == nullptr ? "keyed_by" : "other_keyed_by", "$2")),
        {reference(source.oid()), reference((other == nullptr ? source : *other).oid())});
  });
}

void insert_verdict(const Source& source, const sql::Parameters& fields, bool of_link = false) {
  const std::string definitions = fmt::format(
      R"(keyed_by rinse.reference NOT NULL, key_a pg_catalog.text COLLATE "C" NOT NULL,
         key_b pg_catalog.text COLLATE "C" NOT NULL, same boolean NOT NULL,
         decided_by pg_catalog.name NOT NULL, decided_at pg_catalog.timestamptz NOT NULL, {})",
      of_link ? "other_keyed_by rinse.reference NOT NULL" : "marks_a integer[], marks_b integer[]");
  const Source table =
      side_table(source, of_link ? link_verdicts_purpose : verdicts_purpose, definitions, {});
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4, $5, $6{})", table.sql_name(),
                             of_link ? ", $7" : ""),
                 fields);
  });
}

// SQL about the row `t` of a verdict `v`. A row's marks are the hashes of its values but the key.
struct JudgedRow {
  JudgedRow(const Source& source, const RowKey& key, std::string_view side) {
    const std::string parts = joined(key.columns, "", [](const SourceColumn& column) {
      return fmt::format(" - {}::text", quote_text(column.name));
    });
    marks = fmt::format(R"(ARRAY(SELECT DISTINCT hashtext(rinse.fold(value))
                                 FROM jsonb_each_text(to_jsonb(t.*){}) WHERE value <> ''))",
                        parts);
    found = key.columns.size() > 1 ? fmt::format("{} = v.key_{}", key.text("t"), side)
                                   : fmt::format("{} {} rinse.try_cast(v.key_{}, NULL::{})",
                                                 key.value("t"), sql::equals(key.columns[0].type),
                                                 side, sql::base_type(key.columns[0]));
    found = fmt::format("{} t WHERE {}", source.sql_name(), found);
  }

  std::string marks;
  std::string found;
};

// A key may pass to another record, as when a table is emptied and filled again. The word that two
// rows are the same, on which one may be deleted, does not hold for a row that has lost most of its
// values.
void leave_out_lapsed(const Source& source, StoredVerdicts& stored) {
  const RowKey key(source, stored.key);
  if (!key.is_lasting() || std::ranges::count(stored.verdicts, true, &StoredVerdict::same) == 0)
    return;
  const Source table = find_side_table(source, verdicts_purpose).value();
  const auto lapsed_by = [&](std::string_view side) {
    const JudgedRow row(source, key, side);
    return fmt::format(
        R"(SELECT v.ctid FROM {0} v, {1} AND v.same AND cardinality(v.marks_{2}) >
             2 * (SELECT count(*) FROM unnest({3}) m WHERE m = ANY (v.marks_{2}))
           AND EXISTS (SELECT FROM {4}))",
        table.sql_name(), row.found, side, row.marks,
        JudgedRow(source, key, side == "a" ? "b" : "a").found);
  };
  const auto lapsed = sql::as_role(table.owner(), [&] {
    return sql::query<std::string, std::string>(
        fmt::format("SELECT key_a, key_b FROM {} WHERE ctid IN ({} UNION {})", table.sql_name(),
                    lapsed_by("a"), lapsed_by("b")));
  });
  if (lapsed.empty()) return;
  std::multiset<std::tuple<std::string, std::string>> left(lapsed.begin(), lapsed.end());
  std::erase_if(stored.verdicts, [&](const StoredVerdict& one) {
    return one.same && !left.extract({one.key_a, one.key_b}).empty();
  });
  notice(fmt::format("verdicts on {} whose rows now hold other values are not applied: {} in all, "
                     "such as that on {} and {}",
                     in_quotes(source.name()), lapsed.size(), in_quotes(std::get<0>(lapsed[0])),
                     in_quotes(std::get<1>(lapsed[0]))),
         "Give one again with rinse.decide, or withdraw it with same => NULL.");
}

std::string_view deciding_user() {
  return to_utf8(call([] { return GetUserNameFromId(GetUserId(), false); }));
}
Value time_of_deciding() {
  return {Int64GetDatum(GetCurrentTransactionStartTimestamp()), TIMESTAMPTZOID};
}

}  // namespace

StoredVerdicts read_verdicts(const Source& source, Lapsed lapsed) {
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
  if (lapsed == Lapsed::left_out) leave_out_lapsed(source, stored);
  return stored;
}

// An object lock, which unlike a lock on the table holds up neither writers nor VACUUM.
void lock_verdicts(const Source& source) {
  call([&] { LockDatabaseObject(RelationRelationId, source.oid(), 0, ExclusiveLock); });
}

void store_verdict(const Source& source, int key_number, const StoredVerdict& verdict) {
  insert_verdict(source, {reference(source.oid(), key_number), verdict.key_a, verdict.key_b,
                          verdict.same, deciding_user(), time_of_deciding()});
}

void mark_verdict(const Source& source, const std::optional<std::string>& key,
                  const StoredVerdict& verdict) {
  const Source table = find_side_table(source, verdicts_purpose).value();
  const JudgedRow a(source, RowKey(source, key), "a");
  const JudgedRow b(source, RowKey(source, key), "b");
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format(R"(UPDATE {} v SET marks_a = (SELECT {} FROM {} LIMIT 1),
                                                marks_b = (SELECT {} FROM {} LIMIT 1)
                                WHERE (key_a, key_b) = ($1, $2))",
                             table.sql_name(), a.marks, a.found, b.marks, b.found),
                 {verdict.key_a, verdict.key_b});
  });
}

LinkVerdicts read_verdicts(const Source& source, const Source& other) {
  using Name = std::optional<std::string>;
  LinkVerdicts stored;
  for (auto& [key_a, key_b, same, key, other_key] :
       select_verdicts<std::string, std::string, bool, Name, Name>(
           source, "key_a, key_b, same, rinse.column_of(keyed_by), rinse.column_of(other_keyed_by)",
           link_verdicts_purpose, &other)) {
    stored.verdicts.push_back({std::move(key_a), std::move(key_b), same});
    stored.key = key;
    stored.other_key = other_key;
  }
  return stored;
}

void store_verdict(const Source& source, int key_number, const Source& other, int other_key_number,
                   const StoredVerdict& verdict) {
  insert_verdict(source,
                 {reference(source.oid(), key_number), verdict.key_a, verdict.key_b, verdict.same,
                  deciding_user(), time_of_deciding(), reference(other.oid(), other_key_number)},
                 true);
}

void delete_verdict(const Source& source, const Source& other, const StoredVerdict& verdict) {
  const Source table = find_side_table(source, link_verdicts_purpose).value();
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format("DELETE FROM {} WHERE (key_a, key_b) = ($1, $2) AND {}",
                             table.sql_name(), is_key_of("other_keyed_by", "$3")),
                 {verdict.key_a, verdict.key_b, reference(other.oid())});
  });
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
  const auto select = [&](std::string_view purpose, std::string_view other) {
    return select_verdicts<Value, Value, Value, Value, Value, Value>(
        source, fmt::format("key_a, key_b, same, decided_by, decided_at, {}::regclass", other),
        purpose);
  };
  const auto within = select(verdicts_purpose, "NULL");
  const auto between = select(link_verdicts_purpose, "rinse.relation_of(other_keyed_by)");
  Rows rows(args);
  for (const auto* verdicts : {&within, &between}) {
    for (const auto& [key_a, key_b, same, decided_by, decided_at, other] : *verdicts)
      rows.add({key_a, key_b, same, decided_by, decided_at, other});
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
