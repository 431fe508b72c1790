#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/column/batch.h"
#include "core/column/column.h"
#include "pg/sql/query.h"
#include "pg/sql/row_key.h"
#include "pg/sql/source.h"

namespace rinse {
class RowGroup;
}

// The one way to read a relation. It goes through a SELECT, so rights, row security, partitions
// and foreign tables are the server's business, and it uses the calling statement's snapshot, so
// two passes see the same rows. Values come as TextOutput prints them.
namespace rinse::pg {

// A batch lives only during the call. Make no query in it: the scan may be in parallel mode.
using BatchConsumer = FunctionRef<void(const Batch&)>;

struct Selection {
  std::vector<SourceColumn> columns;
  // This many rows, drawn evenly and with a fixed seed.
  std::optional<uint64_t> sample = {};
  // SQL for one more column after the others, such as Source::key_sql().
  std::string key = {};
};

// Parallel workers read a large table. The batches are the same with any number of them.
void scan(const Source& source, const Selection& selection, BatchConsumer consume);

// The same, for work that goes column by column.
void scan_groups(const Source& source, const Selection& selection,
                 FunctionRef<void(const RowGroup&)> consume);

// Any SELECT, run with the caller's rights.
void scan(std::string_view query, BatchConsumer consume,
          sql::Author author = sql::Author::extension);

// All the rows at once, within rinse.memory_limit.
std::vector<Column> read_columns(const Source& source, const Selection& selection);

// The distinct values of one column with their counts, without NULL.
Dictionary read_distinct(const Source& source, std::string_view column_name);

}  // namespace rinse::pg
