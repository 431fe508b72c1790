#include "core/drift/history.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/drift/date_drift.h"

namespace rinse::drift {
namespace {

History::Entry entry_of(const Delivery& delivery) {
  check_interrupts();
  History::Entry entry{&delivery, delivery.received, {}};
  for (const ColumnSummary& column : delivery.summary.columns) {
    if (!entry.columns.emplace(load::bare_name(column.name), &column).second)
      entry.columns.emplace(' ' + column.name, &column);
  }
  return entry;
}

}  // namespace

History::History(std::span<const Delivery> earlier, const Delivery& now) : now_(entry_of(now)) {
  for (const Delivery& delivery : earlier) {
    for (const std::string& name : delivery.accepted) starts_[load::bare_name(name)] = past_.size();
    const auto is_its_load = [&](const Delivery& other) {
      return other.is_loaded && other.summary.digest == delivery.summary.digest;
    };
    if (delivery.is_loaded ||
        (!delivery.accepted.empty() && std::ranges::none_of(earlier, is_its_load)))
      past_.push_back(entry_of(delivery));
  }
  set_days();
}

std::span<const History::Entry> History::since_accepted(const std::string& key) const {
  const auto start = starts_.find(key);
  return std::span(past_).subspan(start != starts_.end() ? start->second : 0);
}

Sighting History::sighting(const Entry& entry, const ColumnSummary& column) {
  return {&column, entry.delivery->summary.sampled, entry.delivery->received, entry.day};
}

std::vector<Sighting> History::sightings(const std::string& key) const {
  std::vector<Sighting> found;
  for (const Entry& entry : since_accepted(key)) {
    const auto column = entry.columns.find(key);
    if (column != entry.columns.end() && column->second->is_measured &&
        entry.delivery->summary.rows > 0)
      found.push_back(sighting(entry, *column->second));
  }
  return found;
}

// An empty delivery has no dates, and is taken to follow the one before it.
std::vector<double> History::days_from_data() const {
  for (const auto& [key, column] : now_.columns) {
    std::vector<Sighting> dated;
    size_t with_rows = 0;
    for (const Entry& entry : past_) {
      if (entry.delivery->summary.rows == 0) continue;
      ++with_rows;
      if (entry.columns.contains(key)) dated.push_back(sighting(entry, *entry.columns.at(key)));
    }
    if (dated.size() < with_rows) continue;
    std::vector<double> days = days_delivered(dated, sighting(now_, *column));
    if (days.empty()) continue;
    for (size_t i = 0; i < past_.size(); ++i) {
      if (past_[i].delivery->summary.rows > 0) continue;
      days.insert(days.begin() + static_cast<ptrdiff_t>(i), i > 0 ? days[i - 1] + 1 : days[0] - 1);
    }
    if (now_.delivery->summary.rows == 0) days.back() = days[past_.size() - 1] + 1;
    return days;
  }
  return {};
}

// The rows' own dates come first, since files may be loaded late or many at once.
void History::set_days() {
  std::vector<double> days = days_from_data();
  if (days.empty()) {
    std::vector<double> gaps;
    for (size_t i = 1; i < past_.size(); ++i) gaps.push_back(past_[i].day - past_[i - 1].day);
    if (median(std::move(gaps)) > 0.75) return;
    has_calendar_ = false;
    for (size_t i = 0; i <= past_.size(); ++i) days.push_back(static_cast<double>(i));
  }
  for (size_t i = 0; i < past_.size(); ++i) past_[i].day = days[i];
  now_.day = days.back();
}

}  // namespace rinse::drift
