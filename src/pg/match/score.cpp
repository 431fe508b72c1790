#include "core/match/matcher.h"
#include "pg/match/arguments.h"
#include "pg/match/json_row.h"

namespace rinse::pg {

RINSE_FUNCTION(score) {
  auto& last = args.cached<LastModel>();
  last.read(args, 0);
  const JsonRow a(args, 1, last.model->columns(0));
  const JsonRow b(args, 2, last.model->columns(1));
  return match::score(*last.model, a.table(), 0, b.table(), 0);
}

}  // namespace rinse::pg
