#pragma once

#include <span>
#include <string>

#include "core/base/function_ref.h"
#include "pg/runtime/subtransaction.h"

// Finding the rows that make a statement fail, without a subtransaction for every row.
namespace rinse::pg {

// A statement that can be run on any range of some numbered rows.
class Sieve {
 public:
  // Gets each of the rows from 0 up to `count` accepted or refused, in order. Only an error that is
  // the data's fault refuses a row.
  void sift(size_t count);

 protected:
  ~Sieve() = default;

  // Runs in a subtransaction, which is rolled back if it fails.
  virtual void attempt(size_t first, size_t count) = 0;
  // After a failed attempt: how many of its rows had got through before the error. All of them, if
  // it came at the statement's end or nothing is known.
  virtual size_t passed() const { return SIZE_MAX; }
  virtual void accept(size_t /*first*/, size_t /*count*/) {}
  virtual void refuse(size_t row, const Failure& failure) = 0;
};

// For steps that write nothing, and so need not be repeated after a rollback. Runs `step` for 0 up
// to `count` in one subtransaction and one more after each fault of the data, of which it tells.
void for_each_guarded(size_t count, FunctionRef<void(size_t)> step,
                      FunctionRef<void(size_t, const std::string&)> failed);

// Runs `body` with the deferrable constraints on and to these tables checked at the end of each
// statement, when the row at fault can still be found. Then they are as SET CONSTRAINTS had them.
void with_immediate_constraints(std::span<const Oid> tables, FunctionRef<void()> body);

}  // namespace rinse::pg
