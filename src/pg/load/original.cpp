#include "pg/load/original.h"

#include <fmt/core.h>

#include "pg/load/writer.h"

extern "C" {
#include <utils/lsyscache.h>
}

namespace rinse::pg::load {
namespace {

// Exactly what was printed; a Converter would take a blank for NULL.
Value restored(Cell text, const SourceColumn& column) {
  if (is_null(text)) return null_of(column.type);
  char* terminated = c_string(text);
  return {call([&] {
            Oid function = InvalidOid;
            Oid parameter = InvalidOid;
            getTypeInputInfo(column.type, &function, &parameter);
            return OidInputFunctionCall(function, terminated, parameter, column.typmod);
          }),
          column.type};
}

}  // namespace

std::string OriginalFinder::query(const std::vector<SourceColumn>& columns, bool by_key) const {
  int parameter = 0;
  std::string condition = joined(columns, by_key ? " AND " : ", ", [&](const SourceColumn& column) {
    if (!by_key) return fmt::format("${}", ++parameter);
    return fmt::format("{} {} ${}", quote_name(column.name), sql::equals(column.type), ++parameter);
  });
  if (!by_key) {
    condition = fmt::format("pg_catalog.record_image_eq(ROW({}), ROW({}))", column_list(columns),
                            condition);
  }
  return fmt::format("SELECT tableoid, ctid, COALESCE(t.*) FROM {} t WHERE {} LIMIT 1 FOR UPDATE",
                     target_.sql_name(), condition);
}

void OriginalFinder::find(const Json& stored, Record& record) {
  const bool by_key =
      !key_.empty() && std::none_of(key_.begin(), key_.end(), [&](const SourceColumn& column) {
        return is_null(stored[column.name].text());
      });
  std::vector<SourceColumn> columns = by_key ? key_ : target_.columns();
  std::erase_if(columns, [&](const SourceColumn& column) {
    return !by_key &&
           (!stored[column.name].exists() || target_.attribute(column).attgenerated != 0);
  });

  // A value may no longer be of its column's type.
  sql::Parameters parameters;
  for_each_guarded(
      columns.size(),
      [&](size_t i) { parameters.push_back(restored(stored[columns[i].name].text(), columns[i])); },
      [](size_t /*column*/, const std::string& /*error*/) {});
  if (columns.empty() || parameters.size() < columns.size()) return;

  const std::string text = query(columns, by_key);
  lookups_.try_emplace(text, text).first->second.run(parameters, [&](TupleTableSlot& row) {
    record.place = Place::in(row, 0);
    record.old_row = composite_copy(row, 2);
  });
}

}  // namespace rinse::pg::load
