#pragma once

#include <utility>

#include "pg/runtime/postgres.h"

extern "C" {
#include <jit/jit.h>
#include <optimizer/cost.h>
}

namespace rinse::pg {

// While it lives, queries are planned without nested loops. A join on an expression or a fresh
// table has no statistics, and a guess of one row would make it quadratic. Only read meanwhile,
// or users' triggers would be planned so too.
class BulkJoins {
 public:
  BulkJoins() = default;
  BulkJoins(const BulkJoins&) = delete;
  BulkJoins& operator=(const BulkJoins&) = delete;
  ~BulkJoins() {
    enable_nestloop = nested_loops_;
    jit_enabled = jit_;
  }

 private:
  bool nested_loops_ = std::exchange(enable_nestloop, false);
  // The same guesses would have small queries compiled.
  bool jit_ = std::exchange(jit_enabled, false);
};

}  // namespace rinse::pg
