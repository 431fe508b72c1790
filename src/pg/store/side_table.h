#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/function_ref.h"
#include "pg/sql/source.h"

// A table beside a user's table, with the same owner, for what is made of that table's values. The
// database's owner can read the repository, so such things must stay out of it.
namespace rinse::pg::store {

struct SideTable {
  Oid source;
  // Such as "snapshots". It is also the end of the table's first name.
  std::string purpose;
  Oid table;
};

// These two see all that has been committed, and give a table whoever owns it.
std::vector<SideTable> side_tables_of(std::span<const Oid> sources);
std::optional<Source> find_side_table(const Source& source, std::string_view purpose);

// Makes it if need be, with these column definitions and a hash index on `searched_by`, if any. It
// is dropped with its source. Call lock_for_review() first.
Source side_table(const Source& source, std::string_view purpose, std::string_view definitions,
                  std::string_view searched_by);

// The steps of that, for a table that is named or kept in another way.
std::string free_name_for(const Source& source, std::string_view purpose);
// It starts out private. `index` is what follows CREATE INDEX ON the table, or is empty.
Source create_beside(const Source& source, std::string_view name, std::string_view definitions,
                     std::string_view index);
enum class Fate { goes_with_source, outlives_source };
void record_side_table(const Source& source, std::string_view purpose, const Source& side,
                       Fate fate);
// Takes back what ALTER DEFAULT PRIVILEGES has given to others on a new table.
void make_private(const Source& table);
// Its triggers and defaults run as its owner, who can also read what is put in it.
void require_same_owner(const Source& source, std::string_view purpose, const Source& side);

// Checks that the caller owns the table, and waits for others who change what is stored about it.
// Its readers and writers are not held up.
void lock_for_review(const Source& source);

}  // namespace rinse::pg::store
