#pragma once

#include <functional>

#include "core/repair/model.h"

// The changes of form that are rules, and so also apply to values that the fit never saw.
namespace rinse::repair {

// Gives nothing, or the value itself, for one that stays.
using Rewrite = std::function<std::optional<std::string>(std::string_view)>;

// The correction must outlive the result.
Rewrite rewrite_of(const Correction& correction);

// Each lies beside the detector that chooses its arguments.
Rewrite unit_rewrite(std::span<const Cell> arguments);
Rewrite ungrouping_rewrite(std::span<const Cell> arguments);
Rewrite date_rewrite(std::span<const Cell> arguments);
Rewrite digits_rewrite(std::span<const Cell> arguments);

// Nothing for a value that is tidy, blank, or of several lines, whose layout is meant.
std::optional<std::string> respaced(std::string_view value);

}  // namespace rinse::repair
