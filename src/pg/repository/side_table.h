#pragma once

#include <optional>
#include <string_view>

#include "pg/runtime/source.h"

// A table beside a user's table, with the same owner, for what is made of that table's values. The
// database's owner can read the repository, so such things must stay out of it.
namespace rinse::pg::repository {

// `purpose`, such as "snapshots", is also the end of its name.
std::optional<Source> find_side_table(const Source& source, std::string_view purpose);

// Makes it if need be, with these column definitions and a hash index on `searched_by`, if any.
// Call lock_for_review() first.
Source side_table(const Source& source, std::string_view purpose, std::string_view definitions,
                  std::string_view searched_by);

// Takes back what ALTER DEFAULT PRIVILEGES has given to others on a new table.
void make_private(const Source& table);

// Checks that the caller owns the table, and waits for others who change what is stored about it.
// Its readers and writers are not held up.
void lock_for_review(const Source& source);

}  // namespace rinse::pg::repository
