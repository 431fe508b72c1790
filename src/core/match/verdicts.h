#pragma once

#include <span>
#include <vector>

#include "core/match/table.h"

namespace rinse::match {

// The places of the earlier verdicts that together contradict a new one; empty when none do.
std::vector<size_t> contradiction(std::span<const Verdict> earlier, const Verdict& verdict);

}  // namespace rinse::match
