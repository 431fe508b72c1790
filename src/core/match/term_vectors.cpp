#include "core/match/term_vectors.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/match/words.h"

namespace rinse::match {

TermVectors::TermVectors(const Dictionary& values, Terms terms) {
  InterruptTicker ticker;
  starts_.reserve(values.size() + 1);
  starts_.push_back(0);
  for (Code value = 0; value < values.size(); ++value) {
    ticker.tick(values.value(value).size());
    for_each_feature(values.value(value), terms == Terms::words_and_trigrams,
                     [&](uint32_t feature) { terms_.push_back(feature << weight_bits); });
    if (terms != Terms::words_in_order) {
      const auto first = terms_.begin() + static_cast<ptrdiff_t>(starts_.back());
      std::sort(first, terms_.end());
      terms_.erase(std::unique(first, terms_.end()), terms_.end());
    }
    starts_.push_back(terms_.size());
  }
  weigh();
}

void TermVectors::weigh() {
  tsl::robin_map<uint32_t, uint32_t, std::hash<uint32_t>, std::equal_to<>,
                 memory::Allocator<std::pair<uint32_t, uint32_t>>>
      counts;
  InterruptTicker ticker;
  for (const Term term : terms_) {
    ticker.tick();
    ++counts[feature_in(term)];
  }

  // The rarest feature gets the greatest weight that fits.
  const size_t values = starts_.size() - 1;
  const auto rarity = [&](double count) {
    return std::pow(std::log(1 + static_cast<double>(values) / count), 1.3);
  };

  const double scale = ((1 << weight_bits) - 2) / rarity(1);
  for (auto entry = counts.begin(); entry != counts.end(); ++entry) {
    ticker.tick();
    entry.value() = 1 + static_cast<uint32_t>(scale * rarity(entry->second));
  }

  lengths_.resize(values);
  for (size_t value = 0; value < values; ++value) {
    uint64_t squares = 0;
    for (size_t at = starts_[value]; at < starts_[value + 1]; ++at) {
      ticker.tick();
      const uint64_t weight = counts[feature_in(terms_[at])];
      terms_[at] |= weight;
      squares += weight * weight;
    }
    lengths_[value] = std::sqrt(static_cast<float>(squares));
  }
}

double TermVectors::cosine(Code a, Code b, bool lenient) const {
  const std::span<const Term> left = of(a);
  const std::span<const Term> right = of(b);
  uint32_t product = 0;
  for (size_t i = 0, j = 0; i < left.size() && j < right.size();) {
    const Term x = left[i];
    const Term y = right[j];
    product += x == y ? weight_of(x) * weight_of(x) : 0;
    i += x <= y ? 1 : 0;
    j += y <= x ? 1 : 0;
  }
  const auto [shorter, longer] = std::minmax(lengths_[a], lengths_[b]);
  return product / (double{shorter} * (lenient ? std::sqrt(shorter * longer) : longer));
}

}  // namespace rinse::match
