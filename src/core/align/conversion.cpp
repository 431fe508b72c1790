#include "core/align/conversion.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/parse/missing.h"
#include "core/parse/quantity.h"
#include "core/profile/sketches.h"
#include "core/text/fold.h"

namespace rinse::align {
namespace {

// How much the anchors must show.
namespace needed {
// The share of them that follow the coding or the factor. The rest are errors, or wrong anchors.
constexpr double consistency = 0.9;
constexpr size_t for_agreement = 8;
constexpr double for_one_code = 3;
// Against the chance that unrelated codes line up so.
constexpr double bits_for_coding = 7;
// The share of rows whose codes are settled.
constexpr double coverage = 0.95;
constexpr size_t numbers_for_factor = 5;
}  // namespace needed

constexpr size_t most_codes = 64;
// A pair that somebody has decided counts as so many.
constexpr double weight_of_verdict = 8;
// People convert by 2.2 and by 1.6.
constexpr double roughness_of_factors = 0.007;
// A number that is rounded more coarsely fits any factor.
constexpr double coarsest_rounding = 0.05;

// Those that sources commonly differ by. Among all units, some two fit any factor.
constexpr auto confusable_units =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"in", "cm"},
                                                                  {"in", "mm"},
                                                                  {"in", "m"},
                                                                  {"ft", "m"},
                                                                  {"ft", "cm"},
                                                                  {"mi", "km"},
                                                                  {"mi", "m"},
                                                                  {"lb", "kg"},
                                                                  {"lb", "g"},
                                                                  {"oz", "g"},
                                                                  {"oz", "kg"},
                                                                  {"gal", "L"},
                                                                  {"fl oz", "mL"},
                                                                  {"min", "s"},
                                                                  {"h", "s"},
                                                                  {"°F", "°C"}});

std::optional<double> plain_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_read = error == std::errc() && end == text.data() + text.size();
  return is_read && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

int decimals_in(std::string_view number) {
  const size_t point = number.find('.');
  return point == std::string_view::npos ? 0 : static_cast<int>(number.size() - point - 1);
}

double filled_rows(const Column& column) {
  return static_cast<double>(profile::total_count(column.dictionary));
}

// How often each code of one field stands beside each of the other.
struct CrossTable {
  CrossTable(const Observed& from, const Observed& to, bool weighs_verdicts) {
    for (size_t i = 0; i < from.values.size(); ++i) {
      const Code code = from.values[i].code;
      const Code other = to.values[i].code;
      if (code == null_code || other == null_code) continue;
      const bool is_verdict = weighs_verdicts && from.anchors[i].is_decided;
      const double weight = is_verdict ? weight_of_verdict : 1;
      cells[code][other] += weight;
      rows[code] += weight;
      columns[other] += weight;
      has_verdict |= is_verdict;
    }
  }

  std::map<Code, std::map<Code, double>> cells;
  std::map<Code, double> rows;
  std::map<Code, double> columns;
  bool has_verdict = false;
};

// Whether nearly all numbers follow the scaling.
bool fits(const Scaling& scaling, const Observed& from, const Observed& to) {
  std::set<double> following;
  double hits = 0;
  double tested = 0;
  for (size_t i = 0; i < from.values.size(); ++i) {
    const Observed::Value& x = from.values[i];
    const Observed::Value& y = to.values[i];
    if (!x.number || !y.number) continue;
    const double expected = *x.number * scaling.factor + scaling.offset;
    const double rounding =
        (std::pow(10, -y.decimals) + scaling.factor * std::pow(10, -x.decimals)) / 2;
    const double size = std::abs(*y.number) + std::abs(scaling.offset);
    if (std::abs(*y.number - expected) > rounding + roughness_of_factors * std::abs(expected)) {
      // Most scalings that are tried fail at once.
      if (++tested - hits > 10 && hits < tested / 2) return false;
    } else if (rounding <= coarsest_rounding * size) {
      ++tested;
      ++hits;
      following.insert(*x.number);
    }
  }
  return following.size() >= needed::numbers_for_factor && hits >= needed::consistency * tested;
}

