#include "pg/sql/row_key.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/sql_text.h"

extern "C" {
#include <access/sysattr.h>
#include <catalog/pg_class_d.h>
}

namespace rinse::pg {

RowKey::RowKey(const Source& source, std::optional<std::string_view> named)
    : columns(named ? std::vector{source.column(*named)} : source.primary_key()) {
  if (!columns.empty() || !(source.is_local() || source.kind() == RELKIND_MATVIEW)) return;
  if (source.has_children()) columns.push_back({"tableoid", TableOidAttributeNumber, OIDOID, -1});
  columns.push_back({"ctid", SelfItemPointerAttributeNumber, TIDOID, -1});
}

RowKey RowKey::lasting(const Source& source, std::optional<std::string_view> named) {
  RowKey key(source, named);
  if (key.is_lasting()) return key;
  std::string hint = "Name a unique column in \"key\"";
  if (source.kind() == RELKIND_RELATION) {
    hint += fmt::format(
        ", or run: ALTER TABLE {} ADD COLUMN row_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY "
        "KEY",
        source.sql_name());
  }
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("{} has no primary key", in_quotes(source.name())), hint + '.');
}

std::string RowKey::value(std::string_view alias) const {
  if (columns.empty()) return "pg_catalog.row_number() OVER ()";
  const std::string list = column_list(columns, alias);
  return columns.size() == 1 ? list : fmt::format("ROW({})", list);
}

std::string RowKey::text(std::string_view alias) const {
  return fmt::format("rinse.stable_text({}) COLLATE \"C\"", value(alias));
}

}  // namespace rinse::pg
