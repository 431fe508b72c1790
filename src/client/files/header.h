#pragma once

// Tells a row of column names from titles, comments and data.

#include "client/files/record.h"

namespace rinse::client {

// Each of these takes at least one row.

// Starts as a comment does. A header or a value may too.
bool has_comment_mark(const Record& row);

// The place of the header, below any titles and comments.
size_t find_header(Rows rows);

// The first row is the name of a single column, whose values hold the delimiter.
bool is_one_column(Rows rows, size_t header);

// The first row has headings for groups of columns, and the second their own names.
bool is_header_of_two_rows(Rows rows);

// The second row gives the units of the columns that the first names.
bool has_row_of_units(Rows rows);

enum class FirstRow { names, doubtful, data };
FirstRow judge_first_row(Rows rows);

}  // namespace rinse::client
