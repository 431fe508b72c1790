#include "core/text/mojibake.h"

#include "pg/runtime/function.h"

namespace rinse::pg {

// A LATIN1 database can hold the garbled form of Russian, but not the Russian.
RINSE_FUNCTION(fix_encoding) {
  const std::string fixed = text::fix_encoding(args.text(0));
  return database_can_hold(fixed) ? Value(fixed) : Value(args.datum(0), TEXTOID);
}

}  // namespace rinse::pg
