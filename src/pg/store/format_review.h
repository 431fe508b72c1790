#pragma once

#include <map>

#include "core/format/review.h"
#include "pg/sql/source.h"

namespace rinse::pg::store {

// The marks and replacements of a table's columns, by column number; most tables have none. It
// checks no rights. Replace a value first, and then ask whether the result violates.
std::map<int, format::Review> format_reviews(const Source& source);
// The same without the replacements.
std::map<int, format::Review> format_marks(const Source& source);

// Adds marks and replacements to a column's, or changes them, and returns how many that was. A
// value that replaces itself loses its replacement. Call lock_for_review() first.
uint64_t amend_format_review(const Source& source, int column_number,
                             const format::Review& changes);
// The reverse, for marks. With `unreviews` the column also ceases to count as reviewed.
void delete_marks(const Source& source, int column_number, format::Style style,
                  const std::vector<std::string>& formats, bool unreviews);

}  // namespace rinse::pg::store
