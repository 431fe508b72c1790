#include "pg/sql/query.h"

#include <fmt/core.h>

#include "pg/runtime/compat.h"
#include "pg/runtime/context.h"
#include "pg/runtime/function.h"
#include "pg/runtime/text_output.h"
#include "pg/sql/statement.h"

extern "C" {
#include <access/htup_details.h>
#include <access/xact.h>
#include <catalog/pg_operator.h>
#include <executor/spi.h>
#include <utils/builtins.h>
#include <utils/datum.h>
#include <utils/lsyscache.h>
#include <utils/plancache.h>
#include <utils/snapmgr.h>
#include <utils/syscache.h>
#include <utils/typcache.h>
}

namespace rinse::pg::sql {
namespace {

Snapshot snapshot_for(Sees sees) {
  if (sees == Sees::transaction) return InvalidSnapshot;
  return sees == Sees::latest_unnoted && IsolationIsSerializable() ? SnapshotSelf
                                                                   : GetLatestSnapshot();
}

void run(std::string_view statement, const Parameters& parameters, Options options) {
  std::vector<Oid> types;
  std::vector<Datum> datums;
  std::string nulls;
  for (const Value& parameter : parameters) {
    types.push_back(parameter.type);
    datums.push_back(parameter.datum);
    nulls.push_back(parameter.null ? 'n' : ' ');
  }
  if (options.batch != nullptr) options.batch->offer();
  int status = 0;
  if (options.author == Author::user) {
    const char* text = c_string(statement);
    status = call([&] {
      return SPI_execute_with_args(text, static_cast<int>(types.size()), types.data(),
                                   datums.data(), nulls.data(), false, 0);
    });
  } else {
    // Predicate locks are taken only under an MVCC snapshot, and these scans need one.
    const bool noted = options.sees != Sees::latest_unnoted;
    const Override<bool> bitmaps(enable_bitmapscan, enable_bitmapscan && noted);
    const Override<bool> index_only(enable_indexonlyscan, enable_indexonlyscan && noted);
    SPIPlanPtr plan = prepare(statement, types, noted ? CURSOR_OPT_PARALLEL_OK : 0);
    status = call([&] {
      return SPI_execute_snapshot(plan, datums.data(), nulls.data(), snapshot_for(options.sees),
                                  InvalidSnapshot, false, fires_triggers(), 0);
    });
  }
  if (status < 0) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED, "cannot run " + in_quotes(statement) + " here", {},
                SPI_result_code_string(status));
  }
}

Datum datum_of(const Value& field, bool has_wanted_type) {
  if (!field.null && has_wanted_type) return field.datum;
  throw Error(ERRCODE_DATATYPE_MISMATCH,
              fmt::format("a query of pg_rinse gave an unexpected {}",
                          field.null ? "NULL" : fmt::format("value of type {}", field.type)),
              "If you have altered or edited a table that pg_rinse made, restore it.");
}

}  // namespace

SPIPlanPtr prepare(std::string_view statement, std::vector<Oid> parameter_types,
                   int cursor_options) {
  SPIPlanPtr plan = nullptr;
  with_catalog_path([&, text = c_string(statement)] {
    plan = call([&] {
      return SPI_prepare_cursor(text, static_cast<int>(parameter_types.size()),
                                parameter_types.data(), cursor_options);
    });
  });
  // Another search_path is all that would have a plan that is not kept analysed again.
  call([&] {
    const List* sources = SPI_plan_get_plan_sources(plan);
    for (int i = 0; i < list_length(sources); ++i) {
      auto* source = static_cast<CachedPlanSource*>(list_nth(sources, i));
      if (source->search_path == nullptr) continue;
      source->search_path = compat::search_path_in(source->query_context);
    }
  });
  return plan;
}

uint64_t execute(std::string_view statement, const Parameters& parameters, Options options,
                 FunctionRef<void(std::span<const Value>)> visit) {
  MemoryContext caller = CurrentMemoryContext;
  uint64_t processed = 0;
  connected([&] {
    run(statement, parameters, options);
    processed = SPI_processed;
    const SPITupleTable* result = SPI_tuptable;
    if (result == nullptr) return;
    const InContext callers(caller);
    std::vector<Value> fields(result->tupdesc->natts);
    for (HeapTuple row : std::span(result->vals, result->numvals)) {
      for (int i = 0; i < result->tupdesc->natts; ++i) {
        fields[i].type = TupleDescAttr(result->tupdesc, i)->atttypid;
        fields[i].datum = SPI_getbinval(row, result->tupdesc, i + 1, &fields[i].null);
      }
      visit(fields);
    }
  });
  return processed;
}

uint64_t execute(std::string_view statement, const Parameters& parameters, Options options) {
  return execute(statement, parameters, options, [](std::span<const Value> /*row*/) {});
}

void read(const Value& field, bool& truth) {
  truth = DatumGetBool(datum_of(field, field.type == BOOLOID));
}

void read(const Value& field, int64_t& number) {
  const Datum datum = datum_of(field, true);
  switch (field.type) {
    case INT2OID:
    case INT4OID: number = DatumGetInt32(datum); break;
    case OIDOID:
    case REGCLASSOID: number = DatumGetObjectId(datum); break;
    case NUMERICOID:
      number = DatumGetInt64(call([&] { return DirectFunctionCall1(numeric_int8, datum); }));
      break;
    default: number = DatumGetInt64(datum_of(field, field.type == INT8OID));
  }
}

void read(const Value& field, double& number) {
  number = DatumGetFloat8(datum_of(field, field.type == FLOAT8OID));
}

void read(const Value& field, std::string& text) {
  const Datum datum = datum_of(field, true);
  const ScratchContext scratch;
  text = TextOutput(field.type)(datum);
}

void read(const Value& field, std::vector<std::string>& texts) {
  const Datum datum = datum_of(field, field.type == TEXTARRAYOID);
  const ScratchContext scratch;
  for (const std::string_view text : texts_of(datum)) texts.emplace_back(text);
}

void read(const Value& field, Value& copy) {
  copy = field;
  if (field.null) return;
  copy.datum = call(
      [&] { return datumTransfer(field.datum, get_typbyval(field.type), get_typlen(field.type)); });
}

std::vector<TextRow> query_texts(std::string_view statement, const Parameters& parameters,
                                 Options options) {
  std::vector<TextRow> rows;
  execute(statement, parameters, options, [&](std::span<const Value> fields) {
    TextRow& row = rows.emplace_back(fields.size());
    for (size_t i = 0; i < fields.size(); ++i) read(fields[i], row[i]);
  });
  return rows;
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

}  // namespace rinse::pg::sql
