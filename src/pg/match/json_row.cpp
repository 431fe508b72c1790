#include "pg/match/json_row.h"

#include <fmt/core.h>

#include <algorithm>

extern "C" {
#include <utils/builtins.h>
#include <utils/jsonb.h>
}

namespace rinse::pg {
namespace {

// A field as the reader would print its column; null for JSON's null.
const char* printed(JsonbValue& field) {
  switch (field.type) {
    case jbvNull: return nullptr;
    case jbvString: return pnstrdup(field.val.string.val, field.val.string.len);
    case jbvBool: return field.val.boolean ? "true" : "false";
    case jbvNumeric:
      return DatumGetCString(DirectFunctionCall1(numeric_out, NumericGetDatum(field.val.numeric)));
    default: return JsonbToCString(nullptr, field.val.binary.data, field.val.binary.len);
  }
}

}  // namespace

JsonRow::JsonRow(Args args, int index, const match::Names& names) {
  const Datum datum = args.datum(index);
  Jsonb* json = call([&] { return DatumGetJsonbP(datum); });
  if (!JB_ROOT_IS_OBJECT(json)) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("the record {} is not a JSON object", args.name(index)),
                "Make one of a row with to_jsonb.");
  }
  keys.codes.push_back(keys.dictionary.add(""));
  for (const std::string& name : names) columns.push_back({name, {}, {null_code}});
  JsonbIterator* fields = call([&] { return JsonbIteratorInit(&json->root); });
  JsonbValue field;
  Column* column = nullptr;
  for (JsonbIteratorToken token;
       (token = call([&] { return JsonbIteratorNext(&fields, &field, true); })) != WJB_DONE;) {
    if (token != WJB_KEY && (token != WJB_VALUE || column == nullptr)) continue;
    const char* text = call([&] { return printed(field); });
    if (token == WJB_KEY) {
      const auto found = std::ranges::find(columns, to_utf8(text), &Column::name);
      column = found == columns.end() ? nullptr : &*found;
    } else if (text != nullptr) {
      column->codes[0] = column->dictionary.add(to_utf8(text));
    }
  }
}

}  // namespace rinse::pg
