#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace rinse::load {

constexpr size_t loads_remembered = 20;

// The largest share of a table's `rows` that a load may delete unasked, given the shares that its
// last loads have deleted. It is always less than 1, so an empty source never passes.
double usual_deleted_share(std::vector<double> earlier, uint64_t rows);

}  // namespace rinse::load
