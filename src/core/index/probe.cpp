#include "core/index/probe.h"

#include "core/index/counting.h"
#include "core/similarity/jaro.h"
#include "core/text/utf8.h"

namespace rinse::index {
namespace {

using similarity::Measure;

template <typename Test>
bool any_box(Key key, const Test& test) {
  if (!test(key.hull())) return false;
  return !key.is_subtree() || std::any_of(key.boxes().begin(), key.boxes().end(), test);
}

RINSE_COUNTS_BITS bool may_be_within(Key key, Outline query, size_t edits) noexcept {
  return any_box(key, [&](const Box& box) { return fewest_edits(box, query) <= edits; });
}

RINSE_COUNTS_BITS size_t fewest_edits(Key key, Outline query) noexcept {
  if (!key.is_subtree()) return fewest_edits(key.hull(), query);
  size_t fewest = SIZE_MAX;
  for (const Box& box : key.boxes()) fewest = std::min(fewest, fewest_edits(box, query));
  return fewest;
}

double best_similarity(const Box& box, Outline query, Measure measure) {
  const BestCase best = best_case(box, query);
  if (best.shared == 0) return query.length == 0 && best.length == 0 ? 1 : 0;
  // A little over, since the measure itself may round the other way.
  const double shared = static_cast<double>(best.shared) * (1 + 1e-9);
  const double of_query = shared / static_cast<double>(query.length);
  const double of_value = shared / static_cast<double>(best.length);
  if (measure != Measure::jaro && measure != Measure::jaro_winkler) {
    return std::min(of_query, of_value);
  }
  const double jaro = (of_query + of_value + 1) / 3;
  const size_t prefix = std::min(best.shared, similarity::winkler::max_prefix);
  return measure == Measure::jaro ? jaro : similarity::winkler::boost(jaro, prefix);
}

RINSE_COUNTS_BITS bool may_reach(Key key, Outline query, Measure measure,
                                 double at_least) noexcept {
  return any_box(key,
                 [&](const Box& box) { return best_similarity(box, query, measure) >= at_least; });
}

Answer answer(bool matches) { return matches ? Answer::yes : Answer::no; }

}  // namespace

EditProbe::EditProbe(std::string_view query, std::optional<size_t> edits)
    : outline_(outline_of(query)), edits_(edits), pattern_(query) {}

bool EditProbe::matches(std::string_view value) const {
  const size_t length = utf8::length(value);
  const size_t edits = allowed(length);
  if (length > outline_.length + edits || outline_.length > length + edits) return false;
  return pattern_.osa(value, edits) <= edits;
}

Answer EditProbe::test(Key key) const {
  if (!may_be_within(key, outline_, allowed(SIZE_MAX))) return Answer::no;
  return key.has_text() ? answer(matches(key.text())) : Answer::perhaps;
}

bool can_prune(Measure measure) {
  return measure == Measure::edits || measure == Measure::levenshtein ||
         measure == Measure::token_sort || measure == Measure::jaro ||
         measure == Measure::jaro_winkler;
}

SimilarityProbe::SimilarityProbe(std::string_view query, double at_least, Measure measure)
    : outline_(outline_of(query)),
      at_least_(at_least),
      measure_(measure),
      scorer_(measure, query) {}

bool SimilarityProbe::matches(std::string_view value) const {
  return scorer_.score(value, at_least_) >= at_least_;
}

Answer SimilarityProbe::test(Key key) const {
  // An index page is locked against interrupts, so the dearer measures wait for the recheck.
  if (!can_prune(measure_)) return Answer::perhaps;
  if (!may_reach(key, outline_, measure_, at_least_)) return Answer::no;
  return key.has_text() ? answer(matches(key.text())) : Answer::perhaps;
}

NearestProbe::NearestProbe(std::string_view query) : outline_(outline_of(query)), pattern_(query) {}

NearestProbe::Distance NearestProbe::measure(Key key) {
  const size_t bound = fewest_edits(key, outline_);
  if (!key.has_text() || bound > horizon_) return {bound, false};
  const size_t edits = pattern_.osa(key.text(), horizon_);
  if (edits > horizon_) return {edits, false};
  remember(edits);
  return {edits, true};
}

void NearestProbe::remember(size_t edits) {
  constexpr size_t many = 100;
  if (edits >= found_at_.size()) return;
  ++found_at_[edits];
  if (++found_within_horizon_ < many) return;
  horizon_ = std::min(horizon_, found_at_.size() - 1);
  while (found_within_horizon_ - found_at_[horizon_] >= many) {
    found_within_horizon_ -= found_at_[horizon_--];
  }
}

}  // namespace rinse::index
