#include "core/semantics/kind_counts.h"

#include <algorithm>
#include <map>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/profile/census.h"
#include "core/profile/sketches.h"
#include "core/semantics/traits.h"

namespace rinse::semantics {
namespace {

struct Drawn {
  std::string_view value;
  // The rows that it stands for.
  double rows;
  bool is_common;
};

std::vector<Drawn> draw(const Dictionary& values, uint64_t& with_comma) {
  constexpr uint64_t wanted = 300;
  const uint64_t one_in = values.size() / wanted + 1;
  const uint64_t common = profile::total_count(values) / wanted;
  std::vector<Drawn> drawn;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = values.value(code);
    const uint64_t count = values.count(code);
    ticker.tick(1 + value.size() / 64);
    with_comma += value.find(',') != std::string_view::npos ? count : 0;
    if (one_in == 1 || count > std::max<uint64_t>(common, 1)) {
      drawn.push_back({parse::trimmed(value), static_cast<double>(count), true});
    } else if (hash(value) < UINT64_MAX / one_in) {
      drawn.push_back({parse::trimmed(value), static_cast<double>(count * one_in), false});
    }
  }
  std::ranges::sort(drawn, {}, [](const Drawn& one) { return std::pair(one.value, one.rows); });
  return drawn;
}

}  // namespace

KindCounts::KindCounts(const ColumnEvidence& column) : rows(column.rows) {
  const bool is_text = column.declared.type == Declared::Type::text;
  present = profile::total_count(*column.values);
  distinct = column.values->size();
  std::vector<Drawn> drawn = draw(*column.values, with_comma);
  std::erase_if(drawn, [&](const Drawn& one) {
    const parse::Missing missing = is_text ? parse::missing(one.value) : parse::Missing::no;
    const bool is_doubtful = missing == parse::Missing::doubtful && profile::is_word(one.value);
    if (is_doubtful) doubtful.emplace_back(one.value);
    if (missing != parse::Missing::sure && !is_doubtful &&
        std::ranges::count(column.stated.conventions.missing, one.value) == 0) {
      return false;
    }
    if (one.is_common) {
      present -= static_cast<uint64_t>(one.rows);
      --distinct;
    }
    return true;
  });
  if (drawn.empty()) {
    present = distinct = 0;
    return;
  }
  if (column.distinct) {
    present = std::max<uint64_t>(
        1, static_cast<uint64_t>(static_cast<double>(present) * static_cast<double>(column.filled) /
                                 static_cast<double>(profile::total_count(*column.values))));
    distinct = std::min(*column.distinct, present);
  }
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
    values.push_back(value.substr(0, 1000));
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
