#include "pg/merge/place_index.h"

#include <fmt/core.h>

#include "pg/runtime/context.h"
#include "pg/store/side_table.h"

namespace rinse::pg {

void NewPlaces::add(const match::Table& table, const match::Model& model,
                    std::span<const merge::EntityId> entities) {
  ScratchContext scratch;
  merge::for_each_place(table, model, [&](match::Row row, size_t pass, std::string_view place) {
    rows_.add({{uint64_t{pass}, bytes(place), entities[row]}});
    scratch.reset();
  });
}

void NewPlaces::write(const Source& golden, const match::Model* model) {
  const bool has_passes = model != nullptr && !model->blocking.sorted_neighborhood.empty();
  if (!has_passes && !store::find_side_table(golden, "places")) return;
  const std::string table =
      store::side_table(golden, "places",
                        R"(pass bigint, place pg_catalog.bytea, entity_id bigint,
                           PRIMARY KEY (pass, place, entity_id))",
                        {})
          .sql_name();
  sql::execute("DELETE FROM " + table);
  sql::execute(
      fmt::format("INSERT INTO {} SELECT DISTINCT * FROM rinse_batch ORDER BY 1, 2", table), {},
      &rows_);
  rows_.clear();
}

PlaceIndex::PlaceIndex(const Source& places)
    : owner_(places.owner()),
      near_(fmt::format(
          R"(SELECT entity_id FROM {0} WHERE pass = $1 AND place = ANY (ARRAY(
               (SELECT DISTINCT place FROM {0} WHERE pass = $1 AND place < $2 ORDER BY 1 DESC LIMIT $3)
               UNION ALL
               (SELECT DISTINCT place FROM {0} WHERE pass = $1 AND place > $2 ORDER BY 1 LIMIT $3))))",
          places.sql_name())) {}

void PlaceIndex::entities_near(size_t pass, std::string_view place, size_t window,
                               FunctionRef<void(merge::EntityId)> visit) {
  sql::as_role(owner_, [&] {
    near_.read({uint64_t{pass}, bytes(place), uint64_t{window - 1}}, [&](TupleTableSlot& row) {
      merge::EntityId entity = merge::no_entity;
      sql::read(field(row, 0), entity);
      visit(entity);
    });
  });
}

}  // namespace rinse::pg
