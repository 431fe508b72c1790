#pragma once

#include "pg/sql/statement.h"

// Deleting chosen rows with the caller's rights: all of them, and no child, or else an error.
namespace rinse::pg {

// A row of an inheriting table could not be put back from its parent's columns.
void refuse_inheritance(const Source& table);

// The first two columns of `places` are each row's tableoid and ctid.
void delete_places(const Source& table, const RowBuffer& places);

}  // namespace rinse::pg
