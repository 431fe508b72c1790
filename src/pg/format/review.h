#pragma once

#include "core/format/format.h"
#include "pg/runtime/function.h"
#include "pg/store/reviewer.h"

namespace rinse::pg {

constexpr size_t max_reviewed_formats = 10000;

// The work of rinse.mark_reviewed, with its arguments and its result. `present_formats` is called
// once the column is locked.
Value accept_formats(Args args, FunctionRef<std::vector<std::string>()> present_formats);

// Takes the marks off these formats, in the column and those bound with it. With `unreviews`, the
// column also ceases to count as reviewed.
void withdraw_marks(const store::Reviewer& reviewer, std::string_view column, format::Style style,
                    const std::vector<std::string>& formats, bool unreviews);

}  // namespace rinse::pg
