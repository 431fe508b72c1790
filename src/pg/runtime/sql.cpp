#include "pg/runtime/sql.h"

#include "pg/runtime/context.h"
#include "pg/runtime/text_output.h"

extern "C" {
#include <access/xact.h>
#include <executor/spi.h>
#include <miscadmin.h>
#include <utils/builtins.h>
#include <utils/guc.h>
#include <utils/snapmgr.h>
}

namespace rinse::pg::sql {
namespace {

void run(std::string_view statement, const Parameters& parameters) {
  std::vector<Oid> types;
  std::vector<Datum> datums;
  std::string nulls;
  for (const Value& parameter : parameters) {
    types.push_back(parameter.type);
    datums.push_back(parameter.datum);
    nulls.push_back(parameter.null ? 'n' : ' ');
  }
  const char* text = c_string(statement);
  const int status = call([&] {
    return SPI_execute_with_args(text, static_cast<int>(types.size()), types.data(), datums.data(),
                                 nulls.data(), false, 0);
  });
  if (status < 0) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED, "cannot run " + in_quotes(statement) + " here", {},
                SPI_result_code_string(status));
  }
}

}  // namespace

void connected(FunctionRef<void()> body) {
  call([] { SPI_connect(); });
  body();
  call([] { SPI_finish(); });
}

uint64_t execute(std::string_view statement, const Parameters& parameters) {
  uint64_t processed = 0;
  connected([&] {
    run(statement, parameters);
    processed = SPI_processed;
  });
  return processed;
}

std::vector<Row> query(std::string_view statement, const Parameters& parameters) {
  std::vector<Row> rows;
  connected([&] {
    run(statement, parameters);
    const SPITupleTable* result = SPI_tuptable;
    if (result == nullptr) return;
    rows.assign(result->numvals, Row(result->tupdesc->natts));
    for (int column = 0; column < result->tupdesc->natts; ++column) {
      TextOutput output(TupleDescAttr(result->tupdesc, column)->atttypid);
      for (size_t row = 0; row < rows.size(); ++row) {
        bool null = false;
        const Datum datum = SPI_getbinval(result->vals[row], result->tupdesc, column + 1, &null);
        if (!null) rows[row][column] = output(datum);
      }
    }
  });
  return rows;
}

void as_role(Oid role, FunctionRef<void()> body) {
  Oid caller = InvalidOid;
  int restrictions = 0;
  GetUserIdAndSecContext(&caller, &restrictions);
  SetUserIdAndSecContext(
      role, restrictions | SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
  const int settings_level = NewGUCNestLevel();
  call([] {
    set_config_option("search_path", "pg_catalog, pg_temp", PGC_USERSET, PGC_S_SESSION,
                      GUC_ACTION_SAVE, true, 0, false);
  });
  body();
  call([&] { AtEOXact_GUC(false, settings_level); });
  SetUserIdAndSecContext(caller, restrictions);
}

void with_fresh_snapshot(FunctionRef<void()> body) {
  call([] {
    CommandCounterIncrement();
    PushActiveSnapshot(GetTransactionSnapshot());
  });
  body();
  call([] { PopActiveSnapshot(); });
}

std::string quote_name(std::string_view name) {
  const char* text = c_string(name);
  return std::string(to_utf8(call([&] { return quote_identifier(text); })));
}

std::string quote_text(std::string_view text) {
  const char* server_text = c_string(text);
  return std::string(to_utf8(call([&] { return quote_literal_cstr(server_text); })));
}

}  // namespace rinse::pg::sql
