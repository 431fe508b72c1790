#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/index/key.h"
#include "core/similarity/edits.h"
#include "core/similarity/measure.h"

// A query, prepared once and tried on many values or keys. All text here is folded. The operators
// and the index share this code, which is why they give the same rows.
namespace rinse::index {

// How many edits `%~` allows, given the length of the shorter text.
constexpr size_t usual_edits(size_t shorter_length) {
  if (shorter_length < 3) return 0;
  return shorter_length < 6 ? 1 : 2;
}

// `perhaps` is for a subtree, or for a value too long for its key.
enum class Answer { no, perhaps, yes };

// The values that so many edits could make of a query, as far as outlines tell.
struct Reach {
  // The same as fewest_edits() <= edits for a box of one value, in fewer steps.
  bool includes(Outline value) const {
    const size_t longer = std::max(value.length, query.length);
    const size_t missing = std::popcount(query.signature & ~value.signature);
    const size_t extra = std::popcount(value.signature & ~query.signature);
    return longer + std::max(missing + value.length, extra + query.length) <=
           edits + value.length + query.length;
  }

  Outline query;
  size_t edits = similarity::no_bound;
};

class EditProbe {
 public:
  // Without `edits`, it allows the usual ones.
  EditProbe(std::string_view query, std::optional<size_t> edits);

  bool matches(std::string_view value) const;
  Answer test(Key key) const;
  bool may_match_any(std::span<const Key> values) const;
  Reach reach() const { return {outline_, allowed(SIZE_MAX)}; }

 private:
  size_t allowed(size_t value_length) const {
    return edits_ ? *edits_ : usual_edits(std::min(outline_.length, value_length));
  }

  Outline outline_;
  std::optional<size_t> edits_;
  similarity::Pattern pattern_;
};

// Whether boxes can rule values out for this measure. For any other, a search reads every key.
bool can_prune(similarity::Measure measure);

class SimilarityProbe {
 public:
  SimilarityProbe(std::string_view query, double at_least, similarity::Measure measure);

  bool matches(std::string_view value) const;
  Answer test(Key key) const;

 private:
  Outline outline_;
  double at_least_;
  similarity::Measure measure_;
  similarity::Scorer scorer_;
};

// The least distance within which so many values have been found.
class Horizon {
 public:
  explicit Horizon(size_t many) : many_(many) {}

  size_t edits() const { return edits_; }
  // For a value within it.
  void note(size_t edits);

 private:
  size_t many_;
  std::array<size_t, 32> found_at_{};
  size_t found_within_ = 0;
  size_t edits_ = similarity::no_bound;
};

// For reading the index in order of distance. Most such searches want a few rows, so it measures
// only what is near. The rest gets a bound; should it be wanted after all, it is measured then.
class NearestProbe {
 public:
  struct Distance {
    size_t edits;
    // Otherwise it is a lower bound.
    bool exact;
  };

  explicit NearestProbe(std::string_view query);

  Distance measure(Key key);

  // Whether a leaf with this bound may well have a better one, by its values. A long query would
  // keep its page locked for too long.
  bool is_worth_a_look(Distance bound) const {
    return bound.edits < of_leaves_.edits() && pattern_.length() <= similarity::Places::max_length;
  }
  // The distance of the nearest of a leaf's values.
  Distance measure_leaf(std::span<const Key> values);

 private:
  Outline outline_;
  similarity::Pattern pattern_;
  // A value past this costs a visit to the table if it is wanted, and a leaf only a second look.
  Horizon of_values_{100};
  Horizon of_leaves_{10};
};

}  // namespace rinse::index
