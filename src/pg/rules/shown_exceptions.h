#pragma once

#include "pg/store/reviewer.h"

namespace rinse::pg::rules {

// A table's exceptions as a reviewer may see them, as SQL about the row `e` of the exception table.
//
// An exception is not in the table, so no policy can say whose it is: a delegate under row security
// sees none. One who lacks some columns sees those that fail only in the others.
class ShownExceptions {
 public:
  // Both must outlive this.
  ShownExceptions(const store::Reviewer& reviewer, const Source& exceptions);

  const store::Reviewer& reviewer() const { return reviewer_; }
  const Source& table() const { return table_; }
  // The exception table's own, for those of the target that the reviewer may read.
  const std::vector<SourceColumn>& columns() const { return columns_; }
  const store::ShownCells& cells() const { return cells_; }

  std::string is_shown() const;
  std::string is_open() const { return "e.rinse_status = 'open' AND " + is_shown(); }
  // Of those, the ones with these ids, as a bigint[]. With NULL: all, or else the edited ones.
  Value open_among(const Value& ids, bool all) const;
  // Locks an open one. Raises an error if there is none, or if it has another version.
  void lock(int64_t id, std::optional<std::string_view> version) const;

 private:
  const store::Reviewer& reviewer_;
  const Source& table_;
  std::vector<SourceColumn> columns_;
  store::ShownCells cells_;
};

// Whether the caller is a delegate who is shown any. Others have the rights that they were granted
// on the exception table.
bool is_shown_exceptions(const Source& target);

}  // namespace rinse::pg::rules
