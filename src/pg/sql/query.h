#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/base/sql_text.h"
#include "pg/runtime/value.h"
#include "pg/sql/session.h"

struct _SPI_plan;  // NOLINT(bugprone-reserved-identifier)

namespace rinse::pg {
class RowBuffer;
}

// Running SQL. All text is UTF-8. A user's value goes in as a parameter, and a name through
// quote_name().
namespace rinse::pg::sql {

using Parameters = std::vector<Value>;

// Where the names in a query are looked up. In our own, they come from pg_catalog unless they are
// qualified, so that nobody's function or operator can catch them. Triggers and functions that a
// query sets off see the session's search_path either way, as do DDL statements.
enum class Author { extension, user };

enum class Sees {
  // What any statement of this transaction would.
  transaction,
  // All that has been committed, whatever the isolation level.
  latest,
  // The same, and a SERIALIZABLE transaction takes no note of the read. Only for a SELECT.
  latest_unnoted,
};

struct Options {
  Options(Author by = Author::extension) : author(by) {}
  Options(Sees what) : sees(what) {}
  Options(const RowBuffer* rows, Sees what = Sees::transaction) : sees(what), batch(rows) {}

  Author author = Author::extension;
  Sees sees = Sees::transaction;
  // What the statement reads as rinse_batch.
  const RowBuffer* batch = nullptr;
};

// Returns the number of rows that the statement processed.
uint64_t execute(std::string_view statement, const Parameters& parameters = {},
                 Options options = {});

// The same, and hands over each row of the result, which lives only during the call.
uint64_t execute(std::string_view statement, const Parameters& parameters, Options options,
                 FunctionRef<void(std::span<const Value>)> visit);

// These raise an error for a NULL, or for a field of another type. Any type can be read as text.
void read(const Value& field, bool& truth);
void read(const Value& field, int64_t& number);
void read(const Value& field, double& number);
void read(const Value& field, std::string& text);
// From a text[] without NULLs.
void read(const Value& field, std::vector<std::string>& texts);
// A copy in the current memory context, to pass on as a parameter. It may be NULL.
void read(const Value& field, Value& copy);

template <std::integral Integer>
void read(const Value& field, Integer& number) {
  int64_t wide = 0;
  read(field, wide);
  number = static_cast<Integer>(wide);
}

template <typename T>
void read(const Value& field, std::optional<T>& value) {
  if (!field.null) read(field, value.emplace());
}

// A row of one field is that field itself.
template <typename... Fields>
using RowOf =
    std::conditional_t<sizeof...(Fields) == 1, std::tuple_element_t<0, std::tuple<Fields...>>,
                       std::tuple<Fields...>>;

// A small result, with a C++ type for each column. For one that grows with a table, use pg::scan().
//
//   for (const auto& [name, is_unique] : sql::query<std::string, bool>("SELECT ...")) ...
template <typename... Fields>
std::vector<RowOf<Fields...>> query(std::string_view statement, const Parameters& parameters = {},
                                    Options options = {}) {
  std::vector<RowOf<Fields...>> rows;
  execute(statement, parameters, options, [&](std::span<const Value> fields) {
    if constexpr (sizeof...(Fields) == 1) {
      RowOf<Fields...> only{};
      read(fields[0], only);
      rows.push_back(std::move(only));
    } else {
      auto next = fields.begin();
      std::apply([&](auto&... field) { (read(*next++, field), ...); }, rows.emplace_back());
    }
  });
  return rows;
}

// For a query that always gives a row.
template <typename... Fields>
RowOf<Fields...> query_one(std::string_view statement, const Parameters& parameters = {},
                           Options options = {}) {
  return query<Fields...>(statement, parameters, options).at(0);
}

// For a result that is only shown, or whose columns are not known beforehand.
using TextRow = std::vector<std::optional<std::string>>;
std::vector<TextRow> query_texts(std::string_view statement, const Parameters& parameters = {},
                                 Options options = {});

// A plan of our own query, to be run at once. Call it within connected().
_SPI_plan* prepare(std::string_view statement, std::vector<Oid> parameter_types,
                   int cursor_options);

// The equality operator of a type, qualified.
std::string equals(Oid type);

}  // namespace rinse::pg::sql
