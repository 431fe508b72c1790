#include "core/merge/recurrence.h"

#include <algorithm>

namespace rinse::merge {

std::vector<size_t> times_of_recurrence(const match::Names& names, const semantics::TableInfo& info,
                                        const match::Model& model, bool seem_things,
                                        uint64_t repeats, uint64_t rows) {
  using semantics::Holds;
  const bool hold_money =
      std::ranges::count(info.columns, Holds::amount, &semantics::ColumnInfo::holds) > 0;
  std::vector<size_t> times;
  if (seem_things && !hold_money && 2 * repeats < rows) return times;
  const match::Names compared = model.columns(0);
  for (size_t i = 0; i < names.size(); ++i) {
    const Holds holds = info.columns[i].holds;
    const bool is_time = holds == Holds::audit_time || holds == Holds::event_time;
    if (is_time && std::ranges::count(compared, names[i]) == 0) times.push_back(i);
  }
  return times;
}

}  // namespace rinse::merge
