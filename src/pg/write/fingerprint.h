#pragma once

#include <span>
#include <string>
#include <vector>

#include "pg/runtime/text_output.h"
#include "pg/runtime/value.h"

namespace rinse::pg {

// A 64-bit hash of some values of a row, by which undo knows the row again. It is stored, so it
// must survive a dump, another encoding and a wider integer type. Common types are hashed as they
// are stored, which is several times faster than printing them; all others by their text.
class Fingerprint {
 public:
  // The length of a printed one.
  static constexpr size_t length = 11;

  // Takes in the value at this place of each row.
  void add_field(size_t place, Oid type, MemoryContext context = CurrentMemoryContext);
  bool empty() const { return fields_.empty(); }

  uint64_t of(std::span<const Value> row);
  // Without spaces, and as rinse.row_fingerprint prints it.
  void print(std::span<const Value> row, std::string& text);

 private:
  struct Field {
    size_t place;
    TextOutput output;
  };
  std::vector<Field> fields_;
};

}  // namespace rinse::pg
