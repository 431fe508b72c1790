#pragma once

#include <optional>
#include <string>

#include "pg/runtime/function.h"
#include "pg/store/review_log.h"
#include "pg/store/reviewer.h"

// The calls behind `rinse review`: lists of what waits for a person, and the decisions on them.
//
// A person should never wait for the whole table. So what takes long to find, suggestions,
// pairs and formats, is found once and kept in side tables (findings.h), and every list is paged by
// an indexed key. The rows themselves are read anew for each page, with the caller's rights, which
// shows what has changed since. Each decision goes into the table's log (store/review_log.h), and
// has an inverse here.
namespace rinse::pg::review {

using store::Reviewer;

// A row of the log.
struct Entry {
  int64_t run_id;
  std::string action;
  // InvalidOid if it is gone.
  Oid table;
  std::optional<std::string> column;
  // A text[].
  Value subjects;
  std::optional<std::string> old_value;
  std::optional<std::string> new_value;
  // jsonb.
  Value details;
};

// Each returns how many things it has put back.
uint64_t take_back_edit(const Reviewer& reviewer, const Entry& entry);
uint64_t take_back_dismissal(const Reviewer& reviewer, const Entry& entry);
uint64_t take_back_choice_of_repairs(const Reviewer& reviewer, const Entry& entry);
uint64_t take_back_repairs(const Reviewer& reviewer, const Entry& entry);
uint64_t take_back_verdicts(const Reviewer& reviewer, const Entry& entry);
uint64_t take_back_correction(const Reviewer& reviewer, const Entry& entry);

// Readies the exception table, if there is one, for paging.
void prepare_exceptions(const Reviewer& reviewer);

// What waits.
uint64_t count_exceptions(const Reviewer& reviewer, std::optional<uint64_t> up_to);
// With `up_to`, those in the first so many groups.
uint64_t count_repairs(const Reviewer& reviewer, std::optional<uint64_t> up_to);
uint64_t count_pairs(const Reviewer& reviewer);
// By the name of each flow that reads or writes the table, its exceptions.
std::vector<std::pair<std::string, uint64_t>> count_in_flows(const Reviewer& reviewer);

// While it lives, a query that can follow an index does so, whatever the statistics say. A side
// table often has none, and a page must not cost a sort of the whole list.
struct InIndexOrder {
  const Override<bool> scans{enable_seqscan, false};
  const Override<bool> bitmaps{enable_bitmapscan, false};
  const Override<bool> sorts{enable_sort, false};
};

// The arguments of a list, as SQL: `after`, a bigint, and `n`.
inline std::string after_argument(Args args, int index) {
  return args.is_null(index) ? "-1" : '(' + std::to_string(args.int8(index)) + ')';
}
inline std::string limit_clause(std::optional<uint64_t> count) {
  return count ? " LIMIT " + std::to_string(*count) : "";
}

}  // namespace rinse::pg::review
