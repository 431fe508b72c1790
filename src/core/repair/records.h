#pragma once

#include "core/repair/draft.h"

// The faults of whole rows. They are counted on the values as they were read.
namespace rinse::repair {

// In ascending order.
Vector<Row> find_non_records(const Draft& draft);
void tell_of_non_records(const Draft& draft, std::span<const Row> rows,
                         std::vector<Problem>& problems);
void find_nulls(const Draft& draft, std::span<const Row> non_records,
                std::vector<Problem>& problems);
// Rows that repeat one of the keys, or each other.
void find_repeats(const Draft& draft, std::span<const std::vector<size_t>> keys,
                  std::vector<Problem>& problems);
void find_near_duplicates(const Draft& draft, const Column& keys, std::vector<Problem>& problems);

// A value as a list of problems shows it: short, and on one line.
std::string shown(Cell value, size_t max_characters);

}  // namespace rinse::repair
