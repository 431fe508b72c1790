#pragma once

#include <string_view>

#include "core/semantics/info.h"

namespace rinse::semantics {

// Whether a column of this type can hold that: a date holds no e-mail address.
bool can_hold(const Declared& declared, Holds holds);

// Raises an error if the setting cannot apply to the column, or contradicts itself. `read_as` is
// the type that its `reads_as` names, if it names one.
void require_applicable(const Setting& setting, std::string_view column, const Declared& declared,
                        const std::optional<Declared>& read_as);

}  // namespace rinse::semantics
