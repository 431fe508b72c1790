#include "core/text/tidy.h"
#include "pg/runtime/folded.h"
#include "pg/runtime/function.h"

namespace rinse::pg {

RINSE_FUNCTION(tidy) { return text::tidy(args.text(0)); }

RINSE_FUNCTION(fold) { return fold_for_database(args.text(0)); }

}  // namespace rinse::pg
