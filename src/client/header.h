#pragma once

// Tells a row of column names from titles, comments and data.

#include <span>

#include "client/records.h"

namespace rinse::client {

// Each of these takes rows that are not empty, and at least one.
using Rows = std::span<const Record>;

// Starts as a comment does. A header or a value may too.
bool has_comment_mark(const Record& row);

// The place of the header, below any titles and comments.
size_t find_header(Rows rows);

// The first row is the name of a single column, whose values hold the delimiter.
bool is_one_column(Rows rows, size_t header);

enum class FirstRow { names, doubtful, data };
FirstRow judge_first_row(Rows rows);

}  // namespace rinse::client
