#include "pg/store/verdicts.h"

#include "pg/runtime/boundary.h"
#include "pg/sql/query.h"
#include "pg/store/reference.h"
#include "pg/store/store.h"

extern "C" {
#include <catalog/pg_class.h>
#include <miscadmin.h>
#include <storage/lmgr.h>
}

namespace rinse::pg::store {

StoredVerdicts read_verdicts(const Source& source) {
  StoredVerdicts stored;
  sql::as_role(owner(), [&] {
    for (const sql::TextRow& row : sql::query_texts(
             "SELECT key_a, key_b, same::int, rinse.column_of(keyed_by) FROM rinse.verdict_store "
             "WHERE source = $1 ORDER BY key_a, key_b",
             {reference(source.oid())})) {
      stored.verdicts.push_back({*row[0], *row[1], *row[2] == "1"});
      stored.key = row[3];
    }
  });
  return stored;
}

// An object lock, which unlike a lock on the table holds up neither writers nor VACUUM.
void lock_verdicts(const Source& source) {
  call([&] { LockDatabaseObject(RelationRelationId, source.oid(), 0, ExclusiveLock); });
}

void store_verdict(const Source& source, int key_number, const StoredVerdict& verdict) {
  const Oid user = GetUserId();
  sql::as_role(owner(), [&] {
    sql::execute(
        "INSERT INTO rinse.verdict_store VALUES ($1, $2, $3, $4, $5, pg_get_userbyid($6), now())",
        {reference(source.oid()), reference(source.oid(), key_number), verdict.key_a, verdict.key_b,
         verdict.same, oid(user)});
  });
}

void delete_verdict(const Source& source, const StoredVerdict& verdict) {
  sql::as_role(owner(), [&] {
    sql::execute("DELETE FROM rinse.verdict_store WHERE (source, key_a, key_b) = ($1, $2, $3)",
                 {reference(source.oid()), verdict.key_a, verdict.key_b});
  });
}

}  // namespace rinse::pg::store
