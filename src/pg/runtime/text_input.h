#pragma once

#include <string>
#include <string_view>

#include "pg/runtime/postgres.h"

namespace rinse::pg {

// A type's own input function. Whatever way it refuses a text, the error is a fault of the data.
class TextInput {
 public:
  // What the function caches goes into `context`, which must outlive this object.
  explicit TextInput(Oid type, int32_t typmod = -1, MemoryContext context = CurrentMemoryContext);

  // From UTF-8.
  Datum operator()(std::string_view text);

 private:
  FmgrInfo function_{};
  Oid parameter_ = InvalidOid;
  int32_t typmod_;
  std::string terminated_;
};

}  // namespace rinse::pg
