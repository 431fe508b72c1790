#include "core/parse/find_values.h"

#include "pg/runtime/rows.h"

namespace rinse::pg {

RINSE_FUNCTION(find_values) {
  const std::string_view text = args.text(0);
  const std::string_view region = args.text(1);
  Rows rows(args);
  parse::find_values(text, region, [&](const parse::FoundValue& found) {
    rows.add({found.kind, found.value, static_cast<int32_t>(found.start_at)});
  });
  return Rows::done();
}

}  // namespace rinse::pg
