#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "pg/runtime/source.h"

namespace rinse::pg::repository {

// A row of rinse.runs, for a verb that changes something. It is written in the caller's
// transaction, so a run that fails leaves none.
class Run {
 public:
  Run(std::string_view verb, const Source& target);

  int64_t id() const { return id_; }
  void finish(std::initializer_list<std::pair<std::string_view, uint64_t>> counts = {}) const;

 private:
  int64_t id_ = 0;
};

}  // namespace rinse::pg::repository
