#pragma once

#include "core/merge/places.h"
#include "pg/sql/prepared_stream.h"
#include "pg/sql/source.h"

// <target>_places, which has the order of the rows in each sorted neighborhood. Only a model with
// such passes has it, and then each merge resolves all rows and writes it anew.
namespace rinse::pg {

class NewPlaces {
 public:
  // `entities` is by row.
  void add(const match::Table& table, const match::Model& model,
           std::span<const merge::EntityId> entities);
  // Replaces those that the target has. The model may be null.
  void write(const Source& golden, const match::Model* model);

 private:
  RowBuffer rows_{std::array<Oid, 3>{INT8OID, BYTEAOID, INT8OID}, RowBuffer::Storage::spills};
};

// Reads as the table's owner, so what it finds is not for the caller's eyes.
class PlaceIndex {
 public:
  explicit PlaceIndex(const Source& places);

  // Shows the entities with a row that is fewer than `window` places from this one.
  void entities_near(size_t pass, std::string_view place, size_t window,
                     FunctionRef<void(merge::EntityId)> visit);

 private:
  Oid owner_;
  PreparedStream near_;
};

}  // namespace rinse::pg
