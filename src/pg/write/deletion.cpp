#include "pg/write/deletion.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "pg/write/children.h"

extern "C" {
#include <catalog/pg_class.h>
#include <storage/lockdefs.h>
}

namespace rinse::pg {

void refuse_inheritance(const Source& table) {
  if (table.kind() != RELKIND_RELATION || tree_of(table.oid(), AccessShareLock).size() == 1) return;
  throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
              fmt::format("cannot log rows deleted from {}, which other tables inherit from",
                          in_quotes(table.name())),
              "Work on the inheriting tables one by one.");
}

void delete_places(const Source& table, const RowBuffer& places) {
  constexpr std::string_view chosen = "rinse_batch b WHERE t.tableoid = b.c0 AND t.ctid = b.c1";
  OrphanCheck check;
  check.will_delete(table, {fmt::format("{} t, {}", table.sql_name(), chosen), {}, &places});
  check.run([&] {
    const uint64_t deleted = sql::execute(
        fmt::format("DELETE FROM {} t USING {}", table.sql_name(), chosen), {}, &places);
    if (deleted == places.size()) return;
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("some rows of {} could not be deleted", in_quotes(table.name())),
                "Disable a trigger or policy that holds them back. If another transaction has just "
                "changed them, try again.");
  });
}

}  // namespace rinse::pg
