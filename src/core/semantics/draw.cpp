#include "core/semantics/draw.h"

#include <algorithm>
#include <bit>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/parse/plain.h"
#include "core/text/utf8.h"

namespace rinse::semantics {
namespace {

constexpr uint64_t most_drawn = 500;
constexpr size_t longest_drawn = 1000;

// A power of two, so that an estimate of `distinct` nearly always gives the same.
uint64_t one_in_how_many(uint64_t distinct) { return std::bit_ceil(distinct / most_drawn + 1); }

std::string_view start_of(std::string_view value) {
  return value.size() <= longest_drawn ? value : utf8::prefix(value, longest_drawn);
}

bool is_common(uint64_t count, uint64_t distinct, uint64_t filled) {
  return one_in_how_many(distinct) == 1 || count > std::max<uint64_t>(filled / 200, 1);
}

}  // namespace

bool is_drawn(std::string_view value, uint64_t count, uint64_t distinct, uint64_t filled) {
  return is_common(count, distinct, filled) ||
         hash(start_of(value)) <= UINT64_MAX / one_in_how_many(distinct);
}

std::vector<Drawn> draw(const Dictionary& values, uint64_t distinct, uint64_t filled) {
  const uint64_t one_in = one_in_how_many(distinct);
  const uint64_t last_hash = UINT64_MAX / one_in;
  std::vector<Drawn> drawn;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = start_of(values.value(code));
    const uint64_t count = values.count(code);
    ticker.tick(1 + value.size() / 64);
    if (is_common(count, distinct, filled)) {
      drawn.push_back({parse::trimmed(value), static_cast<double>(count), true});
    } else if (hash(value) <= last_hash) {
      drawn.push_back({parse::trimmed(value), static_cast<double>(count * one_in), false});
    }
  }
  std::ranges::sort(drawn, {}, [](const Drawn& one) { return std::pair(one.value, one.rows); });
  return drawn;
}

Recount::Recount(const profile::Summary& summary)
    : sketch_(&summary.sketch()),
      // With room for the error of the estimate.
      last_hash_(UINT64_MAX /
                 one_in_how_many(static_cast<uint64_t>(sketch_->distinct.estimate()) / 2)) {}

void Recount::add(std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    if (is_null(cell)) continue;
    const std::string_view value = start_of(cell);
    if (hash(value) <= last_hash_ || sketch_->frequent.values().find(value) ||
        sketch_->sample.values().find(value)) {
      values_.add(value);
    }
  }
}

}  // namespace rinse::semantics
