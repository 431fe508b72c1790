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

std::string sql::as_exact_text(std::string_view value, const SourceColumn& column) {
  const SourceColumn base = without_domain(column);
  if (base.type == BPCHAROID && base.typmod < 0) {
    return fmt::format("pg_catalog.textin(pg_catalog.bpcharout({})) COLLATE \"C\"", value);
  }
  return fmt::format("rinse.stable_text({}) COLLATE \"C\"", value);
}

SourceColumn sql::without_domain(SourceColumn column) {
  column.type = call([&] { return getBaseTypeAndTypmod(column.type, &column.typmod); });
  return column;
}

std::string sql::base_type(const SourceColumn& column) {
  const SourceColumn base = without_domain(column);
  return std::string(to_utf8(call([&] {
    return format_type_extended(base.type, base.typmod,
                                FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY);
  })));
}

std::string sql::from_text(std::string_view expression, const SourceColumn& column) {
  SourceColumn unlimited = without_domain(column);
  unlimited.typmod = -1;
  return fmt::format("({})::{}", expression, base_type(unlimited));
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
