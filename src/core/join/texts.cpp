#include "core/join/texts.h"

#include <tuple>

#include "core/base/sort.h"
#include "core/similarity/tokens.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::join {
namespace {

struct Unsorted {
  uint32_t length;
  uint32_t origin;
  uint64_t first_bytes;
  std::string_view key;

  bool operator<(const Unsorted& other) const {
    return std::tie(length, first_bytes) < std::tie(other.length, other.first_bytes);
  }
};

}  // namespace

Texts::Texts(Vector<std::string_view> values, const Condition& condition)
    : values_(std::move(values)) {
  Arena scratch;
  Vector<Unsorted> entries(values_.size());
  InterruptTicker ticker;
  std::string key;
  for (uint32_t i = 0; i < entries.size(); ++i, ticker.tick(key.size() + 1)) {
    text::fold(values_[i], key);
    if (condition.measure == similarity::Measure::token_sort) key = similarity::sort_words(key);
    entries[i] = {static_cast<uint32_t>(utf8::length(key)), i, sort_prefix(key), scratch.copy(key)};
  }
  interruptible_sort(entries);

  origins_.reserve(entries.size());
  keys_.reserve(entries.size());
  signatures_.reserve(entries.size());
  for (const Unsorted& entry : entries) {
    if (groups_.empty() || groups_.back().length != entry.length) {
      groups_.push_back({entry.length, size(), size()});
    }
    ++groups_.back().end;
    origins_.push_back(entry.origin);
    // Copied once more, so that texts that are compared together lie together.
    keys_.push_back(arena_.copy(entry.key));
    signatures_.push_back(index::outline_of(entry.key).signature);
    ticker.tick(entry.length + 1);
  }
}

Id Texts::place_of(std::string_view key, const LengthGroup& group) const {
  const std::span in_group = keys().subspan(group.first, group.size());
  const auto place = std::ranges::lower_bound(in_group, sort_prefix(key), {}, sort_prefix);
  return group.first + static_cast<Id>(place - in_group.begin());
}

}  // namespace rinse::join
