#include "core/semantics/compound_key.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rinse::semantics {
namespace {

// A key's columns stand early in a table.
constexpr size_t most_key_candidates = 8;
constexpr int most_key_parts = 4;
constexpr double lucky_keys = 0.05;

// That so many even draws from so many combinations all differ.
double chance_of_no_repeat(double draws, double combinations) {
  if (combinations < draws) return 0;
  if (combinations > 100 * draws) return std::exp(-draws * (draws - 1) / 2 / combinations);
  double log_chance = 0;
  for (uint64_t i = 1; static_cast<double>(i) < draws && log_chance > -50; ++i) {
    log_chance += std::log1p(-static_cast<double>(i) / combinations);
  }
  return std::exp(log_chance);
}

}  // namespace

bool may_be_key_part(const ColumnInfo& info) {
  using enum Declared::Type;
  const Declared::Type type = info.declared.type;
  // A line's number within its order looks like any other small count.
  const bool is_count = info.holds == Holds::measure && !info.is_named_so && !info.stated.holds;
  return (is_count || !is_quantity(info.holds)) && info.holds != Holds::audit_time &&
         info.detail != Detail::note && type != real && type != double_precision && type != other &&
         type != row;
}

std::vector<size_t> likeliest_compound_key(std::vector<KeyPart> parts, uint64_t rows,
                                           double max_repeats, IsUnique is_unique) {
  std::erase_if(parts, [&](KeyPart part) { return part.distinct < 2 || part.distinct >= rows; });
  parts.resize(std::min(parts.size(), most_key_candidates));
  const auto count = static_cast<double>(rows);
  double tried = 0;
  for (int size = 2; size <= most_key_parts; ++size) {
    for (unsigned set = 0; set < 1U << parts.size(); ++set) {
      if (std::popcount(set) != size) continue;
      std::vector<size_t> columns;
      double combinations = 1;
      for (size_t i = 0; i < parts.size(); ++i) {
        if ((set >> i & 1) == 0) continue;
        columns.push_back(parts[i].column);
        combinations *= static_cast<double>(parts[i].distinct);
      }
      if (combinations < count * (1 - max_repeats)) continue;
      if (++tried * chance_of_no_repeat(count, combinations) > lucky_keys) continue;
      const double repeats_by_chance = count / 2 / combinations;
      if (is_unique(columns, std::min(max_repeats, repeats_by_chance / 10))) return columns;
    }
  }
  return {};
}

}  // namespace rinse::semantics
