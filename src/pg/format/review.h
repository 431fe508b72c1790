#pragma once

#include "core/format/format.h"
#include "pg/store/reviewer.h"

namespace rinse::pg {

// Takes the marks off these formats, in the column and those bound with it. With `unreviews`, the
// column also ceases to count as reviewed.
void withdraw_marks(const store::Reviewer& reviewer, std::string_view column, format::Style style,
                    const std::vector<std::string>& formats, bool unreviews);

}  // namespace rinse::pg
