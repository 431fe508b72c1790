#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/drift/judge.h"
#include "pg/runtime/function.h"
#include "pg/sql/query.h"
#include "pg/sql/table.h"

// The side tables in which a target's deliveries are recorded, and the owner's word on its
// measures.
namespace rinse::pg::drift {

using rinse::drift::Delivery;
using rinse::drift::Finding;

// Where a delivery came from.
struct Origin {
  // A file's name, or else the source's.
  std::string source;
  std::optional<std::string> file_digest;
};

// From the first argument, which is the source, and the arguments `file` and `file_digest`.
Origin origin_in(Args args, int place_of_file);

struct Counts {
  uint64_t inserted = 0;
  uint64_t updated = 0;
  uint64_t deleted = 0;
  uint64_t rejected = 0;
};

// Summaries hold values that the target may hide or never have had. So a role that cannot read the
// side table sees only its own deliveries, and is judged by those.
class Ledger {
 public:
  explicit Ledger(const Source& target);

  // Makes the table if there is none. Returns the error that keeps it from being written, if any.
  static std::optional<Error> prepare(const Table& target);

  // The last ones that were not undone, oldest first. Of those that were stopped, those that have
  // been accepted or, `with_stopped`, also the last few others.
  std::vector<Delivery> history(bool with_stopped = false) const;
  std::vector<rinse::drift::Setting> settings() const;

  // `refusal` is why it was stopped, if drift was not the reason.
  void add(const Delivery& delivery, const Origin& origin, const Counts& counts,
           std::span<const Finding> findings, std::string_view refusal = {}) const;
  // Drops the summaries of the caller's deliveries before this one.
  void forget_before(int64_t run_id) const;

  // Hands over the fields of rinse.deliveries_row, for all deliveries or for those of one file.
  void list(std::optional<std::string_view> file_digest,
            FunctionRef<void(std::span<const Value>)> visit) const;
  // The given delivery, or else the last that drifted. Nothing if there is no such one.
  std::optional<int64_t> accept(std::optional<int64_t> run_id) const;
  void mark_undone(int64_t run_id) const;

 private:
  // SQL that is true of the rows that the caller may see.
  std::string visible() const;

  const Source& target_;
  std::optional<Source> table_;
};

// A setting that says nothing takes back an earlier one.
void store_setting(const Source& target, const rinse::drift::Setting& setting);

// The present time, as Delivery::received has it.
double days_now();

}  // namespace rinse::pg::drift