Scaling between(std::string_view from, std::string_view to) {
  const parse::Unit* a = parse::find_unit(from);
  const parse::Unit* b = parse::find_unit(to);
  const auto number = [](std::string_view text) { return plain_number(text).value_or(0); };
  const double factor = number(a->size) / number(b->size);
  return {.factor = factor,
          .offset = number(a->zero) * factor - number(b->zero),
          .units = fmt::format("{} to {}", from, to)};
}

int most_decimals(const Observed& field) {
  int most = 0;
  for (const Observed::Value& value : field.values) most = std::max(most, value.decimals);
  return std::min(most, 12);
}

// The standard form of each value, if nine rows in ten have one.
std::optional<std::multimap<std::string, std::string_view>> forms_of(const Column& column,
                                                                     parse::Standard standard) {
  std::multimap<std::string, std::string_view> forms;
  double known = 0;
  for (Code code = 0; code < column.dictionary.size(); ++code) {
    check_interrupts();
    if (const auto form = parse::standardize(column.dictionary.value(code), standard)) {
      forms.emplace(*form, column.dictionary.value(code));
      known += static_cast<double>(column.dictionary.count(code));
    }
  }
  if (known == 0 || known < needed::consistency * filled_rows(column)) return std::nullopt;
  return forms;
}

}  // namespace

Observed::Observed(const Field& of, std::span<const Anchor> in, bool is_first)
    : field(&of), anchors(in) {
  for (const Anchor& anchor : anchors) {
    check_interrupts();
    const size_t row = is_first ? anchor.row : anchor.other_row;
    const Cell cell = field->values->cell(row);
    Value& value = values.emplace_back();
    if (is_null(cell) || parse::is_missing(cell)) continue;
    value = {field->values->codes[row], hash(text::fold(cell)), plain_number(cell)};
    if (value.number) value.decimals = decimals_in(cell);
  }
}

std::optional<double> agreement(const Observed& a, const Observed& b) {
  std::map<Code, double> counts;
  double both = 0;
  double equal = 0;
  for (size_t i = 0; i < a.values.size(); ++i) {
    const Observed::Value& x = a.values[i];
    const Observed::Value& y = b.values[i];
    if (x.code == null_code || y.code == null_code) continue;
    ++both;
    equal += x.folded == y.folded || (x.number && x.number == y.number) ? 1 : 0;
    if (both >= 50 && equal == 0) return 0;
    ++counts[x.code];
  }
  if (both < needed::for_agreement || counts.size() < 2) return std::nullopt;
  double chance = 0;
  for (const auto& entry : counts) chance += std::pow(entry.second / both, 2);
  return (equal / both - chance) / (1 - chance);
}

