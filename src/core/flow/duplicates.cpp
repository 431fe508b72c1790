#include "core/flow/duplicates.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/profile/sketches.h"

namespace rinse::flow {
namespace {

using match::Row;

// The rows that have a match, cluster by cluster and then by key.
Vector<Row> clustered_rows(const match::Clusters& clusters, const rinse::Column& keys) {
  Vector<uint32_t> sizes(keys.rows() + 1);
  for (const uint32_t number : clusters.numbers) ++sizes[number];
  Vector<Row> rows;
  for (Row row = 0; row < keys.rows(); ++row) {
    if (sizes[clusters.numbers[row]] > 1) rows.push_back(row);
  }
  interruptible_sort(rows, [&](Row a, Row b) {
    if (clusters.numbers[a] != clusters.numbers[b])
      return clusters.numbers[a] < clusters.numbers[b];
    return match::key_before(keys.cell(a), keys.cell(b));
  });
  return rows;
}

bool are_copies(const match::Table& table, std::span<const Row> rows) {
  return std::ranges::all_of(table.columns, [&](const rinse::Column& column) {
    const auto is_equal = [&](Row row) { return column.codes[row] == column.codes[rows[0]]; };
    return std::ranges::all_of(rows, is_equal);
  });
}

// Whether some identifier recurs in copies alone. One that other rows share too is an order's or a
// contract's, and two equal lines of those may both be meant.
bool identifies_rows(const match::Model& model, const match::Table& table, uint64_t copies) {
  return std::ranges::any_of(model.comparisons, [&](const match::Comparison& comparison) {
    if (comparison.role != match::Role::identifier) return false;
    const Dictionary& values = table.column(comparison.columns()[0]).dictionary;
    return profile::total_count(values) - values.size() <= copies;
  });
}

size_t place_among(std::vector<match::Reading>& readings, const match::Reading& reading) {
  const size_t place =
      std::ranges::find(readings, reading.why, &match::Reading::why) - readings.begin();
  if (place == readings.size()) readings.push_back(reading);
  return place;
}

}  // namespace

std::vector<match::Verdict> by_rows(const Verdicts& verdicts, const rinse::Column& keys) {
  std::vector<match::Verdict> found;
  for (const auto& [pair, same] : verdicts) {
    // With unique keys, a key's code is its row.
    const std::optional<Code> a = keys.dictionary.find(pair.first);
    const std::optional<Code> b = keys.dictionary.find(pair.second);
    if (a && b) found.push_back({*a, *b, same});
  }
  return found;
}

Duplicates find_duplicates(const match::Matcher& matcher, const match::Table& table,
                           std::span<const match::Verdict> verdicts, bool takes_all) {
  const match::Clusters clusters = matcher.clusters();
  Vector<bool> is_vouched_for(table.rows());
  for (const match::Verdict& verdict : verdicts) {
    if (verdict.same) is_vouched_for[verdict.row] = is_vouched_for[verdict.other_row] = true;
  }
  const Vector<Row> rows = clustered_rows(clusters, table.keys);
  Vector<std::span<const Row>> groups;
  uint64_t copies = 0;
  InterruptTicker ticker;
  for (std::span<const Row> rest = rows; !rest.empty(); rest = rest.subspan(groups.back().size())) {
    size_t size = 1;
    while (size < rest.size() && clusters.numbers[rest[size]] == clusters.numbers[rest[0]]) ++size;
    ticker.tick(16 * size);
    copies += are_copies(table, groups.emplace_back(rest.first(size))) ? size - 1 : 0;
  }
  // Where like rows are events or variants, the least difference may be the one that matters.
  const match::Reading& usual = matcher.model().reading;
  const bool copies_are_repeats = identifies_rows(matcher.model(), table, copies);
  const auto reading_of = [&](std::span<const Row> members) {
    const bool may_be_records =
        usual.relation == match::Relation::records ||
        (copies_are_repeats && are_copies(table, members)) ||
        std::ranges::all_of(members, [&](Row row) { return is_vouched_for[row]; });
    return may_be_records ? matcher.judge(members) : usual;
  };

  Duplicates found;
  for (const std::span<const Row> members : groups) {
    ticker.tick(64 * members.size());
    const match::Reading reading = takes_all ? match::Reading() : reading_of(members);
    for (const Row row : members.subspan(1)) {
      const Repeat repeat{row, members[0], clusters.probabilities[row]};
      if (reading.relation == match::Relation::records) {
        found.merged.push_back(repeat);
      } else {
        found.kept.emplace_back(repeat, place_among(found.readings, reading));
      }
    }
  }
  return found;
}

KnownDuplicates by_keys(const Duplicates& duplicates, const rinse::Column& keys) {
  KnownDuplicates known;
  for (const Repeat& repeat : duplicates.merged)
    known.keys.emplace_back(keys.cell(repeat.row), keys.cell(repeat.first));
  return known;
}

uint64_t digest_of(const match::Table& table, std::span<const match::Verdict> verdicts,
                   std::string_view model) {
  Vector<uint64_t> rows(table.rows());
  const auto add = [&](const rinse::Column& column) {
    InterruptTicker ticker;
    for (Row row = 0; row < rows.size(); ++row, ticker.tick(8)) {
      const Cell cell = column.cell(row);
      rows[row] = is_null(cell) ? hash({}, ~rows[row]) : hash(cell, rows[row]);
    }
  };
  add(table.keys);
  uint64_t digest = hash(model);
  for (const match::Verdict& verdict : verdicts)
    digest += std::rotl(rows[verdict.row] ^ rows[verdict.other_row], verdict.same ? 1 : 2);
  for (const rinse::Column& column : table.columns) add(column);
  return std::accumulate(rows.begin(), rows.end(), digest);
}

}  // namespace rinse::flow
