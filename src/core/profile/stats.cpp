#include "core/profile/stats.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/parallel.h"
#include "core/parse/missing.h"

namespace rinse::profile {
namespace {

// The same questions are put to a dictionary, which is read only for what is asked, and to a
// sketch, which has all the answers ready.
class Witness {
 public:
  Witness(const Dictionary& values, const Sketch* sketch, TypeOrder order = {},
          const Retally* again = nullptr)
      : values_(values), sketch_(sketch), again_(again), order_(order) {}

  Kind likeliest(std::optional<Kind> expected) const {
    return (sketch_ ? sketch_->kinds : kinds_of_sample(values_)).likeliest(expected);
  }

  template <typename Evidence>
  Evidence evidence(Evidence Sketch::*member) const {
    if (sketch_) return sketch_->*member;
    Evidence gathered;
    gather(gathered, values_);
    return gathered;
  }

  TextTally text(const InferredType& inferred, bool typed) const {
    if (again_ != nullptr) return again_->text;
    TextTally tally;
    if (sketch_ == nullptr) {
      tally.add(values_, order_, !typed && !inferred.as_written, typed ? Kind::text : inferred.kind,
                inferred.stand_ins);
      return tally;
    }
    tally = sketch_->text;
    tally.fitting = sketch_->kinds.fitting(inferred.kind);
    if (inferred.as_written) tally.present += std::exchange(tally.missing, 0);
    return tally;
  }

  Tally tally(Scale scale, const InferredType& inferred, bool typed) const {
    if (again_ != nullptr) return again_->tallies[scale.way];
    if (sketch_) return sketch_->tallies[scale.way];
    Tally tally;
    tally.add(values_, scale, !typed, inferred.stand_ins);
    return tally;
  }

