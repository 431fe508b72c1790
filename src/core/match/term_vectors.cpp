#include "core/match/term_vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/base/host.h"
#include "core/match/words.h"

namespace rinse::match {
namespace {

constexpr size_t block_size = 4;
using TermBlock [[gnu::vector_size(block_size * sizeof(uint32_t))]] = uint32_t;

}  // namespace

TermVectors::TermVectors(const Dictionary& values, Terms terms) {
  InterruptTicker ticker;
  places_.reserve(values.size());
  for (Code value = 0; value < values.size(); ++value) {
    ticker.tick(values.value(value).size());
    const size_t start = terms_.size();
    for_each_feature(values.value(value), terms == Terms::words_and_trigrams,
                     [&](uint32_t feature) { terms_.push_back(feature << weight_bits); });
    if (terms != Terms::words_in_order) {
      const auto first = terms_.begin() + static_cast<ptrdiff_t>(start);
      std::sort(first, terms_.end());
      terms_.erase(std::unique(first, terms_.end()), terms_.end());
    }
    places_.push_back({start, static_cast<uint32_t>(terms_.size() - start), 0});
    terms_.resize((terms_.size() + block_size - 1) / block_size * block_size);
  }
}

void TermVectors::weigh(const Frequencies& counts, double values, double sharpness) {
  // The rarest feature gets the greatest weight that fits.
  const auto rarity = [&](double count) {
    return std::pow(std::log(1 + std::max(values, 1.0) / count), sharpness);
  };
  const double scale = ((1 << weight_bits) - 2) / rarity(1);
  struct Known {
    uint32_t count;
    uint8_t weight;
  };
  std::array<Known, 2048> latest{};
  const auto weight_at = [&](uint32_t count) {
    Known& known = latest[count % latest.size()];
    if (known.weight == 0 || known.count != count)
      known = {count, static_cast<uint8_t>(1 + scale * rarity(count))};
    return known.weight;
  };

  InterruptTicker ticker;
  for (Place& place : places_) {
    ticker.tick(place.size);
    uint64_t squares = 0;
    for (Term& term : std::span(terms_).subspan(place.start, place.size)) {
      const uint64_t weight = weight_at(counts.count(feature_in(term)));
      term |= weight;
      squares += weight * weight;
    }
    place.length = std::sqrt(static_cast<float>(squares));
  }
}

// A merge of single terms waits for each comparison in turn. This one compares whole blocks.
double TermVectors::cosine(Code a, Code b, bool lenient) const {
  const std::span<const Term> left = of(a);
  const std::span<const Term> right = of(b);
  TermBlock products{};
  for (size_t i = 0, j = 0; i < left.size() && j < right.size();) {
    TermBlock x;
    std::memcpy(&x, &left[i], sizeof x);
    const Term* y = &right[j];
    const TermBlock weights =
        x & weight_of(~Term{0}) & ((x == y[0]) | (x == y[1]) | (x == y[2]) | (x == y[3]));
    products += weights * weights;
    // The zeros that fill the last block wrap round, and so come after every term.
    const Term last_x = x[block_size - 1] - 1;
    const Term last_y = y[block_size - 1] - 1;
    i += last_x <= last_y ? block_size : 0;
    j += last_y <= last_x ? block_size : 0;
  }
  const double product = 0.0 + products[0] + products[1] + products[2] + products[3];
  const auto [shorter, longer] = std::minmax(places_[a].length, places_[b].length);
  return product /
         (double{shorter} * (lenient ? shorter * std::sqrt(std::sqrt(longer / shorter)) : longer));
}

}  // namespace rinse::match
