#include "pg/flow/seen_rows.h"

#include <fmt/core.h>

namespace rinse::pg::flows {
namespace {

// With short keys, a chunk of so many rows is not yet compressed or stored out of line.
constexpr int rows_in_a_chunk = 64;

std::string field_name(size_t column) { return fmt::format("c{}", column); }

}  // namespace

SeenRows::SeenRows(Workspace& workspace, StepTables& tables, std::string_view step,
                   const Bound& source, size_t place)
    : workspace_(workspace),
      tables_(tables),
      name_(seen_by(step)),
      source_(source),
      place_(place) {}

// The digests add up to the hash of Workspace::contents().
std::string SeenRows::with_digests() const {
  return fmt::format("SELECT rinse.row_hash(r.*) AS digest, * FROM {} AS r (key, {})",
                     source_.relation.rows, list_of(source_.relation.columns.size(), field_name));
}

std::string SeenRows::rows_in(const std::string& copy) const {
  const std::vector<flow::Column>& columns = source_.relation.columns;
  const auto field = [&](size_t i) { return field_name(i) + " AS " + quote_name(columns[i].name); };
  return fmt::format("(SELECT key AS rinse_key, {} FROM {} AS c WHERE c.digest IS NOT NULL)",
                     list_of(columns.size(), field), copy);
}

std::string SeenRows::packed(std::string_view select, int64_t first_chunk) const {
  std::string table = workspace_.lasting("seen");
  execute(fmt::format(
      R"(CREATE UNLOGGED TABLE {} AS
         SELECT {} AS input, chunk, sum(digest) AS total, array_agg(digest) AS digests, array_agg(key) AS keys
         FROM (SELECT {} + row_number() OVER () / {} AS chunk, key COLLATE "C", digest FROM ({}) AS r) AS r
         GROUP BY chunk)",
      table, place_, first_chunk, rows_in_a_chunk, select));
  return table;
}

Reading SeenRows::read_all() const {
  const std::string copy = tables_.scratch("read");
  execute(fmt::format("CREATE UNLOGGED TABLE {} AS {}", copy, with_digests()));
  const std::string chunks = packed("SELECT key::text, digest FROM " + copy, 0);
  return {.rows = rows_in(copy),
          .hash = query<std::string>("SELECT concat(sum(total)) FROM " + chunks)[0],
          .memo = flow::Memo{name_, fmt::format("input = {}", place_), chunks}};
}

std::optional<Reading> SeenRows::read_changes(const std::string& hash, uint64_t most) const {
  if (!workspace_.is_published(name_)) return {};
  const std::string seen = fmt::format("(SELECT * FROM {} WHERE input = {})",
                                       workspace_.destination.table(name_), place_);
  const auto [total, rows, free_chunk] = query<std::string, uint64_t, int64_t>(
      fmt::format(R"(SELECT concat(sum(total)), coalesce(sum(cardinality(digests)), 0),
                            coalesce(max(chunk), 0) + 1 FROM {} AS s)",
                  seen))[0];
  if (total != hash) return {};

  const std::string changes = workspace_.lasting("changes");
  // A changed row comes twice: as it was, and as it is.
  const uint64_t found = execute(fmt::format(
      R"(CREATE UNLOGGED TABLE {} AS
         SELECT s.chunk, s.key AS old_key, s.digest AS old_digest, r.*
         FROM ({}) AS r
           FULL JOIN (SELECT chunk, unnest(keys) AS key, unnest(digests) AS digest FROM {} AS s) AS s
           ON s.digest = r.digest
         WHERE s.digest IS NULL OR r.digest IS NULL LIMIT {})",
      changes, with_digests(), seen, 2 * most + 1));
  const std::string keys = fmt::format(
      R"(SELECT DISTINCT coalesce(key::text COLLATE "C", old_key) AS key FROM {})", changes);
  const uint64_t size = found > 2 * most ? found : count_rows('(' + keys + ") AS k");
  if (size > most) return {};

  execute(fmt::format("ANALYZE {} (chunk, key, old_key, digest, old_digest)", changes));
  const std::string opened = fmt::format("chunk IN (SELECT c.chunk FROM {} AS c)", changes);
  const std::string chunks =
      packed(fmt::format(R"(SELECT u.* FROM {0} AS s, unnest(keys, digests) AS u (key, digest)
                     WHERE {1} AND NOT EXISTS (SELECT FROM {2} AS c WHERE old_digest = u.digest)
                     UNION ALL SELECT key::text COLLATE "C", digest FROM {2} WHERE digest IS NOT NULL)",
                         seen, opened, changes),
             free_chunk);
  const auto [now, growth] = query<std::string, int64_t>(
      fmt::format(R"(SELECT $1::numeric + coalesce(sum(digest), 0) - coalesce(sum(old_digest), 0),
                            count(digest) - count(old_digest) FROM {})",
                  changes),
      {hash.empty() ? "0" : hash})[0];
  return Reading{rows_in(changes),
                 now,
                 keys,
                 size,
                 rows + growth,
                 flow::Memo{name_, fmt::format("input = {} AND {}", place_, opened), chunks}};
}

}  // namespace rinse::pg::flows
