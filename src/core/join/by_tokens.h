#pragma once

#include <memory>
#include <vector>

#include "core/column/dictionary.h"
#include "core/join/search.h"

namespace rinse::join {

// Whether the measure is jaccard, dice, cosine or tfidf.
bool compares_tokens(const Condition& condition);

// The tokens of all the values of a join, and how many values have each.
class Vocabulary {
 public:
  struct Term {
    // The rarest token is 0.
    uint32_t rank;
    float weight;
  };

  explicit Vocabulary(similarity::Measure measure);

  void add(const Texts& texts);
  // After the last add().
  void rank_tokens();

  size_t size() const { return ranks_.size(); }
  // No term's weight, squared, is less.
  float least_mass() const;
  // Rarest first.
  std::vector<Term> terms_of(std::string_view key) const;

 private:
  double weight_of(size_t count, Code token) const;

  similarity::Measure measure_;
  size_t q_;
  uint64_t texts_ = 0;
  Dictionary tokens_;
  Vector<uint32_t> ranks_;
};

// The prefix filter: two texts that match share one of the rarest tokens of each.
std::unique_ptr<Finder> find_by_tokens(const Texts& probes, const Texts& others,
                                       const Condition& condition, const Vocabulary& vocabulary);

}  // namespace rinse::join
