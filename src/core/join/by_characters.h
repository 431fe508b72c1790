#pragma once

#include <memory>

#include "core/join/search.h"

namespace rinse::join {

// For edits and the measures that count characters. It filters by length, by segments where the
// condition limits the edits, and by signature. For any other measure it tries every pair.
std::unique_ptr<Finder> find_by_characters(const Texts& probes, const Texts& others,
                                           const Condition& condition);

}  // namespace rinse::join
