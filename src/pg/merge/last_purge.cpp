#include "pg/merge/last_purge.h"

#include "core/merge/keyed_table.h"
#include "pg/sql/reader.h"
#include "pg/store/reference.h"
#include "pg/store/store.h"
#include "pg/store/verdicts.h"

namespace rinse::pg {

bool LastPurge::still_holds() const {
  const std::vector<int64_t> last = store::query<int64_t>(
      "SELECT digest FROM rinse.purge_digests WHERE source = $1", {store::reference(table_.oid())});
  return !last.empty() && last[0] == digest();
}

void LastPurge::record() const {
  store::execute(R"(INSERT INTO rinse.purge_digests VALUES ($1, $2)
                    ON CONFLICT (source) DO UPDATE SET digest = $2)",
                 {store::reference(table_.oid()), digest()});
}

// A sum, so that the order of rows does not count.
int64_t LastPurge::digest() const {
  uint64_t sum = merge::digest_of({{arguments_}});
  for (const auto& [a, b, same] : store::read_verdicts(table_).verdicts) {
    sum += merge::digest_of({{a, b, same ? "same" : "different"}});
  }
  sql::with_fresh_snapshot([&] {
    scan(table_, {table_.columns()}, [&](const Batch& batch) {
      std::vector<Cell> cells(batch.columns());
      for (size_t row = 0; row < batch.rows(); ++row) {
        for (size_t i = 0; i < cells.size(); ++i) cells[i] = batch.column(i)[row];
        sum += merge::digest_of(cells);
      }
    });
  });
  return static_cast<int64_t>(sum);
}

}  // namespace rinse::pg