std::optional<Recoding> learn_coding(const Observed& from, const Observed& to,
                                     bool one_verdict_suffices) {
  for (const semantics::Holds holds : {from.field->info.holds, to.field->info.holds}) {
    if (names_person(holds) || holds == semantics::Holds::street ||
        holds == semantics::Holds::address)
      return std::nullopt;
  }
  const Dictionary& codes = from.field->values->dictionary;
  const Dictionary& meanings = to.field->values->dictionary;
  if (std::min(codes.size(), meanings.size()) < 2 ||
      std::max(codes.size(), meanings.size()) > most_codes)
    return std::nullopt;
  const CrossTable table(from, to, one_verdict_suffices);
  std::map<Code, Code> settled;
  double bits = 0;
  for (const auto& [code, row] : table.cells) {
    const auto [meaning, count] = *std::max_element(
        row.begin(), row.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
    if (count < needed::for_one_code ||
        count < needed::consistency * std::max(table.rows.at(code), table.columns.at(meaning)))
      continue;
    settled[code] = meaning;
    const double share =
        static_cast<double>(meanings.count(meaning)) / filled_rows(*to.field->values);
    // Some meaning had to come first.
    bits -= (count - 1) * std::log2(share);
  }
  if (bits < needed::bits_for_coding) return std::nullopt;
  // Of two codes, a verdict on one leaves no choice for the other.
  if (table.has_verdict && codes.size() == 2 && meanings.size() == 2 && table.rows.size() == 1)
    settled.emplace(1 - settled.begin()->first, 1 - settled.begin()->second);

  Recoding recoding;
  double covered = 0;
  double present = 0;
  for (Code code = 0; code < codes.size(); ++code) {
    const auto rows = static_cast<double>(codes.count(code));
    present += parse::is_missing(codes.value(code)) ? 0 : rows;
    if (!settled.contains(code)) continue;
    covered += rows;
    recoding.codes.emplace(codes.value(code), meanings.value(settled[code]));
  }
  recoding.is_complete = settled.size() == codes.size();
  if (settled.size() < 2 || covered < needed::coverage * present) return std::nullopt;
  return recoding;
}

std::string Scaling::apply(std::string_view number) const {
  const std::optional<double> x = plain_number(number);
  if (!x) return std::string(number);
  const int shift = std::max(0, static_cast<int>(-std::lround(std::log10(factor))));
  return fmt::format("{:.{}f}", *x * factor + offset,
                     decimals.value_or(std::min(decimals_in(number), 100) + shift));
}

std::optional<Scaling> learn_scaling(const Observed& from, const Observed& to) {
  std::vector<double> ratios;
  for (size_t i = 0; i < from.values.size(); ++i) {
    const double x = from.values[i].number.value_or(0);
    const double y = to.values[i].number.value_or(0);
    if (x != 0 && y != 0) ratios.push_back(y / x);
  }
  if (ratios.size() < needed::numbers_for_factor || fits({}, from, to)) return std::nullopt;
  const auto middle = ratios.begin() + std::ssize(ratios) / 2;
  std::nth_element(ratios.begin(), middle, ratios.end());
  const double ratio = *middle;
  const bool is_usable = ratio > 1e-12 && ratio < 1e12;

  if (is_usable) {
    const Scaling decimal{std::pow(10, std::round(std::log10(ratio)))};
    if (fits(decimal, from, to)) return decimal;
  }
  const bool is_money = from.field->info.holds == semantics::Holds::amount ||
                        to.field->info.holds == semantics::Holds::amount;
  for (const auto& [one, other] : confusable_units) {
    for (Scaling scaling : {between(one, other), between(other, one)}) {
      if (is_money || !fits(scaling, from, to)) continue;
      // Enough to tell any two of the numbers apart still.
      const int more = static_cast<int>(std::ceil(-std::log10(scaling.factor)));
      scaling.decimals = std::max(most_decimals(to), most_decimals(from) + std::max(more, 0));
      return scaling;
    }
  }
  const Scaling other{.factor = ratio, .is_of_units = false};
  return is_usable && fits(other, from, to) ? std::optional(other) : std::nullopt;
}

double mean_length(const Column& column) {
  size_t bytes = 0;
  for (Code code = 0; code < column.dictionary.size(); ++code)
    bytes += column.dictionary.value(code).size();
  return static_cast<double>(bytes) / std::max<Code>(column.dictionary.size(), 1);
}

std::optional<parse::Standard> shared_standard(const Column& a, const Column& b) {
  using enum parse::Standard;
  if (std::max(a.dictionary.size(), b.dictionary.size()) > 1000) return std::nullopt;
  for (const parse::Standard standard : {gender, us_state, country}) {
    const auto ours = forms_of(a, standard);
    const auto theirs = ours ? forms_of(b, standard) : std::nullopt;
    if (!theirs) continue;
    const bool is_respelt = std::ranges::any_of(*theirs, [&](const auto& entry) {
      return ours->contains(entry.first) && !a.dictionary.find(entry.second);
    });
    const bool is_one_short = (mean_length(a) <= 3) != (mean_length(b) <= 3);
    return is_respelt || is_one_short ? std::optional(standard) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace rinse::align
