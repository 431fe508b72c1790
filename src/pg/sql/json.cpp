#include "pg/sql/json.h"

#include <algorithm>

#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"

namespace rinse::pg {

JsonWriter& JsonWriter::push(JsonbIteratorToken token) {
  last_ = call([&] { return pushJsonbValue(&state_, token, nullptr); });
  return *this;
}

// The text is not copied before value().
JsonWriter& JsonWriter::push(JsonbIteratorToken token, Cell text) {
  JsonbValue scalar{};
  scalar.type = is_null(text) ? jbvNull : jbvString;
  if (!is_null(text)) {
    const std::string_view server_text = to_server(text);
    scalar.val.string.len = static_cast<int>(server_text.size());
    scalar.val.string.val = const_cast<char*>(server_text.data());
  }
  call([&] { pushJsonbValue(&state_, token, &scalar); });
  return *this;
}

Value JsonWriter::value() const {
  return {PointerGetDatum(call([&] { return JsonbValueToJsonb(last_); })), JSONBOID};
}

Json::Json(const Value& jsonb) {
  if (jsonb.null || jsonb.type != JSONBOID) return;
  auto* value = static_cast<JsonbValue*>(allocate(sizeof(JsonbValue)));
  call([&] { JsonbToJsonbValue(DatumGetJsonbPCopy(jsonb.datum), value); });
  value_ = value;
}

JsonbContainer* Json::container(uint32 kind) const {
  if (!exists() || value_->type != jbvBinary) return nullptr;
  return (value_->val.binary.data->header & kind) != 0 ? value_->val.binary.data : nullptr;
}

Json Json::operator[](std::string_view key) const {
  JsonbContainer* object = container(JB_FOBJECT);
  if (object == nullptr) return {};
  const std::string_view name = to_server(key);
  return Json(call([&] {
    return getKeyJsonValueFromContainer(object, name.data(), static_cast<int>(name.size()),
                                        nullptr);
  }));
}

Cell Json::text() const {
  if (!exists() || value_->type != jbvString) return {};
  return to_utf8({value_->val.string.val, static_cast<size_t>(value_->val.string.len)});
}

std::vector<Json> Json::elements() const {
  std::vector<Json> elements;
  JsonbContainer* array = container(JB_FARRAY);
  for (uint32 i = 0; array != nullptr && i < JsonContainerSize(array); ++i) {
    elements.push_back(Json(call([&] { return getIthJsonbValueFromContainer(array, i); })));
  }
  return elements;
}

bool Json::lists(std::string_view text) const {
  const std::vector<Json> all = elements();
  return std::any_of(all.begin(), all.end(), [&](const Json& one) { return one.text() == text; });
}

}  // namespace rinse::pg
