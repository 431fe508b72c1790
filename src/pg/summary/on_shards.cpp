#include "pg/summary/on_shards.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "pg/sql/as_text.h"
#include "pg/sql/query.h"
#include "pg/sql/shards.h"
#include "pg/summary/summary.h"

namespace rinse::pg {
namespace {

using profile::Summary;

// A shard's summaries arrive as one row, in hexadecimal, which doubles them. That row must fit
// beside the merged summaries, and into the 1 GB that a row can have.
size_t bound_for_each(size_t columns, size_t max_bytes) {
  const size_t for_all = std::min<size_t>(memory::available() / 6, 256 << 20);
  return std::min(max_bytes == SIZE_MAX ? Summary::default_max_bytes : max_bytes,
                  for_all / columns);
}

std::vector<size_t> shippable(const Shards& shards, std::span<const SourceColumn> columns) {
  std::map<Oid, bool> by_type;
  std::vector<size_t> places;
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto [can_ship, is_new] = by_type.try_emplace(columns[i].type);
    if (is_new) can_ship->second = shards.can_evaluate(quote_name(columns[i].name));
    if (can_ship->second) places.push_back(i);
  }
  return places;
}

}  // namespace

std::vector<size_t> summarize_on_shards(const Source& source, std::span<const SourceColumn> columns,
                                        size_t max_bytes, std::span<Summary> summaries) {
  std::vector<size_t> left(columns.size());
  std::iota(left.begin(), left.end(), 0);
  const std::optional<Shards> shards = Shards::of(source, columns);
  if (!shards) return left;

  const std::vector<size_t> sent = shippable(*shards, columns);
  std::vector<bool> done(columns.size());
  for (const size_t place : sent) done[place] = true;
  const auto call_for = [&](size_t i) {
    return fmt::format("rinse.summarize({}, {})", quote_name(columns[sent[i]].name),
                       bound_for_each(sent.size(), max_bytes));
  };
  const auto merge = [&](const Batch& batch) {
    for (size_t i = 0; i < sent.size(); ++i) {
      for (const Cell digits : batch.column(i)) {
        const ScratchContext scratch;
        const Summary part = summary_from(from_hexadecimal(digits));
        if (part.rows() == 0) continue;
        // A foreign table may declare another type than the shard has, and converts what it
        // fetches.
        if (part.type() != summaries[sent[i]].type()) done[sent[i]] = false;
        if (done[sent[i]]) summaries[sent[i]].merge(part);
      }
    }
  };
  if (!sent.empty()) shards->aggregate(list_of(sent.size(), call_for), merge);

  std::erase_if(left, [&](size_t place) { return done[place]; });
  std::vector<std::string> names;
  names.reserve(left.size());
  for (const size_t place : left) names.push_back(columns[place].name);
  shards->tell_of_fetching("column", names);
  return left;
}

}  // namespace rinse::pg
