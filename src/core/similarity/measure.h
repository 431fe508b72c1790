#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/base/choice.h"
#include "core/similarity/edits.h"

// Every measure on one scale, from 0 to 1 for equal texts. They take the texts as given, and are
// symmetric.
namespace rinse::similarity {

enum class Measure {
  edits,
  jaro_winkler,
  token_sort,
  levenshtein,
  damerau_levenshtein,
  hamming,
  lcs,
  keyboard,
  wildcard,
  jaro,
  abbreviation,
  token_set,
  monge_elkan,
  jaccard,
  dice,
  cosine,
  character_frequency,
  // Only for a join, which has columns to take the weights from.
  tfidf,
};

// A text prepared for scoring against many others. Threads may share one.
class Scorer {
 public:
  explicit Scorer(Measure measure, std::string_view text = {});
  void assign(std::string_view text);

  Measure measure() const { return measure_; }

  // A score below `cutoff` comes back as 0, and often sooner.
  double score(std::string_view other, double cutoff = 0) const;

 private:
  double score_unless_below(std::string_view other, double cutoff) const;

  Measure measure_;
  std::string text_;
  Pattern pattern_;
};

double score(Measure measure, std::string_view a, std::string_view b, double cutoff = 0);

// The score of two texts that are `edits` apart, the longer of which has `length` characters.
inline double score_of_edits(size_t edits, size_t length) {
  return length == 0 ? 1 : static_cast<double>(length - edits) / static_cast<double>(length);
}

// No more edits than these leave a score of `cutoff`.
inline size_t edits_allowed(double cutoff, size_t length) {
  constexpr double rounding = 1e-6;
  return cutoff > 1 ? 0
                    : static_cast<size_t>((1 - cutoff) * static_cast<double>(length) + rounding);
}

}  // namespace rinse::similarity

template <>
struct rinse::Choices<rinse::similarity::Measure> {
  static constexpr std::string_view argument = "measure";
  static constexpr auto names = std::to_array<std::string_view>(
      {"edits", "jaro_winkler", "token_sort", "levenshtein", "damerau_levenshtein", "hamming",
       "lcs", "keyboard", "wildcard", "jaro", "abbreviation", "token_set", "monge_elkan", "jaccard",
       "dice", "cosine", "character_frequency", "tfidf"});
};
