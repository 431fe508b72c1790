#include "core/similarity/measure.h"

#include <algorithm>

#include "core/similarity/jaro.h"
#include "core/similarity/tokens.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

// `distance` takes the bound past which its result no longer matters.
template <typename Distance>
double score_by(size_t length, std::string_view other, double cutoff, const Distance& distance) {
  const size_t longer = std::max(length, utf8::length(other));
  const size_t bound = edits_allowed(std::max(cutoff, 0.0), longer);
  const size_t edits = distance(bound);
  return edits > bound ? 0 : score_of_edits(edits, longer);
}

}  // namespace

Scorer::Scorer(Measure measure, std::string_view text) : measure_(measure) { assign(text); }

void Scorer::assign(std::string_view text) {
  if (measure_ == Measure::token_sort) {
    pattern_.assign(sort_words(text));
  } else {
    pattern_.assign(text);
  }
}

double Scorer::score_unless_below(std::string_view other, double cutoff) const {
  const auto by = [&](const auto& distance) {
    return score_by(pattern_.length(), other, cutoff, distance);
  };
  switch (measure_) {
    case Measure::edits: return by([&](size_t bound) { return pattern_.osa(other, bound); });
    case Measure::jaro_winkler: return jaro_winkler(pattern_, other);
    case Measure::token_sort:
      return by([&](size_t bound) { return pattern_.osa(sort_words(other), bound); });
    case Measure::levenshtein:
      return by([&](size_t bound) { return pattern_.levenshtein(other, bound); });
    case Measure::jaro: return jaro(pattern_, other);
  }
  return 0;
}

double Scorer::score(std::string_view other, double cutoff) const {
  const double found = score_unless_below(other, cutoff);
  return found >= cutoff ? found : 0;
}

double score(Measure measure, std::string_view a, std::string_view b, double cutoff) {
  return Scorer(measure, a).score(b, cutoff);
}

}  // namespace rinse::similarity
