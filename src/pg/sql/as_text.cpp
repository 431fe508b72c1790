#include "pg/sql/as_text.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "core/base/memory.h"
#include "pg/runtime/function.h"
#include "pg/runtime/text_output.h"
#include "pg/sql/query.h"
#include "pg/sql/row_key.h"

extern "C" {
#include <utils/builtins.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {

std::string sql::as_text(std::string_view alias, const SourceColumn& column) {
  return RowKey({column}).text(alias);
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
