#pragma once

#include <string_view>

#include "core/similarity/edits.h"

// The other edit distances. As in edits.h, a distance above `bound` comes back as bound + 1.
namespace rinse::similarity {

// Unlike osa(), it may insert or delete between two swapped characters: "ca" to "abc" is 2.
size_t damerau_levenshtein(std::string_view a, std::string_view b, size_t bound = no_bound);

// The same, where a character on the same or a touching key of a US keyboard is half an edit.
double keyboard_distance(std::string_view a, std::string_view b, size_t bound = no_bound);

// The places that differ, those past the end of the shorter text included.
size_t hamming(std::string_view a, std::string_view b, size_t bound = no_bound);

// Insertions and deletions only: the characters outside a longest common subsequence.
size_t lcs_distance(std::string_view a, std::string_view b, size_t bound = no_bound);

// Levenshtein's, where "?" stands for any character and "*" for any number of them.
size_t wildcard_distance(std::string_view a, std::string_view b, size_t bound = no_bound);

}  // namespace rinse::similarity
