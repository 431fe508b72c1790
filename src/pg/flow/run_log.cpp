#include "pg/flow/run_log.h"

#include "pg/store/store.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg::flows {
namespace {

void write(FunctionRef<void()> body) {
  // After a procedure's commit there is no snapshot.
  sql::with_fresh_snapshot([&] { sql::as_role(store::owner(), body); });
}

void note_error(int64_t run_id, std::string_view error) {
  if (!error.empty()) query("INSERT INTO rinse.run_errors VALUES ($1, $2)", {run_id, error});
}

}  // namespace

// It is entered under the owner's name, so that all who may run the flow see it.
RunLog::RunLog(const Flow& flow, std::string schema) : flow_(flow), schema_(std::move(schema)) {
  const Oid caller = GetUserId();
  write([&] {
    id_ = std::stoll(*query(R"(
      INSERT INTO rinse.run_store (verb, target, run_by, run_by_role, started_at, counts)
      VALUES ('run_flow', quote_ident($1), pg_get_userbyid($2), $2, clock_timestamp(),
              jsonb_build_object('flow', $3, 'called_by', pg_get_userbyid($4), 'status', 'unfinished'))
      RETURNING run_id)",
                            {schema_, oid(flow.owner), flow.name, oid(caller)})[0][0]);
  });
}

void RunLog::add(const Outcome& outcome, std::string_view error) const {
  Names outputs;
  for (const std::string& table : outcome.tables()) {
    outputs.push_back(quote_name(schema_) + '.' + quote_name(table));
  }
  if (outputs.empty()) outputs.push_back(outcome.identity);
  write([&] {
    const std::vector<sql::TextRow> entry = query(
        R"(
      INSERT INTO rinse.run_store (verb, target, run_by, run_by_role, started_at, seconds, counts)
      VALUES ('flow step', $1[1], pg_get_userbyid($2), $2,
              clock_timestamp() - $3 * interval '1 second', $3,
              jsonb_strip_nulls(jsonb_build_object(
                'run', $4, 'step', $5, 'kind', $6, 'status', $7, 'inputs', $8, 'outputs', $1,
                'rows_in', $9, 'rows_out', $10, 'exceptions', $11::bigint)))
      RETURNING run_id)",
        {outputs, oid(flow_.owner), outcome.seconds, id_, outcome.name, name_of(outcome.kind),
         outcome.status, outcome.inputs(), outcome.rows_in, outcome.rows_out, outcome.exceptions});
    note_error(std::stoll(*entry[0][0]), error);
  });
}

void RunLog::finish(std::string_view status, std::string_view error) const {
  write([&] {
    query(R"(UPDATE rinse.run_store
             SET seconds = extract(epoch FROM clock_timestamp() - started_at),
                 counts = counts || jsonb_build_object('status', $2)
             WHERE run_id = $1)",
          {id_, status});
    note_error(id_, error);
    query(
        "SELECT pg_notify('rinse_flow', jsonb_build_object('flow', $1, 'run_id', $2, 'status', $3, "
        "'sample', $4)::text)",
        {flow_.name, id_, status, schema_ != flow_.name});
  });
}

}  // namespace rinse::pg::flows
