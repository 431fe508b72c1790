#include "core/profile/stats.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/parse/missing.h"

namespace rinse::profile {
namespace {

// The same questions are put to a dictionary, which is read only for what is asked, and to a
// sketch, which has all the answers ready.
class Witness {
 public:
  Witness(const Dictionary& values, const Sketch* sketch, TypeOrder order = {})
      : values_(values), sketch_(sketch), order_(order) {}

  Kind likeliest(std::string_view column_name) const {
    return (sketch_ ? sketch_->census : census_of_sample(values_)).likeliest(column_name);
  }

  template <typename Evidence>
  Evidence evidence(Evidence Sketch::*member) const {
    if (sketch_) return sketch_->*member;
    Evidence gathered;
    gather(gathered, values_);
    return gathered;
  }

  TextTally text(Kind kind, bool typed) const {
    TextTally tally;
    if (sketch_) {
      tally = sketch_->text;
      tally.fitting = sketch_->census.fitting(kind);
    } else {
      tally.add(values_, order_, !typed, typed ? Kind::text : kind);
    }
    return tally;
  }

  Tally tally(Scale scale, bool typed) const {
    if (sketch_) return sketch_->tallies[static_cast<size_t>(scale)];
    Tally tally;
    tally.add(values_, scale, !typed);
    return tally;
  }

