#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pg/runtime/override.h"
#include "pg/sql/source.h"
#include "pg/store/run.h"

// The log of a table under review: who decided what, with enough to take it back. A table that was
// never put under review has none, and its verbs log nothing.
namespace rinse::pg::store {

struct LoggedDecision {
  // The verb.
  std::string_view action = {};
  // The table that it is about, and the number of the column, if any.
  Oid table = InvalidOid;
  int column = 0;
  // Exception ids, keys, formats and so on. A later decision on one of them overrides this one.
  std::vector<std::string> subjects = {};
  std::optional<std::string> old_value = {};
  std::optional<std::string> new_value = {};
  // As jsonb, what else it takes to reverse it.
  Value details = {};
  // By default, that of the subjects.
  std::optional<uint64_t> count = {};
};

std::optional<Source> find_review_log(const Source& source);
// Makes it if need be. This checks no rights.
Source ensure_review_log(const Source& source);

void log_decision(const Source& source, const Run& run, const LoggedDecision& decision);
// For a decision that has been undone by other means than rinse.take_back.
void log_taken_back(const Source& source, int64_t run_id);

// While it lives, nothing is logged: the verbs that run are parts of another.
class Unlogged {
 public:
  static bool applies() { return lives; }

 private:
  static inline bool lives = false;
  Override<bool> noted_{lives, true};
};

// A side table with these indexes, each as it follows CREATE INDEX ON the table. It checks no
// rights.
Source indexed_side_table(const Source& source, std::string_view purpose,
                          std::string_view definitions,
                          std::initializer_list<std::string_view> indexes);

}  // namespace rinse::pg::store
