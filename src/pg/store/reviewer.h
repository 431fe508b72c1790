#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pg/sql/query.h"
#include "pg/sql/source.h"

// Who may decide on a table: its owner, and the delegates of rinse.grant_review.
//
// The grant is the privilege REFERENCES on the column decided_by of the table's log of decisions.
// It allows nothing by itself, and no GRANT on all tables confers it, but the server sees to its
// dumps, to members of the role, and to DROP OWNED. A verb checks a delegate's request against what
// that may read, and only then does the work as the owner.
namespace rinse::pg::store {

// Whether the caller has the grant. Ownership does not count.
bool has_review_grant(const Source& source);

// The caller, with what it may read of a table.
class Reviewer {
 public:
  // Raises an error unless the caller owns the table, or has the grant and can read some of it.
  explicit Reviewer(const Source& source) : Reviewer(source, source) {}
  // For a table that is made from the one with the grant.
  Reviewer(const Source& source, const Source& granted_on);
  // Nothing for the owner, nor for a role that is no reviewer.
  static std::optional<Reviewer> delegate(const Source& source);

  const Source& source() const { return source_; }
  // The table in whose log its decisions go.
  Oid granted_on() const { return granted_on_; }
  Oid role() const { return role_; }
  std::string name() const;
  bool is_owner() const { return is_owner_; }

  // Those that it may read.
  const std::vector<SourceColumn>& columns() const { return columns_; }
  bool may_read(std::string_view column) const;
  bool sees_all_columns() const { return columns_.size() == source_.columns().size(); }
  // Whether no policy applies to it.
  bool sees_all_rows() const { return sees_all_rows_; }
  bool sees_all() const { return sees_all_columns() && sees_all_rows_; }

  const SourceColumn& require_column(std::string_view name) const;
  // For things that belong to no row, and so cannot be shown to a delegate under row security.
  void require_all_rows(std::string_view things) const;
  void require_all(std::string_view things) const;
  // For an argument by which a delegate could have the owner do more than review.
  void refuse_to_delegate(std::string_view what) const;

  // For a delegate, `body` runs as the owner. What the server says meanwhile could quote any value
  // of the table, so a delegate who cannot read them all gets no notices and no details.
  void as_owner(FunctionRef<void()> body) const;

 private:
  Reviewer(const Source& source, Oid granted_on);

  Source source_;
  Oid granted_on_;
  Oid role_;
  bool is_owner_;
  bool sees_all_rows_;
  std::vector<SourceColumn> columns_;
};

// Runs `body` as the owner for a delegate who can read the whole table, and else as the caller.
void as_owner_for_delegate(const Source& source, FunctionRef<void()> body);

// Runs `body` as `owner` on the caller's behalf. Triggers find unqualified names in `schema` and
// in public, unless the caller could have put something of its own there.
void on_behalf_of_caller(Oid owner, Oid schema, FunctionRef<void()> body);
// The role to record as the author of a decision.
Oid acting_role();

// SQL for some cells of a row, as a reviewer is shown them.
struct ShownCells {
  ShownCells(std::span<const SourceColumn> columns, std::string_view alias);

  // A jsonb object of texts.
  std::string record() const;
  // A text that changes with any of them.
  std::string version() const;

  // Two text[].
  std::string names;
  std::string cells;
};

// The error for a decision on something that has changed since it was shown.
[[noreturn]] void refuse_stale(std::string_view what, std::string detail = {});

}  // namespace rinse::pg::store
