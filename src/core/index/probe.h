#pragma once

#include <array>
#include <optional>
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

class EditProbe {
 public:
  // Without `edits`, it allows the usual ones.
  EditProbe(std::string_view query, std::optional<size_t> edits);

  bool matches(std::string_view value) const;
  Answer test(Key key) const;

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

// For reading the index in order of distance.
class NearestProbe {
 public:
  struct Distance {
    size_t edits;
    // Otherwise it is a lower bound.
    bool exact;
  };

  explicit NearestProbe(std::string_view query);

  Distance measure(Key key);

 private:
  void remember(size_t edits);

  Outline outline_;
  similarity::Pattern pattern_;
  // Most such searches want a few rows. Once many values lie within some distance, one that is
  // surely further gets only its bound; should it be wanted after all, the executor measures it.
  std::array<size_t, 32> found_at_{};
  size_t found_within_horizon_ = 0;
  size_t horizon_ = similarity::no_bound;
};

}  // namespace rinse::index
