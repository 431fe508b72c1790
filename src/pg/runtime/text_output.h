#pragma once

#include <string_view>

#include "pg/runtime/encoding.h"

extern "C" {
#include <pgtime.h>
}

namespace rinse::pg {

// Turns values of one type into UTF-8 text that does not depend on the session: dates in ISO
// style, instants in UTC, floats in full. Any type will do, since each has an output function.
class TextOutput {
 public:
  // What the output function caches goes into `context`, which must outlive this object.
  explicit TextOutput(Oid type, MemoryContext context = CurrentMemoryContext);

  // The type itself, or the one under a domain.
  Oid base_type() const { return base_type_; }

  // Points into the Datum, or into the current memory context.
  std::string_view operator()(Datum datum) {
    return base_type_ == TEXTOID || base_type_ == VARCHAROID ? text_of(datum) : print(datum);
  }

 private:
  std::string_view print(Datum datum);

  Oid base_type_ = InvalidOid;
  FmgrInfo function_{};
  pg_tz* utc_ = nullptr;
};

}  // namespace rinse::pg
