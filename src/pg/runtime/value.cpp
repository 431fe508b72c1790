#include "pg/runtime/value.h"

#include <cmath>

#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/text_input.h"

extern "C" {
#include <utils/array.h>
#include <utils/lsyscache.h>
#include <utils/numeric.h>
}

namespace rinse::pg {

Value::Value(std::string_view text) : type(TEXTOID) {
  if (text.data() != nullptr) *this = bytes(to_server(text), TEXTOID);
}

Value::Value(const std::vector<std::string>& texts)
    : Value(array(std::vector<Value>(texts.begin(), texts.end()), TEXTOID)) {}

Value bytes(std::string_view contents, Oid type) {
  void* value = allocate(VARHDRSZ + contents.size());
  SET_VARSIZE(value, VARHDRSZ + contents.size());
  contents.copy(VARDATA(value), contents.size());
  return {PointerGetDatum(value), type};
}

Value parsed(std::string_view text, Oid type) { return {TextInput(type)(text), type}; }

Value share(uint64_t part, uint64_t whole) {
  if (whole == 0) return {};
  const int64_t ten_thousandths =
      std::llround(1e4 * static_cast<double>(part) / static_cast<double>(whole));
  return {call([&] { return NumericGetDatum(int64_div_fast_to_numeric(ten_thousandths, 4)); }),
          NUMERICOID};
}

Value array(std::span<const Value> elements, Oid element_type) {
  return call([&] {
    ArrayBuildState* state = initArrayResult(element_type, CurrentMemoryContext, false);
    for (const Value& element : elements) {
      accumArrayResult(state, element.datum, element.null, element_type, CurrentMemoryContext);
    }
    return Value(makeArrayResult(state, CurrentMemoryContext), get_array_type(element_type));
  });
}

}  // namespace rinse::pg
