#pragma once

#include <string_view>

#include "pg/runtime/postgres.h"

// Between the database's encoding and the core's UTF-8. A result is the argument itself, or a
// copy in the current memory context. SQL_ASCII is taken as UTF-8, stray bytes and all.
namespace rinse::pg {

bool database_is_utf8();
std::string_view to_utf8(std::string_view server_text);
std::string_view to_server(std::string_view utf8);

// Whether to_server() would succeed.
bool database_can_hold(std::string_view utf8);

// A NUL-terminated copy in the database's encoding.
char* c_string(std::string_view utf8);

std::string_view detoasted_bytes(Datum datum);

// The contents of a varlena Datum.
inline std::string_view bytes_of(Datum datum) {
  const auto* value = reinterpret_cast<const varlena*>(DatumGetPointer(datum));
  if (VARATT_IS_EXTERNAL(value) || VARATT_IS_COMPRESSED(value)) return detoasted_bytes(datum);
  return {VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
}

inline std::string_view text_of(Datum datum) { return to_utf8(bytes_of(datum)); }

}  // namespace rinse::pg
