#include "pg/runtime/encoding.h"

#include <string>

#include "core/base/ascii.h"
#include "pg/runtime/context.h"

extern "C" {
#include <catalog/namespace.h>
#include <mb/pg_wchar.h>
}

namespace rinse::pg {
namespace {

// The server's converters take the source as writable, but only read it.
unsigned char* as_source(std::string_view text) {
  return reinterpret_cast<unsigned char*>(const_cast<char*>(text.data()));
}

std::string_view convert(std::string_view text, int from, int to) {
  if (ascii::only(text)) return text;
  return reinterpret_cast<const char*>(call([&] {
    return pg_do_encoding_conversion(as_source(text), static_cast<int>(text.size()), from, to);
  }));
}

}  // namespace

bool database_is_utf8() {
  // A backend serves one database for all its life.
  static const bool is_utf8 =
      GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII;
  return is_utf8;
}

std::string_view to_utf8(std::string_view server_text) {
  return database_is_utf8() ? server_text : convert(server_text, GetDatabaseEncoding(), PG_UTF8);
}

std::string_view to_server(std::string_view utf8) {
  return database_is_utf8() ? utf8 : convert(utf8, PG_UTF8, GetDatabaseEncoding());
}

bool database_can_hold(std::string_view utf8) {
  if (database_is_utf8() || ascii::only(utf8)) return true;
  std::string converted(utf8.size() * MAX_CONVERSION_GROWTH + 1, '\0');
  const int size = static_cast<int>(utf8.size());
  return size == call([&] {
           const int encoding = GetDatabaseEncoding();
           return pg_do_encoding_conversion_buf(FindDefaultConversionProc(PG_UTF8, encoding),
                                                PG_UTF8, encoding, as_source(utf8), size,
                                                reinterpret_cast<unsigned char*>(converted.data()),
                                                static_cast<int>(converted.size()), true);
         });
}

char* c_string(std::string_view utf8) {
  const std::string_view text = to_server(utf8);
  auto* copy = static_cast<char*>(allocate(text.size() + 1));
  copy[text.copy(copy, text.size())] = '\0';
  return copy;
}

std::string_view detoasted_bytes(Datum datum) {
  const varlena* value = call([&] { return PG_DETOAST_DATUM_PACKED(datum); });
  return {VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
}

}  // namespace rinse::pg
