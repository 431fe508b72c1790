#include "pg/runtime/sql.h"

#include <fmt/core.h>

#include "pg/runtime/compat.h"
#include "pg/runtime/context.h"
#include "pg/runtime/text_output.h"

extern "C" {
#include <access/htup_details.h>
#include <access/xact.h>
#include <catalog/pg_operator.h>
#include <executor/spi.h>
#include <miscadmin.h>
#include <utils/builtins.h>
#include <utils/guc.h>
#include <utils/lsyscache.h>
#include <utils/plancache.h>
#include <utils/snapmgr.h>
#include <utils/syscache.h>
#include <utils/typcache.h>
}

namespace rinse::pg::sql {
namespace {

// Returns the level to which AtEOXact_GUC() goes back.
int search_catalog_only() {
  const int settings_level = NewGUCNestLevel();
  call([] {
    set_config_option("search_path", "pg_catalog, pg_temp", PGC_USERSET, PGC_S_SESSION,
                      GUC_ACTION_SAVE, true, 0, false);
  });
  return settings_level;
}

void run(std::string_view statement, const Parameters& parameters, Author author,
         bool sees_latest = false) {
  std::vector<Oid> types;
  std::vector<Datum> datums;
  std::string nulls;
  for (const Value& parameter : parameters) {
    types.push_back(parameter.type);
    datums.push_back(parameter.datum);
    nulls.push_back(parameter.null ? 'n' : ' ');
  }
  int status = 0;
  if (author == Author::user) {
    const char* text = c_string(statement);
    status = call([&] {
      return SPI_execute_with_args(text, static_cast<int>(types.size()), types.data(),
                                   datums.data(), nulls.data(), false, 0);
    });
  } else {
    SPIPlanPtr plan = prepare(statement, types, CURSOR_OPT_PARALLEL_OK);
    status = call([&] {
      return SPI_execute_snapshot(plan, datums.data(), nulls.data(),
                                  sees_latest ? GetLatestSnapshot() : InvalidSnapshot,
                                  InvalidSnapshot, false, true, 0);
    });
  }
  if (status < 0) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED, "cannot run " + in_quotes(statement) + " here", {},
                SPI_result_code_string(status));
  }
}

std::vector<Row> rows_of(FunctionRef<void()> run_query) {
  std::vector<Row> rows;
  connected([&] {
    run_query();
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

}  // namespace

void connected(FunctionRef<void()> body) {
  call([] { SPI_connect(); });
  body();
  call([] { SPI_finish(); });
}

SPIPlanPtr prepare(std::string_view statement, std::vector<Oid> parameter_types,
                   int cursor_options) {
  const char* text = c_string(statement);
  const int settings_level = search_catalog_only();
  return call([&] {
    SPIPlanPtr plan = SPI_prepare_cursor(text, static_cast<int>(parameter_types.size()),
                                         parameter_types.data(), cursor_options);
    AtEOXact_GUC(false, settings_level);
    // Another search_path is all that would have a plan that is not kept analysed again.
    const List* sources = SPI_plan_get_plan_sources(plan);
    for (int i = 0; i < list_length(sources); ++i) {
      auto* source = static_cast<CachedPlanSource*>(list_nth(sources, i));
      if (source->search_path == nullptr) continue;
      source->search_path = compat::search_path_in(source->query_context);
    }
    return plan;
  });
}

uint64_t execute(std::string_view statement, const Parameters& parameters, Author author) {
  uint64_t processed = 0;
  connected([&] {
    run(statement, parameters, author);
    processed = SPI_processed;
  });
  return processed;
}

std::vector<Row> query(std::string_view statement, const Parameters& parameters, Author author) {
  return rows_of([&] { run(statement, parameters, author); });
}

std::vector<Row> query_latest(std::string_view statement, const Parameters& parameters) {
  return rows_of([&] { run(statement, parameters, Author::extension, true); });
}

void as_role(Oid role, FunctionRef<void()> body) {
  Oid caller = InvalidOid;
  int restrictions = 0;
  GetUserIdAndSecContext(&caller, &restrictions);
  SetUserIdAndSecContext(
      role, restrictions | SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
  const int settings_level = search_catalog_only();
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

std::string equals(Oid type) {
  const Oid equality = call([&] { return lookup_type_cache(type, TYPECACHE_EQ_OPR)->eq_opr; });
  if (equality == InvalidOid) {
    throw Error(ERRCODE_UNDEFINED_FUNCTION,
                fmt::format("type {} has no equality, so it cannot be part of a key",
                            to_utf8(call([&] { return format_type_be(type); }))),
                "Choose other columns.");
  }
  return std::string(to_utf8(call([&] {
    HeapTuple tuple = SearchSysCacheCopy1(OPEROID, ObjectIdGetDatum(equality));
    const auto* form = reinterpret_cast<Form_pg_operator>(GETSTRUCT(tuple));
    return psprintf("OPERATOR(%s.%s)", quote_identifier(get_namespace_name(form->oprnamespace)),
                    NameStr(form->oprname));
  })));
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
