#include "pg/runtime/function.h"

#include <fmt/core.h>

#include "core/column/cell.h"

extern "C" {
#include <funcapi.h>
#include <utils/array.h>
#include <utils/syscache.h>
}

namespace rinse::pg {

std::vector<std::string_view> texts_of(Datum text_array) {
  Datum* elements = nullptr;
  bool* nulls = nullptr;
  int count = 0;
  call([&] {
    deconstruct_array(DatumGetArrayTypeP(text_array), TEXTOID, -1, false, TYPALIGN_INT, &elements,
                      &nulls, &count);
  });
  std::vector<std::string_view> texts(count);
  for (int i = 0; i < count; ++i) {
    if (!nulls[i]) texts[i] = text_of(elements[i]);
  }
  return texts;
}

Oid Args::type(int index) const {
  return call([&] { return get_fn_expr_argtype(info_->flinfo, index); });
}

std::vector<std::string> Args::texts(int index) const {
  std::vector<std::string> texts;
  for (const Cell element : texts_of(datum(index))) {
    if (rinse::is_null(element)) {
      throw Error(ERRCODE_NULL_VALUE_NOT_ALLOWED,
                  fmt::format("argument {} has a NULL element", name(index)),
                  "Remove it with array_remove(..., NULL).");
    }
    texts.emplace_back(element);
  }
  return texts;
}

std::optional<uint64_t> Args::optional_count(int index) const {
  if (is_null(index)) return std::nullopt;
  const int64_t count = int8(index);
  if (count < 1) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("argument {} must be at least 1, not {}", name(index), count),
                "Leave it out for no limit.");
  }
  return count;
}

std::string Args::name(int index) const {
  const char* declared = call([&]() -> const char* {
    HeapTuple function = SearchSysCache1(PROCOID, ObjectIdGetDatum(info_->flinfo->fn_oid));
    if (function == nullptr) return "";
    Oid* types = nullptr;
    char** names = nullptr;
    char* modes = nullptr;
    const int declared_count = get_func_arg_info(function, &types, &names, &modes);
    ReleaseSysCache(function);
    return names != nullptr && index < declared_count ? names[index] : "";
  });
  return *declared != '\0' ? in_quotes(declared) : std::to_string(index + 1);
}

void Args::refuse_null(int index) const {
  throw Error(ERRCODE_NULL_VALUE_NOT_ALLOWED,
              fmt::format("argument {} must not be NULL", name(index)), "Give it a value.");
}

}  // namespace rinse::pg
