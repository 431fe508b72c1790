#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/memory.h"
#include "pg/sql/statement.h"
#include "pg/sql/table.h"
#include "pg/write/insertion.h"

// Closing the exceptions that are no longer true, so that a record has one open exception at most.
//
// One is `resolved` when its record has been mended or is gone, and `superseded` when a newer one
// takes its place. It loses its digest, so the bad row is logged anew should it come back. One that
// a user has edited is kept for retry, unless a later load has brought the good row.
namespace rinse::pg {

// SQL about the row `e` of the target's exception table.
namespace exception_sql {

std::string is_edited(const Source& target, const Source& exceptions);
// It is about a row that is in the table.
constexpr std::string_view is_flag = "e.rinse_details->>'origin' IN ('flag', 'sweep')";
// Changes with all that it says, and with the names of its columns.
constexpr std::string_view digest_of_state =
    "md5(jsonb_strip_nulls(to_jsonb(e.*) - 'rinse_at')::text)";
// Whether the target's row `t` has the key that `text_in` finds for each column's name. Where
// it finds nothing, the column must be NULL.
std::string has_key(const Table& target, std::span<const SourceColumn> key,
                    FunctionRef<std::optional<std::string>(const std::string&)> text_in);
// What follows SET, for this status and run.
std::string closing(std::string_view status, std::string_view run_id);

}  // namespace exception_sql

// It works as the target's owner.
class ExceptionCloser {
 public:
  ExceptionCloser(const Table& target, Source exceptions, int64_t run_id)
      : target_(target), table_(std::move(exceptions)), run_id_(run_id) {}

  struct Delivery {
    // upsert_on, or the primary key.
    std::vector<SourceColumn> key;
    // By the target's columns.
    std::vector<bool> given;
    // An exception that is newer in this column than the row which came stays open.
    std::optional<SourceColumn> newer_by = {};
  };

  // Whether an earlier run, or a guard, has left one open. If not, there is nothing to close.
  bool has_work() const;

  // Before an append, and after it: resolves those whose keys have come into the table meanwhile.
  void note_awaited(const Delivery& delivery);
  void resolve_arrived(const Delivery& delivery);

  // After an upsert: for the keys that have come again, with a good row or a bad one.
  void close_replaced(const Delivery& delivery, FunctionRef<bool(const Place&)> was_loaded);
  // After that, if it was of the whole source: for the bad rows that it no longer has.
  void resolve_vanished(const Delivery& delivery);
  // After a sweep: for the rows that it has not found to fail.
  void resolve_unswept();

  void close(std::string_view status, std::span<const Value> ids);

  uint64_t closed() const { return closed_; }

 private:
  std::string earlier_loads(const Delivery& delivery, bool are_upserts) const;
  void for_each_match(const Delivery& delivery, bool are_upserts, std::string_view join,
                      RowConsumer consume) const;
  void close_where(std::string_view status, const std::string& condition,
                   sql::Parameters parameters = {});

  const Table& target_;
  Source table_;
  int64_t run_id_;
  Vector<int64_t> awaited_;
  // Those whose keys have come again only in older rows.
  Vector<Value> newer_;
  uint64_t closed_ = 0;
};

// For undo: deletes the exceptions that a load has logged, and opens those that it has closed.
// Those that have been corrected since are left alone, and go into the step's log.
Reversed take_back_exceptions(const ChangeStep& step);
// The same for a retry: makes its exceptions what they were. One that has changed since is left.
Reversed reopen_retried(const ChangeStep& step);

}  // namespace rinse::pg
