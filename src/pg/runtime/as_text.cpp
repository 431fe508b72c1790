#include "pg/runtime/as_text.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "core/base/memory.h"
#include "pg/runtime/function.h"
#include "pg/runtime/sql.h"
#include "pg/runtime/text_output.h"

extern "C" {
#include <utils/builtins.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {

std::string sql::as_text(std::string_view alias, std::span<const SourceColumn> columns) {
  const std::string list = list_of(columns.size(), [&](size_t i) {
    return fmt::format("{}.{}", alias, quote_name(columns[i].name));
  });
  return columns.size() == 1 ? fmt::format("rinse.stable_text({}) COLLATE \"C\"", list)
                             : fmt::format("rinse.stable_text(ROW({})) COLLATE \"C\"", list);
}

std::string sql::from_text(std::string_view expression, const SourceColumn& column) {
  const char* type = call([&] {
    return format_type_extended(getBaseType(column.type), -1,
                                FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY);
  });
  return fmt::format("({})::{}", expression, to_utf8(type));
}

Value sql::text_array(std::span<const Cell> cells) {
  Vector<Value> values;
  values.reserve(cells.size());
  InterruptTicker ticker;
  for (const Cell cell : cells) {
    ticker.tick();
    values.emplace_back(cell);
  }
  return array(values, TEXTOID);
}

RINSE_FUNCTION(stable_text) {
  struct Printer {
    explicit Printer(Args args) : print(args.type(0), args.info()->flinfo->fn_mcxt) {}
    TextOutput print;
  };
  return args.cached<Printer>(args).print(args.datum(0));
}

}  // namespace rinse::pg
