#include "pg/repository/run.h"

#include "pg/repository/reference.h"
#include "pg/repository/repository.h"
#include "pg/runtime/sql.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg::repository {

Run::Run(std::string_view verb, const Source& target) {
  const sql::Parameters parameters = {verb, target.sql_name(), reference(target.oid()),
                                      oid(GetUserId())};
  as_owner([&] {
    id_ = std::stoll(*sql::query(R"(
        INSERT INTO rinse.run_store (verb, target, target_table, run_by, run_by_role, started_at)
        VALUES ($1, $2, $3, pg_get_userbyid($4), $4, clock_timestamp()) RETURNING run_id)",
                                 parameters)[0][0]);
  });
}

void Run::finish(std::initializer_list<std::pair<std::string_view, uint64_t>> counts) const {
  std::vector<Value> names;
  std::vector<Value> numbers;
  for (const auto& [name, number] : counts) {
    names.emplace_back(name);
    numbers.emplace_back(number);
  }
  as_owner([&] {
    sql::execute(R"(UPDATE rinse.run_store
                    SET seconds = extract(epoch FROM clock_timestamp() - started_at),
                        counts = (SELECT coalesce(jsonb_object_agg(name, number), '{}')
                                  FROM unnest($2, $3) AS counted (name, number))
                    WHERE run_id = $1)",
                 {id_, array(names, TEXTOID), array(numbers, INT8OID)});
  });
}

}  // namespace rinse::pg::repository
