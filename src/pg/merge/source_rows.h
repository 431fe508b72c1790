#pragma once

#include <string>
#include <vector>

#include "core/merge/keyed_table.h"
#include "pg/runtime/text_output.h"
#include "pg/sql/prepared_stream.h"
#include "pg/sql/row_key.h"

// The rows of a source as `merge` reads them: with the caller's rights, under the active snapshot,
// and as text from which each value can be made again.
namespace rinse::pg {

// SQL for these columns of the row `t`.
std::string exact_fields(std::span<const SourceColumn> columns);

// All the rows, with all their columns. Make no query in `visit`.
void read_rows(const Source& source, const RowKey& key, merge::RowVisitor visit);

// Reads rows by their keys, through an index if there is one.
class RowsByKey {
 public:
  RowsByKey(const Source& source, const RowKey& key, std::span<const SourceColumn> columns);

  // Shows those that exist, each with the place of its key. The keys differ.
  void read(std::span<const Cell> keys, FunctionRef<void(size_t, std::span<const Cell>)> visit);

 private:
  size_t parts_;
  PreparedStream statement_;
  MemoryContext context_ = CurrentMemoryContext;
  std::vector<TextOutput> outputs_;
};

// Those that bind the rows that the source has now.
merge::KeyedVerdicts verdicts_on(const Source& source, const RowKey& key);

}  // namespace rinse::pg
