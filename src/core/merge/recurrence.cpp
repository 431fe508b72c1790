#include "core/merge/recurrence.h"

#include <algorithm>

#include "core/base/host.h"

namespace rinse::merge {

using semantics::Holds;

bool identifies_rows(const match::Model& model,
                     FunctionRef<uint64_t(const std::string&)> repeats_in, uint64_t copies) {
  return std::ranges::any_of(model.comparisons, [&](const match::Comparison& comparison) {
    return comparison.role == match::Role::identifier &&
           repeats_in(comparison.columns()[0]) <= copies;
  });
}

void DifferenceCounts::add(const match::Table& table, std::span<const match::Row> cluster) {
  for (const Column& column : table.columns) {
    const auto differing = std::ranges::count_if(
        cluster, [&](match::Row row) { return column.codes[row] != column.codes[cluster[0]]; });
    if (differing > 0) rows_[column.name] += differing;
    check_interrupts();
  }
}

uint64_t DifferenceCounts::in(const std::string& column) const {
  const auto found = rows_.find(column);
  return found == rows_.end() ? 0 : found->second;
}

std::vector<size_t> uncompared_times(const match::Names& names, const semantics::TableInfo& info,
                                     const match::Model& model) {
  const match::Names compared = model.columns(0);
  std::vector<size_t> times;
  for (size_t i = 0; i < names.size(); ++i) {
    const Holds holds = info.columns[i].holds;
    const bool is_time = holds == Holds::audit_time || holds == Holds::event_time;
    if (is_time && std::ranges::count(compared, names[i]) == 0) times.push_back(i);
  }
  return times;
}

std::optional<size_t> time_of_recurrence(const match::Names& names,
                                         const semantics::TableInfo& info,
                                         const match::Model& model, bool seem_things,
                                         const Repeats& repeats) {
  const bool hold_money =
      std::ranges::count(info.columns, Holds::amount, &semantics::ColumnInfo::holds) > 0;
  if (!seem_things || hold_money || 2 * repeats.count >= repeats.of_rows) {
    for (const size_t time : uncompared_times(names, info, model)) {
      if (repeats.differing.in(names[time]) > 0) return time;
    }
  }
  // A program that logs an event copies the name and the address to the letter, whereas records
  // that are entered anew differ in them. Among events, so few may have a new phone.
  constexpr uint64_t repeats_for_each_change = 10;
  const match::Names compared = model.columns(0);
  uint64_t retyped = 0;
  for (size_t i = 0; i < names.size(); ++i) {
    if (info.columns[i].identifies && std::ranges::count(compared, names[i]) > 0)
      retyped += repeats.differing.in(names[i]);
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const semantics::ColumnInfo& column = info.columns[i];
    // Rows that differ in when they last changed are versions of one record.
    if (column.holds == Holds::audit_time && column.detail != semantics::Detail::changed &&
        repeats.differing.in(names[i]) > repeats_for_each_change * retyped)
      return i;
  }
  return std::nullopt;
}

}  // namespace rinse::merge
