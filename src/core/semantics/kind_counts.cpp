#include "core/semantics/kind_counts.h"

#include <algorithm>
#include <map>

#include "core/base/host.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/profile/sketches.h"
#include "core/profile/tally.h"
#include "core/semantics/draw.h"
#include "core/semantics/traits.h"

namespace rinse::semantics {
namespace {

uint64_t rows_with_comma(const Dictionary& values) {
  uint64_t rows = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = values.value(code);
    ticker.tick(1 + value.size() / 64);
    if (value.find(',') != std::string_view::npos) rows += values.count(code);
  }
  return rows;
}

// Sets `present` and `distinct`, and gives values that stand for those.
std::vector<Drawn> draw_present(const ColumnEvidence& column, KindCounts& counts) {
  const Dictionary& values = column.recounted != nullptr ? *column.recounted : *column.values;
  const uint64_t counted = profile::total_count(values);
  const uint64_t filled = column.distinct ? column.filled : counted;
  // The values of a sample are drawn as if they were all.
  const uint64_t rows = column.recounted != nullptr ? filled : counted;
  counts.distinct = column.distinct.value_or(values.size());
  std::vector<Drawn> drawn =
      draw(values, column.recounted != nullptr ? counts.distinct : values.size(), rows);
  uint64_t missing_rows = 0;
  std::erase_if(drawn, [&](const Drawn& one) {
    const parse::Missing missing = column.declared.type == Declared::Type::text
                                       ? parse::missing(one.value)
                                       : parse::Missing::no;
    const bool is_doubtful = missing == parse::Missing::doubtful && profile::is_word(one.value);
    if (is_doubtful) counts.doubtful.emplace_back(one.value);
    const bool is_missing = missing == parse::Missing::sure || is_doubtful ||
                            profile::is_listed(one.value, column.stated.conventions.missing);
    if (is_missing && one.is_common) {
      missing_rows += static_cast<uint64_t>(one.rows);
      counts.distinct -= counts.distinct > 1 ? 1 : 0;
    }
    return is_missing;
  });
  if (drawn.empty()) {
    counts.distinct = 0;
    return drawn;
  }
  const double scale = static_cast<double>(filled) / static_cast<double>(rows);
  const auto absent = static_cast<uint64_t>(static_cast<double>(missing_rows) * scale);
  counts.present = filled - std::min(absent, filled - 1);
  counts.distinct = std::clamp<uint64_t>(counts.distinct, 1, counts.present);
  // Within the estimate's error of the rows, with no value seen twice, they are taken to be unique.
  if (column.distinct && !column.with_comma &&
      static_cast<double>(counts.distinct) >=
          (1 - profile::DistinctCounter::error) * static_cast<double>(counts.present) &&
      std::ranges::all_of(drawn, [&](const Drawn& one) { return one.rows == drawn[0].rows; })) {
    counts.distinct = counts.present;
  }
  return drawn;
}

}  // namespace

KindCounts::KindCounts(const ColumnEvidence& column) : rows(column.rows) {
  const bool is_text = column.declared.type == Declared::Type::text;
  const std::vector<Drawn> drawn = draw_present(column, *this);
  if (drawn.empty()) return;
  with_comma = column.distinct ? column.with_comma.value_or(0) : rows_with_comma(*column.values);
  variety = static_cast<double>(distinct) / static_cast<double>(present);

  double total = 0;
  for (const Drawn& one : drawn) total += one.rows;
  std::vector<std::string_view> values;
  std::vector<std::pair<double, double>> positions;
  decltype(shares_) of_values{};
  std::map<size_t, double> lengths;
  for (const auto& [value, count, is_common] : drawn) {
    check_interrupts();
    const Traits traits(value);
    for (size_t i = 0; i < shares_.size(); ++i) {
      if (!traits.has(static_cast<Trait>(i))) continue;
      shares_[i] += count / total;
      of_values[i] += 1 / static_cast<double>(drawn.size());
    }
    mean_words += static_cast<double>(traits.words) * count / total;
    lengths[value.size()] += count / total;
    if (traits.position) positions.emplace_back(*traits.position, count);
    if (is_text && traits.has(Trait::date)) date_orders.add(value);
    if (is_text && traits.has(Trait::number)) decimal_marks.add(value);
    values.push_back(value);
  }
  std::tie(usual_length, of_usual_length) =
      *std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; });
  has_lists = is_text && are_lists(values);
  // One common word that happens to be a name makes no column of names.
  for (const Trait trait : {Trait::given, Trait::family, Trait::full_name, Trait::organization}) {
    const auto at = static_cast<size_t>(trait);
    shares_[at] = std::min(shares_[at], 2.5 * of_values[at]);
  }
  find_range(std::move(positions));
}

bool KindCounts::recur() const {
  constexpr uint64_t most = 300;
  return distinct <= most && variety <= 0.5 && distinct * distinct <= 10 * present;
}

void KindCounts::find_range(std::vector<std::pair<double, double>> positions) {
  std::ranges::sort(positions);
  double total = 0;
  for (const auto& [position, count] : positions) total += count;
  double below = 0;
  for (const auto& [position, count] : positions) {
    if (below <= 0.01 * total) low = position;
    if (below <= 0.5 * total) median = position;
    if (below < 0.99 * total) high = position;
    below += count;
  }
}

}  // namespace rinse::semantics
