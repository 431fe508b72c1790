#pragma once

#include <vector>

#include "core/drift/sampler.h"
#include "pg/sql/table.h"

namespace rinse::pg::drift {

// Whether it is one of the columns that an import adds to a file's own.
bool is_from_import(const SourceColumn& column);

// Summarises the rows of a source. A value is hashed as it is stored, and printed only if its row
// is sampled. An import's own columns are passed over.
class Observer {
 public:
  // The source's other columns are not read.
  Observer(const Table& source, std::vector<SourceColumn> measured);

  // A row in the source's layout. What this allocates lies in the current memory context.
  void add(const TupleTableSlot& row);
  // Reads all the rows, with the caller's rights.
  void scan();

  rinse::drift::Summary summary() const;

 private:
  struct Field {
    int index;
    int length;
    bool is_by_value;
    TextOutput output;
  };

  const Table& source_;
  std::vector<SourceColumn> measured_;
  std::vector<Field> fields_;
  rinse::drift::Sampler sampler_;
};

}  // namespace rinse::pg::drift
