#pragma once

#include <string_view>

#include "core/similarity/edits.h"

// Jaro's similarity, and Winkler's bonus for a common start. Two empty texts score 1.
namespace rinse::similarity {

namespace winkler {

constexpr size_t max_prefix = 4;
constexpr double weight = 0.1;
constexpr double threshold = 0.7;

// `prefix` is the number of characters that both texts start with, up to max_prefix.
constexpr double boost(double jaro, size_t prefix) {
  return jaro > threshold ? jaro + static_cast<double>(prefix) * weight * (1 - jaro) : jaro;
}

}  // namespace winkler

double jaro(std::string_view a, std::string_view b);
double jaro_winkler(std::string_view a, std::string_view b);

double jaro(const Pattern& pattern, std::string_view other);
double jaro_winkler(const Pattern& pattern, std::string_view other);

}  // namespace rinse::similarity
