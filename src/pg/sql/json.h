#pragma once

#include <string_view>

#include "core/column/cell.h"
#include "pg/runtime/value.h"

extern "C" {
#include <utils/jsonb.h>
}

// jsonb whose leaves are text. All of it lies in the current memory context.
namespace rinse::pg {

class JsonWriter {
 public:
  template <typename Body>
  JsonWriter& object(const Body& members) {
    push(WJB_BEGIN_OBJECT);
    members();
    return push(WJB_END_OBJECT);
  }
  template <typename Body>
  JsonWriter& array(const Body& elements) {
    push(WJB_BEGIN_ARRAY);
    elements();
    return push(WJB_END_ARRAY);
  }
  JsonWriter& key(std::string_view name) { return push(WJB_KEY, name); }
  JsonWriter& member(std::string_view name, Cell text) { return key(name).push(WJB_VALUE, text); }
  template <typename Range>
  JsonWriter& texts(const Range& elements) {
    return array([&] {
      for (const auto& text : elements) push(WJB_ELEM, text);
    });
  }

  Value value() const;

 private:
  JsonWriter& push(JsonbIteratorToken token);
  JsonWriter& push(JsonbIteratorToken token, Cell text);

  JsonbParseState* state_ = nullptr;
  JsonbValue* last_ = nullptr;
};

// Users can edit what this reads, so a part that is missing or of another type is just absent.
class Json {
 public:
  Json() = default;
  explicit Json(const Value& jsonb);

  Json operator[](std::string_view key) const;
  bool exists() const { return value_ != nullptr; }
  Cell text() const;
  std::vector<Json> elements() const;
  bool lists(std::string_view text) const;

 private:
  explicit Json(const JsonbValue* value) : value_(value) {}
  JsonbContainer* container(uint32 kind) const;

  const JsonbValue* value_ = nullptr;
};

}  // namespace rinse::pg
