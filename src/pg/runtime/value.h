#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pg/runtime/postgres.h"

namespace rinse::pg {

// A SQL value on its way to the server: a result, a field of a row or a query's parameter. C++
// values convert by themselves; what they point to is copied into the current memory context.
struct Value {
  Datum datum = 0;
  Oid type = UNKNOWNOID;
  bool null = true;

  Value() = default;
  Value(std::nullopt_t /*null*/) {}
  Value(Datum raw, Oid type_oid) : datum(raw), type(type_oid), null(false) {}

  Value(bool value) : Value(BoolGetDatum(value), BOOLOID) {}
  Value(int32_t value) : Value(Int32GetDatum(value), INT4OID) {}
  Value(int64_t value) : Value(Int64GetDatum(value), INT8OID) {}
  Value(uint64_t count) : Value(static_cast<int64_t>(count)) {}
  Value(double value) : Value(Float8GetDatum(value), FLOAT8OID) {}

  // From UTF-8. A NULL Cell gives NULL.
  Value(std::string_view text);
  Value(const std::string& text) : Value(std::string_view(text)) {}
  Value(const char* text) : Value(std::string_view(text)) {}
  Value(const std::vector<std::string>& texts);

  template <typename T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  // Otherwise any pointer would pass for a bool.
  Value(const void*) = delete;
};

inline Value oid(Oid value) { return {ObjectIdGetDatum(value), OIDOID}; }
inline Value regclass(Oid relation) { return {ObjectIdGetDatum(relation), REGCLASSOID}; }
inline Value pointer(const void* value) { return {PointerGetDatum(value), INTERNALOID}; }

// A varlena of any type with these contents.
Value bytes(std::string_view contents, Oid type = BYTEAOID);

// From the text that the type's input function reads.
Value parsed(std::string_view text, Oid type);

// part / whole as a numeric of four places; NULL when the whole is 0.
Value share(uint64_t part, uint64_t whole);

Value array(std::span<const Value> elements, Oid element_type);

}  // namespace rinse::pg
