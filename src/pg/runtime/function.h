#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/choice.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/value.h"

namespace rinse::pg {

// The arguments of a SQL function. Text comes as UTF-8, and lives as long as the call. Reading a
// NULL raises an error, so a function that is not STRICT only asks about its optional arguments.
class Args {
 public:
  explicit Args(FunctionCallInfo call_info) : info_(call_info) {}

  FunctionCallInfo info() const { return info_; }
  int count() const { return info_->nargs; }
  // Also for an argument that the function gains only with the database's next update.
  bool is_null(int index) const { return index >= count() || info_->args[index].isnull; }
  Oid type(int index) const;

  Datum datum(int index) const {
    if (is_null(index)) [[unlikely]]
      refuse_null(index);
    return info_->args[index].value;
  }
  bool boolean(int index) const { return DatumGetBool(datum(index)); }
  int32_t int4(int index) const { return DatumGetInt32(datum(index)); }
  int64_t int8(int index) const { return DatumGetInt64(datum(index)); }
  double float8(int index) const { return DatumGetFloat8(datum(index)); }
  Oid oid(int index) const { return DatumGetObjectId(datum(index)); }
  std::string_view bytes(int index) const { return bytes_of(datum(index)); }
  std::string_view text(int index) const { return text_of(datum(index)); }
  // The elements of a text[], none of which may be NULL.
  std::vector<std::string> texts(int index) const;

  template <typename T>
  T* pointer(int index) const {
    return reinterpret_cast<T*>(DatumGetPointer(datum(index)));
  }
  template <typename Enum>
  Enum choice(int index) const {
    return choose<Enum>(text(index));
  }

  std::optional<std::string_view> optional_text(int index) const {
    return is_null(index) ? std::nullopt : std::optional(text(index));
  }
  std::optional<std::vector<std::string>> optional_texts(int index) const {
    return is_null(index) ? std::nullopt : std::optional(texts(index));
  }
  // A bigint that is NULL or at least 1, such as `sample`.
  std::optional<uint64_t> optional_count(int index) const;

  // The argument's name in SQL, for messages.
  std::string name(int index) const;

  // An object that lives as long as this place in the query, made on the first call.
  template <typename T, typename... Arguments>
  T& cached(Arguments&&... arguments) const {
    FmgrInfo* function = info_->flinfo;
    if (function->fn_extra == nullptr) [[unlikely]] {
      function->fn_extra = make_in<T>(function->fn_mcxt, std::forward<Arguments>(arguments)...);
    }
    return *static_cast<T*>(function->fn_extra);
  }

 private:
  [[noreturn]] void refuse_null(int index) const;

  FunctionCallInfo info_;
};

// NULL elements come as NULL cells.
std::vector<std::string_view> texts_of(Datum text_array);

}  // namespace rinse::pg

// Defines the C symbol rinse_<name>, whose body takes `args` and returns a pg::Value.
#define RINSE_FUNCTION(name)                                                        \
  static ::rinse::pg::Value name##_body(::rinse::pg::Args args);                    \
  extern "C" {                                                                      \
  [[gnu::visibility("default")]] const Pg_finfo_record* pg_finfo_rinse_##name();    \
  [[gnu::visibility("default")]] Datum rinse_##name(PG_FUNCTION_ARGS) {             \
    const auto result =                                                             \
        ::rinse::pg::enter([&] { return name##_body(::rinse::pg::Args(fcinfo)); }); \
    fcinfo->isnull = result.null;                                                   \
    return result.datum;                                                            \
  }                                                                                 \
  PG_FUNCTION_INFO_V1(rinse_##name);                                                \
  }                                                                                 \
  static ::rinse::pg::Value name##_body([[maybe_unused]] ::rinse::pg::Args args)
