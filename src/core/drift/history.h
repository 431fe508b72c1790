#pragma once

#include <map>

#include "core/drift/column_drift.h"
#include "core/drift/judge.h"
#include "core/load/spelling.h"

namespace rinse::drift {

// The deliveries that a new one is compared with, each on the day that it is for.
class History {
 public:
  History(std::span<const Delivery> earlier, const Delivery& now);

  struct Entry {
    const Delivery* delivery;
    double day;
    // By load::bare_name(), since columns are matched as a load matches them.
    std::map<std::string, const ColumnSummary*> columns;
  };

  const std::vector<Entry>& all() const { return past_; }
  // Since the last change that was accepted for a column's key, or for "".
  std::span<const Entry> since_accepted(const std::string& key) const;
  const Entry& now() const { return now_; }
  // False if `day` only numbers the deliveries.
  bool has_calendar() const { return has_calendar_; }

  std::vector<Sighting> sightings(const std::string& key) const;
  static Sighting sighting(const Entry& entry, const ColumnSummary& column);

 private:
  void set_days();
  std::vector<double> days_from_data() const;

  std::vector<Entry> past_;
  Entry now_;
  std::map<std::string, size_t> starts_;
  bool has_calendar_ = true;
};

}  // namespace rinse::drift
