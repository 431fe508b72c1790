#pragma once

#include <string>

#include "pg/write/change_step.h"

// The rows that a load has inserted. The log holds no copy of them, but only a fingerprint of each
// row and of its key. So a row is found wherever VACUUM FULL or a restore has put it, and only for
// as long as it is unchanged.
namespace rinse::pg {

struct Reversed {
  uint64_t undone = 0;
  uint64_t left = 0;
};

// Deletes the rows, and keeps in the log those that it leaves alone, each with its reason.
Reversed delete_inserted(const ChangeStep& step);

// A query for each row's key, NULL twice, the row as it is now, and why it was left.
std::string listing_of_inserted(const ChangeStep& step);

}  // namespace rinse::pg