 private:
  const Dictionary& values_;
  const Sketch* sketch_;
  TypeOrder order_;
};

bool is_category(uint64_t distinct, uint64_t rows) {
  return distinct <= 300 && 2 * distinct <= rows && distinct * distinct / 10 <= rows;
}

void infer_conventions(const Witness& witness, Looks& looks) {
  if (is_number(looks.kind)) looks.decimal_mark = witness.evidence(&Sketch::decimal_marks).mark();
  if (has_date(looks.kind)) {
    const parse::DateOrderEvidence evidence = witness.evidence(&Sketch::date_orders);
    looks.date_order = evidence.order();
    looks.ambiguous_dates = looks.date_order == parse::DateOrder::unknown && evidence.ambiguous > 0;
  }
}

// Without an order, a first or last date stands only if every order gives the same one.
void drop_uncertain_extremes(const Witness& witness, Stats& stats) {
  for (const Scale scale : {Scale::moment_mdy, Scale::moment_ymd}) {
    const Tally other = witness.tally(scale, false);
    if (other.count < stats.tally.count) continue;
    if (canonical(other.low, scale, stats.looks.kind) != stats.min) stats.min.reset();
    if (canonical(other.high, scale, stats.looks.kind) != stats.max) stats.max.reset();
  }
}

void measure_ordered(const Witness& witness, Stats& stats) {
  Looks& looks = stats.looks;
  const Scale scale = scale_of(looks);
  stats.tally = witness.tally(scale, stats.typed);
  const Tally& tally = stats.tally;
  looks.fitting = tally.count;
  if (tally.count == 0) return;
  if (stats.typed) {
    stats.min = tally.low;
    stats.max = tally.high;
    return;
  }
  if (tally.fine == 0 && looks.kind == Kind::timestamp) looks.kind = Kind::date;
  if (tally.fine == 0 && looks.kind == Kind::decimal) {
    looks.kind = Kind::integer;
    looks.fitting -= tally.zero_padded;
  }
  stats.min = canonical(tally.low, scale, looks.kind);
  stats.max = canonical(tally.high, scale, looks.kind);
  if (looks.ambiguous_dates) drop_uncertain_extremes(witness, stats);
}

Stats examine(const Witness& witness, Kind declared, uint64_t distinct,
              std::string_view column_name) {
  Stats stats;
  stats.distinct = distinct;
  stats.typed = declared != Kind::text;
  Looks& looks = stats.looks;
  if (stats.typed) {
    looks = looks_of_type(declared);
  } else {
    looks.kind = witness.likeliest(column_name);
    infer_conventions(witness, looks);
  }

  stats.text = witness.text(looks.kind, stats.typed);
  const TextTally& text = stats.text;
  // "none" or "empty" by itself is a stand-in; several such words may be answers.
  if (looks.kind == Kind::empty && text.low != text.high) looks.kind = Kind::text;
  looks.present = text.present - (is_text(looks.kind) ? 0 : text.doubtful);
  looks.missing = text.missing + text.present - looks.present;
  if (looks.present == 0) {
    looks.kind = Kind::empty;
  } else if (is_ordered(looks.kind)) {
    measure_ordered(witness, stats);
  } else {
    looks.fitting = stats.typed || is_text(looks.kind) ? looks.present : text.fitting;
    if (is_text(looks.kind)) {
      looks.kind = is_category(distinct, looks.present) ? Kind::category : Kind::text;
    }
    stats.min = text.low;
    stats.max = text.high;
  }
  looks.fitting = std::min(looks.fitting, looks.present);
  return stats;
}

std::string integer_type(const Stats& stats) {
  int64_t low = 0;
  int64_t high = 0;
  for (const auto& [text, bound] : {std::pair(stats.min, &low), std::pair(stats.max, &high)}) {
    const auto number = parse::read_number(text.value_or(""));
    if (!number || !number->to_int64()) return "numeric";
    *bound = *number->to_int64();
  }
  return low >= INT32_MIN && high <= INT32_MAX ? "integer" : "bigint";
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

bool Looks::is_missing(std::string_view value) const {
  const parse::Missing verdict = parse::missing(value);
  return verdict == parse::Missing::sure ||
         (verdict == parse::Missing::doubtful && !is_text(kind) && is_word(value));
}

bool Looks::fits(std::string_view value) const {
  if (kind == Kind::integer) {
    const auto number = parse::read_number(value, decimal_mark);
    return number && !number->leading_zero;
  }
  return is_ordered(kind) ? locate(value, scale_of(*this)).has_value() : is_of_kind(value, kind);
}

std::optional<double> Looks::position(std::string_view value) const {
  if (!is_ordered(kind)) return std::nullopt;
  if (ambiguous_dates && !parse::read_timestamp(value)) return std::nullopt;
  const auto point = locate(value, scale_of(*this));
  return point ? std::optional(point->position) : std::nullopt;
}

Looks looks_of(const Dictionary& values, std::string_view column_name) {
  return examine({values, nullptr}, Kind::text, values.size(), column_name).looks;
}

std::optional<double> Stats::mean() const {
  if (tally.count == 0 || looks.ambiguous_dates || std::isnan(tally.sum)) return std::nullopt;
  return tally.sum / static_cast<double>(tally.count);
}

std::optional<double> Stats::standard_deviation() const {
  if (tally.count < 2 || looks.ambiguous_dates) return std::nullopt;
  return std::sqrt(std::max(tally.squared_deviations, 0.0) / static_cast<double>(tally.count - 1));
}

Stats stats_of(const Summary& summary, std::string_view column_name) {
  const Kind declared = kind_of_type(summary.type());
  const uint64_t rows = summary.rows() - summary.nulls();
  if (summary.exact()) {
    const Dictionary& values = summary.values();
    Stats stats =
        examine({values, nullptr, TypeOrder(summary.type())}, declared, values.size(), column_name);
    stats.is_unique = rows > 0 ? std::optional(values.size() == rows) : std::nullopt;
    return stats;
  }

  const Sketch& sketch = summary.sketch();
  const Dictionary& frequent = sketch.frequent.values();
  const double estimate = std::min(sketch.distinct.estimate(), static_cast<double>(rows));
  const bool all_counted = sketch.frequent.error() == 0;
  const uint64_t distinct = all_counted ? frequent.size() : std::llround(estimate);
  Stats stats = examine({summary.values(), &sketch}, declared, distinct, column_name);
  if (total_count(frequent) > frequent.size() ||
      estimate < (1 - 4 * DistinctCounter::error) * static_cast<double>(rows)) {
    stats.is_unique = false;
  }
  return stats;
}

std::string suggested_type(const Summary& summary, const Stats& stats) {
  if (summary.type() != "text") return summary.type();
  const Looks& looks = stats.looks;
  if (looks.fit() < 0.95 || stats.tally.zero_padded > 0) return "text";
  switch (looks.kind) {
    case Kind::integer: return integer_type(stats);
    case Kind::decimal: return "numeric";
    case Kind::timestamp: return stats.tally.zoned > 0 ? "timestamptz" : "timestamp";
    case Kind::boolean:
    case Kind::date:
    case Kind::time:
    case Kind::uuid: return std::string(name_of(looks.kind));
    default: return "text";
  }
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
