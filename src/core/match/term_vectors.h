#pragma once

#include <span>

#include "core/column/dictionary.h"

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
  TermVectors(const Dictionary& values, Terms terms);

  std::span<const Term> of(Code value) const {
    return std::span(terms_).subspan(starts_[value], starts_[value + 1] - starts_[value]);
  }
  // Not for words_in_order. A lenient one half forgives what only the longer value has, since two
  // sources name a thing at different lengths.
  double cosine(Code a, Code b, bool lenient) const;

 private:
  void weigh();

  Vector<Term> terms_;
  Vector<size_t> starts_;
  Vector<float> lengths_;
};

}  // namespace rinse::match
