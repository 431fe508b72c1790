#include "pg/merge/last_purge.h"

#include "pg/merge/table_rows.h"
#include "pg/sql/query.h"
#include "pg/store/reference.h"
#include "pg/store/store.h"
#include "pg/store/verdicts.h"

namespace rinse::pg {

bool LastPurge::still_holds() const {
  std::vector<sql::TextRow> last;
  sql::as_role(store::owner(), [&] {
    last = sql::query_texts("SELECT digest FROM rinse.purge_digests WHERE source = $1",
                            {store::reference(table_.oid())});
  });
  return !last.empty() && last[0][0] == std::to_string(digest());
}

void LastPurge::record() const {
  const int64_t now = digest();
  sql::as_role(store::owner(), [&] {
    sql::execute(R"(INSERT INTO rinse.purge_digests VALUES ($1, $2)
                    ON CONFLICT (source) DO UPDATE SET digest = $2)",
                 {store::reference(table_.oid()), now});
  });
}

// A sum, so that the order of rows does not count.
int64_t LastPurge::digest() const {
  uint64_t sum = digest_of({{arguments_}});
  for (const auto& [a, b, same] : store::read_verdicts(table_).verdicts) {
    sum += digest_of({{a, b, same ? "same" : "different"}});
  }
  sql::with_fresh_snapshot([&] {
    for_each_row(select_from(table_, table_.columns()),
                 [&](std::span<const Cell> cells) { sum += digest_of(cells); });
  });
  return static_cast<int64_t>(sum);
}

}  // namespace rinse::pg
