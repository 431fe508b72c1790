#include "pg/merge/last_purge.h"

#include "pg/merge/table_rows.h"
#include "pg/repository/reference.h"
#include "pg/repository/repository.h"
#include "pg/repository/verdicts.h"
#include "pg/runtime/sql.h"

namespace rinse::pg {

bool LastPurge::still_holds() const {
  std::vector<sql::Row> last;
  repository::as_owner([&] {
    last = sql::query("SELECT digest FROM rinse.purge_digests WHERE source = $1",
                      {repository::reference(table_.oid())});
  });
  return !last.empty() && last[0][0] == std::to_string(digest());
}

void LastPurge::record() const {
  const int64_t now = digest();
  repository::as_owner([&] {
    sql::execute(R"(INSERT INTO rinse.purge_digests VALUES ($1, $2)
                    ON CONFLICT (source) DO UPDATE SET digest = $2)",
                 {repository::reference(table_.oid()), now});
  });
}

// A sum, so that the order of rows does not count.
int64_t LastPurge::digest() const {
  uint64_t sum = digest_of({{arguments_}});
  for (const auto& [a, b, same] : repository::read_verdicts(table_).verdicts) {
    sum += digest_of({{a, b, same ? "same" : "different"}});
  }
  sql::with_fresh_snapshot([&] {
    for_each_row(select_from(table_, table_.columns()),
                 [&](std::span<const Cell> cells) { sum += digest_of(cells); });
  });
  return static_cast<int64_t>(sum);
}

}  // namespace rinse::pg
