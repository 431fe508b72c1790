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

RINSE_COUNTS_BITS std::span<const Key> from_first_within(Reach reach,
                                                         std::span<const Key> values) noexcept {
  const auto may_be = [&](Key key) { return !key.has_text() || reach.includes(key.outline()); };
  return {std::find_if(values.begin(), values.end(), may_be), values.end()};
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

bool EditProbe::may_match_any(std::span<const Key> values) const {
  for (; !(values = from_first_within(reach(), values)).empty(); values = values.subspan(1)) {
    if (test(values.front()) != Answer::no) return true;
  }
  return false;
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
  if (!key.has_text() || bound > of_values_.edits()) return {bound, false};
  const size_t edits = pattern_.osa(key.text(), of_values_.edits());
  if (edits > of_values_.edits()) return {edits, false};
  of_values_.note(edits);
  return {edits, true};
}

NearestProbe::Distance NearestProbe::measure_leaf(std::span<const Key> values) {
  Distance nearest{of_leaves_.edits(), false};
  // The horizon falls to 0 only when `nearest` has.
  while (of_leaves_.edits() > 0) {
    const size_t most = of_leaves_.edits() - 1;
    values = from_first_within({outline_, most}, values);
    if (values.empty()) break;
    const Key key = values.front();
    values = values.subspan(1);
    const size_t edits =
        key.has_text() ? pattern_.osa(key.text(), most) : fewest_edits(key, outline_);
    const bool exact = key.has_text() && edits <= most;
    if (exact) of_leaves_.note(edits);
    if (edits < nearest.edits) nearest = {edits, exact};
  }
  return nearest;
}

void Horizon::note(size_t edits) {
  if (edits >= found_at_.size()) return;
  ++found_at_[edits];
  if (++found_within_ < many_) return;
  edits_ = std::min(edits_, found_at_.size() - 1);
  while (found_within_ - found_at_[edits_] >= many_) found_within_ -= found_at_[edits_--];
}

}  // namespace rinse::index
