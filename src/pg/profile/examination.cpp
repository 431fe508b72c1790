#include "pg/profile/examination.h"

#include <atomic>

#include "core/base/parallel.h"
#include "pg/semantics/description.h"

namespace rinse::pg {

void for_each_summary(std::span<const profile::Summary> summaries, std::string_view phase,
                      FunctionRef<void(size_t)> work) {
  const auto bytes_of = [&](size_t i) { return summaries[i].bytes_needed(); };
  std::atomic<size_t> begun = 0;
  parallel::for_each_by_size(summaries.size(), bytes_of, [&](size_t i) {
    report_progress(phase, begun++, summaries.size());
    work(i);
  });
}

Examination::Examination(const Source& source, const Selection& selection,
                         std::span<profile::Summary> summaries)
    : stats(summaries.size()) {
  parallel::for_each(summaries.size(), [&](size_t i, size_t /*thread*/) { summaries[i].settle(); });
  table = describe(source, selection.columns, summaries);
  readings = readings_of(table, summaries);
  for_each_summary(summaries, "examining columns", [&](size_t i) {
    stats[i] = profile::stats_of(summaries[i], readings[i].inferred);
  });

  Selection again{{}, selection.sample};
  std::vector<size_t> places;
  std::vector<profile::Retally> tallies;
  for (size_t i = 0; i < summaries.size(); ++i) {
    if (!profile::Retally::is_needed(summaries[i], stats[i])) continue;
    again.columns.push_back(selection.columns[i]);
    places.push_back(i);
    tallies.emplace_back(summaries[i], stats[i]);
  }
  if (places.empty()) return;
  scan_groups(source, again, [&](const RowGroup& rows) {
    rows.for_each_column([&](size_t i, std::span<const Cell> cells) { tallies[i].add(cells); });
  });
  for (size_t i = 0; i < places.size(); ++i) {
    stats[places[i]] =
        profile::stats_of(summaries[places[i]], readings[places[i]].inferred, &tallies[i]);
  }
}

}  // namespace rinse::pg
