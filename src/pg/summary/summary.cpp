// The type rinse.summary, and the aggregates that make one.

#include "pg/summary/summary.h"

#include <fmt/core.h>

#include "pg/runtime/text_output.h"
#include "pg/store/store.h"
#include "pg/summary/on_shards.h"

extern "C" {
#include <catalog/pg_type.h>
#include <lib/stringinfo.h>
#include <libpq/pqformat.h>
#include <mb/pg_wchar.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/syscache.h>
}

namespace rinse::pg {
namespace {

using profile::Summary;

// The type of the aggregated values, looked up once for all groups.
struct Input {
  explicit Input(Args args)
      : output(args.type(1), args.info()->flinfo->fn_mcxt), type(recorded_type(args.type(1))) {}

  TextOutput output;
  std::string type;
};

MemoryContext aggregate_context(Args args) {
  MemoryContext context = nullptr;
  if (AggCheckCallContext(args.info(), &context) == 0) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED, "this function is part of an aggregate",
                "Call rinse.summarize or rinse.rollup.");
  }
  return context;
}

// Merges into the state, which is the first argument.
Value merged(Args args, const Summary& more) {
  Summary* state =
      args.is_null(0) ? make_in<Summary>(aggregate_context(args)) : args.pointer<Summary>(0);
  state->merge(more);
  return pointer(state);
}

Value unchanged(Args args) { return args.is_null(0) ? Value() : pointer(args.pointer<Summary>(0)); }

Value checked(std::string_view contents) {
  summary_from(contents);
  return bytes(contents);
}

std::vector<Summary> empty_summaries(std::span<const SourceColumn> columns, size_t max_bytes) {
  std::vector<Summary> summaries;
  summaries.reserve(columns.size());
  for (const SourceColumn& column : columns) {
    summaries.emplace_back(recorded_type(column.type), max_bytes);
  }
  return summaries;
}

}  // namespace

Summary summary_from(std::string_view stored) {
  return Summary::read(stored, GetDatabaseEncoding() == PG_SQL_ASCII);
}

std::string_view from_hexadecimal(std::string_view digits) {
  auto* contents = static_cast<char*>(allocate(digits.size() / 2 + 1));
  return {contents, call([&] { return hex_decode(digits.data(), digits.size(), contents); })};
}

Value stored(Summary& summary, Oid type) {
  summary.settle();
  profile::ByteWriter out;
  summary.write(out);
  return bytes(out.written(), type);
}

Oid summary_type() {
  const Oid schema = store::schema();
  return call([&] {
    return GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum("summary"),
                           ObjectIdGetDatum(schema));
  });
}

std::string short_name_of(const std::string& type, const Summary& summary) {
  if (summary.type() != "text") return type;
  return type == "timestamp with time zone" ? "timestamptz" : type.substr(0, type.find(" without"));
}

size_t max_bytes_argument(Args args, int index) {
  const int64_t max_bytes = args.int8(index);
  if (max_bytes < 0) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("argument \"max_bytes\" must not be negative, as {} is", max_bytes),
                fmt::format("Leave it out for {}.", Summary::default_max_bytes));
  }
  return max_bytes;
}

std::vector<Summary> summarize_here(const Source& source, const Selection& selection,
                                    size_t max_bytes) {
  std::vector<Summary> summaries = empty_summaries(selection.columns, max_bytes);
  const size_t budget = memory::available() / 2;
  scan_groups(source, selection,
              [&](const RowGroup& rows) { profile::add_rows(summaries, rows, budget); });
  return summaries;
}

std::vector<Summary> summarize_columns(const Source& source, const Selection& selection,
                                       size_t max_bytes) {
  if (selection.sample || selection.columns.empty()) {
    return summarize_here(source, selection, max_bytes);
  }
  std::vector<Summary> summaries = empty_summaries(selection.columns, max_bytes);
  const std::vector<size_t> left =
      summarize_on_shards(source, selection.columns, max_bytes, summaries);
  if (left.empty()) return summaries;
  Selection rest;
  for (const size_t place : left) rest.columns.push_back(selection.columns[place]);
  std::vector<Summary> of_rest = summarize_here(source, rest, max_bytes);
  for (size_t i = 0; i < left.size(); ++i) summaries[left[i]] = std::move(of_rest[i]);
  return summaries;
}

RINSE_FUNCTION(summary_in) { return checked(from_hexadecimal(args.pointer<const char>(0))); }

RINSE_FUNCTION(summary_out) {
  const std::string_view contents = args.bytes(0);
  auto* digits = static_cast<char*>(allocate(2 * contents.size() + 1));
  digits[hex_encode(contents.data(), contents.size(), digits)] = '\0';
  return {CStringGetDatum(digits), CSTRINGOID};
}

RINSE_FUNCTION(summary_receive) {
  auto* message = args.pointer<StringInfoData>(0);
  const int size = message->len - message->cursor;
  return checked({call([&] { return pq_getmsgbytes(message, size); }), static_cast<size_t>(size)});
}

RINSE_FUNCTION(summary_send) { return bytes(args.bytes(0)); }

RINSE_FUNCTION(summarize_step) {
  Input& input = args.cached<Input>(args);
  Summary* state = nullptr;
  if (args.is_null(0)) {
    const size_t wanted =
        args.count() > 2 ? max_bytes_argument(args, 2) : Summary::default_max_bytes;
    state = make_in<Summary>(aggregate_context(args), input.type,
                             std::min(wanted, memory::limit() / 4));
  } else {
    state = args.pointer<Summary>(0);
  }
  state->add(args.is_null(1) ? Cell() : input.output(args.datum(1)));
  return pointer(state);
}

RINSE_FUNCTION(rollup_step) {
  return args.is_null(1) ? unchanged(args) : merged(args, summary_from(args.bytes(1)));
}

// A state travels between processes in its stored form.
RINSE_FUNCTION(summary_serialize) { return stored(*args.pointer<Summary>(0), BYTEAOID); }

RINSE_FUNCTION(summary_deserialize) {
  aggregate_context(args);
  return pointer(make_in<Summary>(CurrentMemoryContext, summary_from(args.bytes(0))));
}

RINSE_FUNCTION(summary_combine) {
  return args.is_null(1) ? unchanged(args) : merged(args, *args.pointer<Summary>(1));
}

RINSE_FUNCTION(summary_final) {
  if (!args.is_null(0)) return stored(*args.pointer<Summary>(0), BYTEAOID);
  Summary empty;
  return stored(empty, BYTEAOID);
}

}  // namespace rinse::pg
