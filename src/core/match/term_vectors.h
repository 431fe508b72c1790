#pragma once

#include <span>

#include "core/column/dictionary.h"
#include "core/match/frequencies.h"

namespace rinse::match {

// The TF-IDF vectors of a column's distinct values. Weights are whole numbers, so that sums do not
// depend on their order.
class TermVectors {
 public:
  // A feature's hash, with its weight in the low bits.
  using Term = uint32_t;
  static constexpr int weight_bits = 6;
  static constexpr uint32_t weight_of(Term term) { return term & ((1 << weight_bits) - 1); }
  static constexpr uint32_t feature_in(Term term) { return term >> weight_bits; }

  enum class Terms { words_in_order, words, words_and_trigrams };

  TermVectors() = default;
  // They have no weights until weigh() has been called.
  TermVectors(const Dictionary& values, Terms terms);
  // `counts` has, for each feature, how many of `values` distinct values have it. A weight is
  // the inverse document frequency to the power of `sharpness`.
  void weigh(const Frequencies& counts, double values, double sharpness);

  std::span<const Term> of(Code value) const {
    return std::span(terms_).subspan(places_[value].start, places_[value].size);
  }
  void prefetch_place(Code value) const {
    if (!places_.empty()) memory::prefetch(&places_[value]);
  }
  void prefetch_terms(Code value) const {
    if (places_.empty()) return;
    memory::prefetch(of(value).data());
    memory::prefetch(of(value).data() + of(value).size());
  }
  // Not for words_in_order. A lenient one mostly forgives what only the longer value has, since two
  // sources name a thing at different lengths.
  double cosine(Code a, Code b, bool lenient) const;

 private:
  struct Place {
    size_t start;
    uint32_t size;
    float length;
  };

  // Each value's are followed by zeros, up to a whole number of blocks.
  Vector<Term> terms_;
  Vector<Place> places_;
};

}  // namespace rinse::match
