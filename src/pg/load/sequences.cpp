#include "pg/load/sequences.h"

#include <fmt/core.h>

namespace rinse::pg::load {

// An identity's sequence depends on its column, or for a partition on the column of an ancestor.
Sequences::Sequences(const Table& target, std::span<const size_t> given) : owner_(target.owner()) {
  for (const auto& [name, sequence, sql_name, ascends, least, greatest] :
       sql::query<std::string, Oid, std::string, bool, int64_t, int64_t>(
           R"(SELECT attname, seqrelid, format('%s.%I', relnamespace::regnamespace, relname),
                     seqincrement > 0, seqmin, seqmax
              FROM pg_attribute JOIN pg_type t ON t.oid = atttypid,
                LATERAL (SELECT objid FROM pg_depend
                         WHERE (refclassid, refobjid, refobjsubid, deptype)
                               = ('pg_class'::regclass, attrelid, attnum, 'i')
                         UNION SELECT refobjid FROM pg_attrdef a JOIN pg_depend
                                 ON (classid, objid) = ('pg_attrdef'::regclass, a.oid)
                         WHERE (adrelid, adnum) = (attrelid, attnum)
                           AND pg_get_expr(adbin, adrelid) LIKE 'nextval(%::regclass)') used (id)
                JOIN pg_sequence ON seqrelid = id JOIN pg_class c ON c.oid = id
              WHERE attrelid IN (SELECT pg_partition_ancestors($1) UNION SELECT $1)
                AND typoutput = ANY ('{int2out, int4out, int8out}'::regproc[])
                AND has_schema_privilege($2, relnamespace, 'USAGE')
                AND has_sequence_privilege($2, seqrelid, 'SELECT')
                AND has_sequence_privilege($2, seqrelid, 'UPDATE'))",
           {regclass(target.oid()), oid(owner_)})) {
    const size_t column = target.index_of(target.column(name));
    if (!std::ranges::binary_search(given, column)) continue;
    counters_.push_back({column, sequence, sql_name, ascends, least, greatest});
  }
}

void Sequences::pass(Chunk& chunk) const {
  for (const Counter& counter : counters_) {
    std::optional<int64_t> last;
    for (size_t row = 0; row < chunk.size(); ++row) {
      const Outcome outcome = chunk.record(row).outcome;
      const Value& value = chunk.values(row)[counter.column];
      if (value.null || outcome == Outcome::rejected || outcome == Outcome::postponed) continue;
      const auto id = static_cast<int64_t>(value.datum);
      if (id < counter.least || id > counter.greatest) continue;
      if (!last || (id > *last) == counter.ascends) last = id;
    }
    if (!last) continue;
    sql::as_role(owner_, [&] {
      sql::execute(fmt::format(R"(SELECT setval($1, $2) FROM {}
                                  WHERE $2 {} last_value OR $2 = last_value AND NOT is_called)",
                               counter.sql_name, counter.ascends ? '>' : '<'),
                   {regclass(counter.sequence), *last});
    });
  }
}

}  // namespace rinse::pg::load
