#pragma once

#include "core/match/spilled_records.h"

namespace rinse::match {

// The same links, sorted into units: the connected components of the graph that they make.
Spool<Link> by_component(const Spool<Link>& links, size_t room);

}  // namespace rinse::match
