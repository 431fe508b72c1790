#pragma once

#include <map>

#include "core/base/spill.h"
#include "core/match/scorer.h"

namespace rinse::match {

// Chooses which pairs to ask about.
class Doubts {
 public:
  struct Question {
    Pair pair;
    float log_odds;
  };

  // The model must outlive it.
  Doubts(const Model& model, size_t room);

  // `pair` is the question's pair as `records` numbers it.
  void add(const Records& records, Pair pair, Question question);
  // From each kind of doubt in turn.
  Vector<Question> choose(size_t count);

 private:
  // Whether the pairs are taken as matches, and the comparison that speaks most against them.
  using Kind = std::pair<bool, size_t>;
  static constexpr Kind near_threshold = {false, SIZE_MAX};
  struct Queue {
    uint32_t number;
    uint64_t size = 0;
    uint64_t taken = 0;
  };
  struct Waiting {
    uint64_t place;
    Question question;
    uint32_t queue;

    uint64_t number() const { return place; }
    bool operator<(const Waiting& other) const {
      return std::pair(place, question.pair.number()) <
             std::pair(other.place, other.question.pair.number());
    }
  };

  std::optional<Kind> kind_of(double lead) const;

  const Model& model_;
  Scorer scorer_;
  size_t room_;
  std::vector<Agreement> agreements_;
  uint64_t pairs_ = 0;
  std::map<Kind, Queue> queues_;
  Sorter<Waiting> waiting_;
};

}  // namespace rinse::match
