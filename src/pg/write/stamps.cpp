#include "pg/write/stamps.h"

#include <algorithm>

#include "pg/semantics/description.h"
#include "pg/sql/query.h"
#include "pg/sql/table.h"

extern "C" {
#include <storage/lockdefs.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {

Stamps::Stamps(const Source& table) {
  std::vector<Value> tree;
  for (const Oid part : tree_of(table.oid(), AccessShareLock)) tree.push_back(oid(part));
  // In tgtype, 4 stands for INSERT and 16 for UPDATE.
  const auto [on_insert, on_update] = sql::query_one<bool, bool>(
      R"(SELECT count(*) FILTER (WHERE tgtype & 4 <> 0) > 0, count(*) FILTER (WHERE tgtype & 16 <> 0) > 0
         FROM pg_trigger
         WHERE tgrelid = ANY ($1) AND NOT tgisinternal AND tgfoid <> 'rinse.apply_rules'::regproc)",
      {array(tree, OIDOID)});
  if (!on_insert && !on_update) return;

  std::vector<Column> empty;
  for (const SourceColumn& column : table.columns()) empty.push_back({column.name, {}, {}});
  const std::vector<semantics::ColumnInfo> infos = describe(table, empty).columns;
  const std::vector<SourceColumn> key = table.primary_key();
  for (size_t i = 0; i < infos.size(); ++i) {
    const SourceColumn& column = table.columns()[i];
    if (infos[i].holds != semantics::Holds::audit_time ||
        std::ranges::count(key, column.number, &SourceColumn::number) > 0 ||
        call([&] { return get_attgenerated(table.oid(), column.number); }) != 0) {
      continue;
    }
    const bool is_of_last_change =
        infos[i].detail == semantics::Detail::changed ||
        (infos[i].stated.holds && infos[i].detail != semantics::Detail::created);
    (is_of_last_change && on_update ? moving : lasting).push_back(column);
  }
}

bool Stamps::moves(const SourceColumn& column) const {
  return std::ranges::count(moving, column.number, &SourceColumn::number) > 0;
}

}  // namespace rinse::pg
