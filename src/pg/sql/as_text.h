#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/column/cell.h"
#include "pg/runtime/value.h"
#include "pg/sql/query.h"
#include "pg/sql/source.h"

// SQL that carries values of any type as text, the same in every session.
namespace rinse::pg::sql {

// A column of the relation `alias`, as the reader prints it.
std::string as_text(std::string_view alias, const SourceColumn& column);

// The same for any SQL of the column's type, except that a bpchar without a length keeps its
// trailing spaces, which nothing would put back.
std::string as_exact_text(std::string_view value, const SourceColumn& column);

// The column with its domain's base type and length, if it has a domain.
SourceColumn without_domain(SourceColumn column);
// The qualified name of that type, with the length.
std::string base_type(const SourceColumn& column);

// A text expression as a value to assign to the column. The cast leaves lengths and domains to the
// assignment, which refuses a value that a cast would cut short.
std::string from_text(std::string_view expression, const SourceColumn& column);

// A text[] parameter, which may hold NULLs.
Value text_array(std::span<const Cell> cells);

}  // namespace rinse::pg::sql
