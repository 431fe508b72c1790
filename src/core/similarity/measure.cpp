#include "core/similarity/measure.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/similarity/abbreviation.h"
#include "core/similarity/distances.h"
#include "core/similarity/jaro.h"
#include "core/similarity/tokens.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

// `worst` is the distance that scores 0. `distance` takes the bound past which it need not count.
template <typename Distance>
double score_within(size_t worst, double cutoff, const Distance& distance) {
  if (worst == 0) return 1;
  const size_t bound = edits_allowed(std::max(cutoff, 0.0), worst);
  const auto whole = static_cast<double>(worst);
  return std::max(whole - static_cast<double>(distance(bound)), 0.0) / whole;
}

size_t length_without_stars(std::string_view text) {
  return utf8::length(text) - std::ranges::count(text, '*');
}

// Below the cutoff, the result need only be below it too.
double unprepared_score(Measure measure, std::string_view a, std::string_view b, double cutoff) {
  const auto longer = [&] { return std::max(utf8::length(a), utf8::length(b)); };
  const auto by = [&](auto distance, size_t worst) {
    return score_within(worst, cutoff, [&](size_t bound) { return distance(a, b, bound); });
  };
  switch (measure) {
    case Measure::edits: return by(osa, longer());
    case Measure::jaro_winkler: return jaro_winkler(a, b);
    case Measure::token_sort: return score(Measure::edits, sort_words(a), sort_words(b), cutoff);
    case Measure::levenshtein: return by(levenshtein, longer());
    case Measure::damerau_levenshtein: return by(damerau_levenshtein, longer());
    case Measure::hamming: return by(hamming, longer());
    case Measure::lcs: return by(lcs_distance, utf8::length(a) + utf8::length(b));
    case Measure::keyboard:
      // Half an edit more than the whole edits allowed may still reach the cutoff.
      return score_within(longer(), cutoff,
                          [&](size_t bound) { return keyboard_distance(a, b, bound + 1); });
    case Measure::wildcard:
      return by(wildcard_distance, std::max(length_without_stars(a), length_without_stars(b)));
    case Measure::jaro: return jaro(a, b);
    case Measure::abbreviation: return abbreviation(a, b);
    case Measure::token_set: return token_set(a, b);
    case Measure::monge_elkan: return monge_elkan(a, b);
    case Measure::jaccard: return jaccard(a, b);
    case Measure::dice: return dice(a, b);
    case Measure::cosine: return cosine(a, b);
    case Measure::character_frequency: return character_frequency(a, b);
    case Measure::tfidf: break;
  }
  throw Error(sqlstate::invalid_parameter_value,
              "measure \"tfidf\" needs whole columns to take its weights from",
              "Use it in rinse.fuzzy_join, or choose \"cosine\" for two values.");
}

}  // namespace

Scorer::Scorer(Measure measure, std::string_view text) : measure_(measure) { assign(text); }

void Scorer::assign(std::string_view text) {
  text_ = text;
  if (measure_ == Measure::token_sort) text_ = sort_words(text_);
  pattern_.assign(text_);
}

double Scorer::score_unless_below(std::string_view other, double cutoff) const {
  const auto by = [&](const auto& distance) {
    return score_within(std::max(pattern_.length(), utf8::length(other)), cutoff, distance);
  };
  switch (measure_) {
    case Measure::edits: return by([&](size_t bound) { return pattern_.osa(other, bound); });
    case Measure::jaro_winkler: return jaro_winkler(pattern_, other);
    case Measure::token_sort:
      return by([&](size_t bound) { return pattern_.osa(sort_words(other), bound); });
    case Measure::levenshtein:
      return by([&](size_t bound) { return pattern_.levenshtein(other, bound); });
    case Measure::jaro: return jaro(pattern_, other);
    default: return unprepared_score(measure_, text_, other, cutoff);
  }
}

double Scorer::score(std::string_view other, double cutoff) const {
  const double found = score_unless_below(other, cutoff);
  return found >= cutoff ? found : 0;
}

double score(Measure measure, std::string_view a, std::string_view b, double cutoff) {
  const double found = unprepared_score(measure, a, b, cutoff);
  return found >= cutoff ? found : 0;
}

}  // namespace rinse::similarity
