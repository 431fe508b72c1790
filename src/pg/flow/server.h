#pragma once

#include "core/flow/graph.h"
#include "core/flow/job.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/query.h"
#include "pg/sql/source.h"

// What flows ask of PostgreSQL's lexer, parser and catalogs. SQL given here is read under the
// flow's search_path, and may be marked (see flow::sql_of).
namespace rinse::pg::flows {

using flow::contains;
using flow::Edge;
using flow::Kind;
using flow::Names;
using flow::Outcome;
using flow::ProgramError;
using flow::StepState;

flow::Tokens tokens_of(std::string_view text);

// Gives `run` the SQL without its marks. An error at a marked token becomes a ProgramError.
void pointing_into(std::string_view marked, FunctionRef<void(const std::string&)> run);

uint64_t execute(std::string_view marked, const sql::Parameters& parameters = {});

template <typename... Fields>
auto query(std::string_view marked, const sql::Parameters& parameters = {}) {
  std::vector<sql::RowOf<Fields...>> rows;
  pointing_into(marked, [&](const std::string& text) {
    rows = sql::query<Fields...>(text, parameters, sql::Author::user);
  });
  return rows;
}

inline uint64_t count_rows(const std::string& table) {
  return query<uint64_t>("SELECT count(*) FROM " + table)[0];
}

// Gives an error without a place this one, and then words every place as a line and column.
void locating_errors(std::string_view program, size_t offset, FunctionRef<void()> body);

// For where no row can be blamed for such an error: adds what to do to its hint.
void advising(std::string_view advice, FunctionRef<void()> body);

// Runs a DROP, unless other objects depend on what it drops. Returns whether it did.
bool drop_if_unused(std::string_view statement);

// InvalidOid when there is none.
Oid find_relation(std::string_view sql_name);
Oid find_schema(std::string_view name);
Oid owner_of_schema(Oid schema);

inline Source source_named(std::string_view sql_name) { return Source(find_relation(sql_name)); }
bool is_view(const Source& relation);
// As SQL writes it, without a length or precision.
std::string type_of(const SourceColumn& column);
std::vector<flow::Column> columns_of(std::span<const SourceColumn> columns);
inline std::vector<flow::Column> columns_of(std::string_view sql_name) {
  return columns_of(source_named(sql_name).columns());
}

inline bool is_integer(const SourceColumn& column) {
  return column.type == INT8OID || column.type == INT4OID || column.type == INT2OID;
}

// SQL for the key by which a flow knows the row `alias`: a bigint, or else a text.
std::string key_of(const Source& source, const Names& key, std::string_view alias = "t");

}  // namespace rinse::pg::flows
