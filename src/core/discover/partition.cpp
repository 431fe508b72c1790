#include "core/discover/partition.h"

#include <fmt/core.h>

#include <numeric>

#include "core/base/error.h"
#include "core/base/host.h"

namespace rinse::discover {

Partition Partition::whole(size_t rows) {
  if (rows >= UINT32_MAX) {
    throw Error(sqlstate::program_limit_exceeded, fmt::format("cannot group {} rows", rows),
                "Work on a view of fewer than four billion rows.");
  }
  Vector<Row> all(rows);
  std::iota(all.begin(), all.end(), 0);
  return together(std::move(all));
}

Partition Partition::together(Vector<Row> rows) {
  Partition partition;
  if (rows.size() < 2) return partition;
  partition.ends_.push_back(static_cast<uint32_t>(rows.size()));
  partition.rows_ = std::move(rows);
  return partition;
}

Partition Partition::of(std::span<const Code> codes, Code values) {
  Partition partition;
  Splitter(values).split(whole(codes.size()), codes, partition);
  partition.rows_.shrink_to_fit();
  return partition;
}

void Partition::drop_groups_that_agree(std::span<const Code> codes) {
  uint32_t start = 0;
  uint32_t kept_rows = 0;
  size_t kept_groups = 0;
  for (const uint32_t end : ends_) {
    const Code first = codes[rows_[start]];
    uint32_t at = start + 1;
    while (at < end && codes[rows_[at]] == first) ++at;
    if (at < end) {
      for (at = start; at < end; ++at) rows_[kept_rows++] = rows_[at];
      ends_[kept_groups++] = kept_rows;
    }
    start = end;
  }
  rows_.resize(kept_rows);
  ends_.resize(kept_groups);
}

void Splitter::split(const Partition& partition, std::span<const Code> codes, Partition& result) {
  constexpr uint32_t alone = UINT32_MAX;
  result.rows_.resize(partition.rows());
  result.ends_.clear();
  uint32_t end = 0;
  InterruptTicker ticker;
  for (size_t index = 0; index < partition.groups(); ++index) {
    const std::span<const Row> group = partition.group(index);
    ticker.tick(group.size());
    if (group.size() == 2) {
      if (codes[group[0]] != codes[group[1]] || codes[group[0]] == null_code) continue;
      result.rows_[end++] = group[0];
      result.rows_[end++] = group[1];
      result.ends_.push_back(end);
      continue;
    }
    // A counting sort: each value's count turns into the place of its next row.
    count(group, codes);
    for (const Code code : seen_) {
      const uint32_t size = counts_[code];
      counts_[code] = size == 1 ? alone : end;
      if (size > 1) result.ends_.push_back(end += size);
    }
    for (const Row row : group) {
      const Code code = codes[row];
      if (code != null_code && counts_[code] != alone) result.rows_[counts_[code]++] = row;
    }
    for (const Code code : seen_) counts_[code] = 0;
  }
  result.rows_.resize(end);
}

}  // namespace rinse::discover
