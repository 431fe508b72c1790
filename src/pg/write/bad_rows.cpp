#include "pg/write/bad_rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/sql/query.h"

namespace rinse::pg {

// A failed attempt is cut at the row where it stopped, or else in half. Attempts grow again only as
// they succeed, which keeps many bad rows linear.
void Sieve::sift(size_t count) {
  size_t size = count;
  // The size to go on with after a bad row: about twice the distance from the one before.
  size_t stride = count;
  bool suspect_follows = false;
  for (size_t first = 0; first < count;) {
    check_interrupts();
    const size_t tried = std::min(size, count - first);
    const std::optional<Failure> failure = try_in_subtransaction([&] { attempt(first, tried); });
    if (failure && tried > 1) {
      const size_t good = passed();
      suspect_follows = good > 0 && good < tried;
      stride = good < tried ? 2 * good + 3 : 1;
      size = good < tried ? std::max<size_t>(good, 1) : tried / 2;
      continue;
    }
    if (failure) {
      refuse(first, *failure);
      size = std::exchange(stride, 1);
    } else {
      accept(first, tried);
      size = std::exchange(suspect_follows, false) ? 1 : 2 * tried;
    }
    first += tried;
  }
}

void for_each_guarded(size_t count, FunctionRef<void(size_t)> step,
                      FunctionRef<void(size_t, const std::string&)> failed) {
  for (size_t next = 0; next < count; ++next) {
    const std::optional<Failure> failure = try_in_subtransaction([&] {
      for (; next < count; ++next) step(next);
    });
    if (failure) failed(next, failure->message);
  }
}

// SET CONSTRAINTS goes by a name in a schema, which the constraints of other tables may share. It
// cannot defer a name that one of them has which is not deferrable; only ALL passes over that one.
// Deferring too much is the safe side, since all is still checked at the commit.
void with_immediate_constraints(std::span<const Oid> tables, FunctionRef<void()> body) {
  std::vector<Value> relations;
  for (const Oid table : tables) relations.push_back(regclass(table));
  using Names = std::optional<std::string>;
  const auto [deferrable, deferred] = sql::query_one<Names, Names>(
      R"(WITH tree AS (SELECT relid FROM unnest($1) t, pg_partition_tree(t) UNION SELECT unnest($1))
         SELECT string_agg(name, ', '),
                CASE WHEN bool_or(deferred AND fixed) THEN 'ALL'
                     ELSE string_agg(name, ', ') FILTER (WHERE deferred) END
         FROM pg_constraint c, format('%s.%I', connamespace::regnamespace, conname) name,
           LATERAL (SELECT bool_or(condeferred), bool_or(NOT condeferrable) FROM pg_constraint
                    WHERE (conname, connamespace) = (c.conname, c.connamespace)) n (deferred, fixed)
         WHERE condeferrable AND conparentid = 0 AND has_schema_privilege(connamespace, 'USAGE')
           AND (conrelid IN (TABLE tree) OR confrelid IN (TABLE tree)))",
      {array(relations, REGCLASSOID)});
  if (deferrable) sql::execute(fmt::format("SET CONSTRAINTS {} IMMEDIATE", *deferrable));
  body();
  if (deferred) sql::execute(fmt::format("SET CONSTRAINTS {} DEFERRED", *deferred));
}

}  // namespace rinse::pg
