#include "pg/profile/examination.h"

#include "core/base/parallel.h"
#include "pg/semantics/description.h"

namespace rinse::pg {

Examination::Examination(const Source& source, const Selection& selection,
                         std::span<profile::Summary> summaries)
    : stats(summaries.size()) {
  parallel::for_each(summaries.size(), [&](size_t i, size_t /*thread*/) { summaries[i].settle(); });
  table = describe(source, selection.columns, summaries);
  readings = readings_of(table, summaries);
  parallel::for_each(summaries.size(), [&](size_t i, size_t /*thread*/) {
    report_progress("examining columns", i, summaries.size());
    stats[i] = profile::stats_of(summaries[i], readings[i].looks);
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
        profile::stats_of(summaries[places[i]], readings[places[i]].looks, &tallies[i]);
  }
}

}  // namespace rinse::pg
