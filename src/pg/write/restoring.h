#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "pg/runtime/override.h"
#include "pg/store/rule.h"

namespace rinse::pg {

// While it lives, a retry is being taken back. The table's rows become what they were, and their
// exceptions open again, so its guard should not object to the faults that they had.
class Restoring {
 public:
  // `flagged` has the names of the rules that those rows were found to break.
  Restoring(Oid table, std::vector<std::string> flagged)
      : table_(table), flagged_(std::move(flagged)) {}

  // Null unless that table is being restored.
  static const Restoring* of(Oid table) {
    return innermost != nullptr && innermost->table_ == table ? innermost : nullptr;
  }

  // A conflict with another row may be new, since that row may have come after the retry.
  bool pardons(const Rule& rule) const {
    return std::ranges::count(flagged_, rule.name) > 0 ||
           (!rule.compares_rows() && rule.on_fail != OnFail::flag);
  }

 private:
  static inline const Restoring* innermost = nullptr;
  Oid table_;
  std::vector<std::string> flagged_;
  Override<const Restoring*> noted_{innermost, this};
};

}  // namespace rinse::pg
