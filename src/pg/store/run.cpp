#include "pg/store/run.h"

#include "pg/runtime/boundary.h"
#include "pg/store/reference.h"
#include "pg/store/reviewer.h"
#include "pg/store/store.h"

extern "C" {
#include <miscadmin.h>
#include <utils/timestamp.h>
}

namespace rinse::pg::store {
namespace {

int64_t next_id(std::string_view verb) {
  const std::string name = "rinse." + std::string(verb);
  call([&] { PreventCommandIfReadOnly(name.c_str()); });
  return query<int64_t>("SELECT nextval('rinse.run_store_run_id_seq')")[0];
}

}  // namespace

Run::Run(std::string_view verb, std::string target, Oid role, double seconds_so_far)
    : id_(next_id(verb)),
      started_at_(GetCurrentTimestamp() - static_cast<int64_t>(seconds_so_far * USECS_PER_SEC)),
      verb_(verb),
      target_(std::move(target)),
      role_(role) {}

Run::Run(std::string_view verb, const Source& target)
    : Run(verb, target.sql_name(), acting_role()) {
  table_ = target.oid();
}

void Run::finish(std::initializer_list<std::pair<std::string_view, uint64_t>> counts) const {
  const std::string members = joined(counts, ", ", [](const auto& count) {
    return '"' + std::string(count.first) + "\": " + std::to_string(count.second);
  });
  save(parsed('{' + members + '}', JSONBOID), true);
}

void Run::save(const Value& counts, bool ended, std::string_view error) const {
  Value table = reference(table_);
  table.null = table_ == InvalidOid;
  execute(R"(INSERT INTO rinse.run_store AS run
             VALUES ($1, $2, $3, $4, pg_get_userbyid($5), $5, $6,
                     CASE WHEN $7 THEN extract(epoch FROM clock_timestamp() - $6) END, $8)
             ON CONFLICT (run_id)
               DO UPDATE SET seconds = excluded.seconds, counts = run.counts || excluded.counts)",
          {id_, verb_, target_, table, oid(role_),
           Value(TimestampTzGetDatum(started_at_), TIMESTAMPTZOID), ended, counts});
  if (!error.empty()) execute("INSERT INTO rinse.run_errors VALUES ($1, $2)", {id_, error});
}

}  // namespace rinse::pg::store
