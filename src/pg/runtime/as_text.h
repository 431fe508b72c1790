#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/column/cell.h"
#include "pg/runtime/source.h"
#include "pg/runtime/value.h"

// SQL that carries values of any type as text, the same in every session.
namespace rinse::pg::sql {

// A column of the relation `alias` as the reader prints it; several give a row literal.
std::string as_text(std::string_view alias, std::span<const SourceColumn> columns);
inline std::string as_text(std::string_view alias, const SourceColumn& column) {
  return as_text(alias, {&column, 1});
}

// A text expression as a value to assign to the column. The cast leaves lengths and domains to the
// assignment, which refuses a value that a cast would cut short.
std::string from_text(std::string_view expression, const SourceColumn& column);

// A text[] parameter, which may hold NULLs.
Value text_array(std::span<const Cell> cells);

// What `make` gives for 0, 1, ... count - 1.
template <typename Make>
std::string list_of(size_t count, const Make& make, std::string_view separator = ", ") {
  std::string list;
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) list += separator;
    list += make(i);
  }
  return list;
}

}  // namespace rinse::pg::sql
