#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "pg/runtime/value.h"
#include "pg/sql/source.h"

namespace rinse::pg::store {

// A row of rinse.runs, for a verb that changes something. It is written in the caller's
// transaction, so a run that fails leaves none.
class Run {
 public:
  Run(std::string_view verb, const Source& target);
  // For a target that is no table. The members of `role` will see the run.
  Run(std::string_view verb, std::string target, Oid role, double seconds_so_far = 0);

  int64_t id() const { return id_; }

  void finish(std::initializer_list<std::pair<std::string_view, uint64_t>> counts = {}) const;
  // Writes the row, or adds to it, with these members of a jsonb object. A run that commits as it
  // goes has no duration until it has `ended`. The error's message is for the role alone.
  void save(const Value& counts, bool ended, std::string_view error = {}) const;

 private:
  int64_t id_;
  int64_t started_at_;
  std::string verb_;
  std::string target_;
  Oid table_ = InvalidOid;
  Oid role_;
};

}  // namespace rinse::pg::store