 private:
  const Dictionary& values_;
  const Sketch* sketch_;
  const Retally* again_;
  TypeOrder order_;
};

bool is_category(uint64_t distinct, uint64_t rows) {
  return distinct <= 300 && 2 * distinct <= rows && distinct * distinct / 10 <= rows;
}

void infer_conventions(const Witness& witness, InferredType& inferred) {
  if (is_number(inferred.kind))
    inferred.decimal_mark = witness.evidence(&Sketch::decimal_marks).mark();
  if (has_date(inferred.kind)) {
    const parse::DateOrderEvidence evidence = witness.evidence(&Sketch::date_orders);
    inferred.date_order = evidence.order();
    inferred.ambiguous_dates =
        inferred.date_order == parse::DateOrder::unknown && evidence.ambiguous > 0;
  }
}

// Without an order, a first or last date stands only if every order gives the same one.
void drop_uncertain_extremes(const Witness& witness, Stats& stats) {
  for (const Scale::Way way : {Scale::moment_mdy, Scale::moment_ymd}) {
    const Scale scale(way, stats.inferred.first_year);
    const Tally other = witness.tally(scale, stats.inferred, false);
    if (other.count < stats.tally.count) continue;
    if (canonical(other.low, scale, stats.inferred.kind) != stats.min) stats.min.reset();
    if (canonical(other.high, scale, stats.inferred.kind) != stats.max) stats.max.reset();
  }
}

void measure_ordered(const Witness& witness, Stats& stats, bool is_settled) {
  InferredType& inferred = stats.inferred;
  const Scale scale = scale_of(inferred);
  stats.tally = witness.tally(scale, inferred, stats.typed);
  const Tally& tally = stats.tally;
  inferred.fitting = tally.count;
  if (tally.count == 0) return;
  if (stats.typed) {
    stats.min = tally.low;
    stats.max = tally.high;
    return;
  }
  if (tally.fine == 0 && inferred.kind == Kind::timestamp) inferred.kind = Kind::date;
  if (tally.fine == 0 && inferred.kind == Kind::decimal) {
    inferred.kind = Kind::integer;
    inferred.fitting -= is_settled ? 0 : tally.zero_padded;
  }
  if (inferred.ambiguous_numbers) return;
  stats.min = canonical(tally.low, scale, inferred.kind);
  stats.max = canonical(tally.high, scale, inferred.kind);
  if (inferred.ambiguous_dates) drop_uncertain_extremes(witness, stats);
}

Stats examine(const Witness& witness, Kind declared, uint64_t distinct, const InferredType& settled,
              std::optional<Kind> expected = {}) {
  Stats stats;
  stats.distinct = distinct;
  stats.typed = declared != Kind::text;
  InferredType& inferred = stats.inferred;
  inferred = stats.typed ? as_declared(declared) : settled;
  inferred.stand_ins = settled.stand_ins;
  if (inferred.kind == Kind::empty) {
    inferred.kind = witness.likeliest(expected);
    infer_conventions(witness, inferred);
  }

  stats.text = witness.text(inferred, stats.typed);
  const TextTally& text = stats.text;
  // "none" or "empty" by itself is a stand-in; several such words may be answers.
  if (inferred.kind == Kind::empty && text.low != text.high) inferred.kind = Kind::text;
  inferred.present = text.present - (is_text(inferred.kind) ? 0 : text.doubtful);
  inferred.missing = text.missing + text.present - inferred.present;
  if (inferred.present == 0) {
    inferred.kind = Kind::empty;
  } else if (is_ordered(inferred.kind)) {
    measure_ordered(witness, stats, settled.kind != Kind::empty);
  } else {
    inferred.fitting = stats.typed || is_text(inferred.kind) ? inferred.present : text.fitting;
    if (is_text(inferred.kind)) {
      inferred.kind = is_category(distinct, inferred.present) ? Kind::category : Kind::text;
    }
    stats.min = text.low;
    stats.max = text.high;
  }
  inferred.fitting = std::min(inferred.fitting, inferred.present);
  return stats;
}

Dictionary first_of(const Dictionary& values, size_t n) {
  Dictionary top;
  InterruptTicker ticker;
  for (const Code code : commonest(values, n)) {
    top.add(values.value(code), values.count(code));
    ticker.tick();
  }
  return top;
}

}  // namespace

bool InferredType::is_missing(std::string_view value) const {
  if (as_written) return false;
  const parse::Missing missingness = parse::missing(value);
  return is_listed(value, stand_ins) || missingness == parse::Missing::sure ||
         (missingness == parse::Missing::doubtful && !is_text(kind) && is_word(value));
}

bool InferredType::fits(std::string_view value) const {
  if (kind == Kind::integer) {
    const auto number = parse::read_number(value, decimal_mark);
    return number && !number->leading_zero;
  }
  return is_ordered(kind) ? locate(value, scale_of(*this)).has_value() : is_of_kind(value, kind);
}

std::optional<double> InferredType::position(std::string_view value) const {
  if (!is_ordered(kind) || is_listed(value, stand_ins)) return std::nullopt;
  if (ambiguous_dates && !parse::read_timestamp(value)) return std::nullopt;
  const auto point = locate(value, scale_of(*this));
  return point ? std::optional(point->position) : std::nullopt;
}

InferredType infer_type(const Dictionary& values, std::optional<Kind> expected) {
  return examine({values, nullptr}, Kind::text, values.size(), {}, expected).inferred;
}

InferredType counted(const Dictionary& values, const InferredType& settled) {
  return examine({values, nullptr}, Kind::text, values.size(), settled).inferred;
}

bool Retally::is_needed(const Summary& summary, const Stats& stats) {
  if (summary.exact()) return false;
  const InferredType& inferred = stats.inferred;
  const InferredType by_values{.kind = inferred.kind};
  return (has_date(inferred.kind) && inferred.first_year != by_values.first_year) ||
         std::ranges::any_of(inferred.stand_ins, [&](const std::string& word) {
           return stats.typed || !by_values.is_missing(word);
         });
}

void Retally::add(std::span<const Cell> cells) {
  Dictionary values;
  Vector<Code> codes(cells.size());
  values.add(cells, codes);
  text.add(values, order_, !typed_, typed_ ? Kind::text : inferred_.kind, inferred_.stand_ins);
  if (!is_ordered(inferred_.kind)) return;
  const auto tally = [&](Scale scale) {
    tallies[scale.way].add(values, scale, !typed_, inferred_.stand_ins);
  };
  tally(scale_of(inferred_));
  if (!inferred_.ambiguous_dates) return;
  for (const Scale::Way way : {Scale::moment_mdy, Scale::moment_ymd}) {
    if (way != scale_of(inferred_).way) tally({way, inferred_.first_year});
  }
}

std::optional<double> Stats::mean() const {
  if (tally.count == 0 || inferred.is_ambiguous() || std::isnan(tally.sum)) return std::nullopt;
  return tally.sum / static_cast<double>(tally.count);
}

std::optional<double> Stats::standard_deviation() const {
  if (tally.count < 2 || inferred.is_ambiguous()) return std::nullopt;
  return std::sqrt(std::max(tally.squared_deviations, 0.0) / static_cast<double>(tally.count - 1));
}

Stats stats_of(const Summary& summary, const InferredType& settled, const Retally* again) {
  const Kind declared = kind_of_type(summary.type());
  const uint64_t rows = summary.rows() - summary.nulls();
  if (summary.exact()) {
    const Dictionary& values = summary.values();
    Stats stats =
        examine({values, nullptr, TypeOrder(summary.type())}, declared, values.size(), settled);
    stats.is_unique = rows > 0 ? std::optional(values.size() == rows) : std::nullopt;
    return stats;
  }

  const Sketch& sketch = summary.sketch();
  const Dictionary& frequent = sketch.frequent.values();
  const double estimate = std::min(sketch.distinct.estimate(), static_cast<double>(rows));
  const bool all_counted = sketch.frequent.error() == 0;
  const uint64_t distinct = all_counted ? frequent.size() : std::llround(estimate);
  Stats stats = examine({summary.values(), &sketch, {}, again}, declared, distinct, settled);
  if (total_count(frequent) > frequent.size() ||
      estimate < (1 - 4 * DistinctCounter::error) * static_cast<double>(rows)) {
    stats.is_unique = false;
  }
  return stats;
}

Dictionary top_values(const Summary& summary, size_t n) {
  return first_of(summary.exact() ? summary.values() : summary.sketch().frequent.values(), n);
}

Dictionary top_formats(const Summary& summary, size_t n) {
  if (!summary.exact()) return first_of(summary.sketch().formats.values(), n);
  // Free text has as many formats as values, which may need several passes to fit in memory.
  const size_t room = std::max<size_t>(memory::available() / parallel::threads(), 1);
  const uint64_t parts = std::min<uint64_t>(2 * summary.bytes_needed() / room + 1, 32);
  Dictionary best;
  for (uint64_t part = 0; part < parts; ++part) {
    const Dictionary formats = formats_of(summary.values(), part, parts);
    for (const Code code : commonest(formats, n))
      best.add(formats.value(code), formats.count(code));
  }
  return first_of(best, n);
}

}  // namespace rinse::profile
