#include "core/discover/column_pairs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/base/sort.h"
#include "core/discover/signature.h"
#include "core/parse/quantity.h"
#include "core/similarity/abbreviation.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::discover {
namespace {

using Difference = ColumnPair::Difference;
using profile::Kind;

// Two distributions that overlap by so much are alike, and below the second figure they differ.
constexpr double like_overlap = 0.6;
constexpr double slight_overlap = 0.3;
// The support of a kind or a dimension that both columns are sure to have.
constexpr double support_of_kind = 0.6;

// What the values say about two columns, whatever their names are.
struct PairFinding {
  // How strongly they suggest one thing, between 0 and 1.
  double support = 0;
  // They cannot be one thing.
  bool clash = false;
  Difference difference = Difference::none;
  std::string why = {};
};

// The share of the smaller column that the larger one has too.
double shared_values(const ColumnSignature& a, const ColumnSignature& b) {
  const bool a_is_smaller = a.values.size() <= b.values.size();
  const auto overlap = (a_is_smaller ? a : b).values.found_in((a_is_smaller ? b : a).values, 500);
  return (overlap.value_share() + overlap.row_share()) / 2;
}

double size_ratio(const ColumnSignature& a, const ColumnSignature& b) {
  return static_cast<double>(std::min(a.values.size(), b.values.size())) /
         static_cast<double>(std::max(a.values.size(), b.values.size()));
}

// 1 less the Kolmogorov-Smirnov distance.
double same_distribution(const std::vector<double>& a, const std::vector<double>& b) {
  const auto share_to = [](const std::vector<double>& quantiles, double x) {
    const auto end = std::upper_bound(quantiles.begin(), quantiles.end(), x);
    return static_cast<double>(end - quantiles.begin()) / static_cast<double>(quantiles.size());
  };
  double distance = 0;
  for (const auto* quantiles : {&a, &b}) {
    for (const double x : *quantiles) {
      distance = std::max(distance, std::abs(share_to(a, x) - share_to(b, x)));
    }
  }
  return 1 - distance;
}

std::string listed(const ColumnSignature& signature) {
  constexpr size_t shown = 3;
  std::string list;
  for (size_t i = 0; i < std::min<size_t>(signature.categories.size(), shown); ++i) {
    list += (i == 0 ? "" : "/") + std::string(utf8::prefix(signature.categories[i].value, 12));
  }
  return signature.categories.size() > shown ? list + "/..." : list;
}

// Whether most codes are their own word cut short: M for Male, TX for Texas.
bool abbreviates(const ColumnSignature& codes, const ColumnSignature& words) {
  std::vector<std::string> long_forms;
  for (const auto& word : words.categories) long_forms.push_back(text::fold(word.value));
  double share = 0;
  for (const auto& category : codes.categories) {
    const std::string code = text::fold(category.value);
    const auto found = std::find_if(long_forms.begin(), long_forms.end(), [&](const auto& word) {
      return word.size() > code.size() + 1 && similarity::is_contraction(code, word);
    });
    if (found != long_forms.end()) share += category.share;
  }
  return share >= 0.8;
}

std::optional<PairFinding> other_coding(const ColumnSignature& a, const ColumnSignature& b) {
  if (a.categories.size() < 2 || b.categories.size() < 2) return std::nullopt;
  if (a.numeric() && b.numeric() && !(a.integers() && b.integers())) return std::nullopt;
  const std::string why = fmt::format("codings differ: {} against {}", listed(a), listed(b));
  if (!a.numeric() && !b.numeric() && size_ratio(a, b) > 0.5 &&
      (abbreviates(a, b) || abbreviates(b, a))) {
    return PairFinding{0.65, false, Difference::coding, why};
  }
  if (a.categories.size() != b.categories.size()) return std::nullopt;
  double shared = 0;
  for (size_t i = 0; i < a.categories.size(); ++i) {
    shared += std::min(a.categories[i].share, b.categories[i].share);
  }
  if (shared < like_overlap) return std::nullopt;
  return PairFinding{0.3 * shared, false, Difference::coding, why};
}

// Whether one column is the other stretched, or stretched and shifted as temperatures are.
std::optional<PairFinding> other_unit(const ColumnSignature& a, const ColumnSignature& b) {
  constexpr double least_overlap = 0.75;
  const auto median = [](const ColumnSignature& signature) {
    return signature.quantiles[signature.quantiles.size() / 2];
  };
  const auto fits = [&](double factor, double offset) {
    std::vector<double> converted = a.quantiles;
    for (double& x : converted) x = x * factor + offset;
    return same_distribution(converted, b.quantiles) >= least_overlap;
  };
  const double factor = median(b) / median(a);
  if (std::isfinite(factor) && factor > 0 && std::abs(std::log(factor)) > 0.4 && fits(factor, 0)) {
    // The medians give it to about two digits.
    const double place = std::pow(10, std::floor(std::log10(factor)) - 1);
    return PairFinding{0.25, false, Difference::unit,
                       fmt::format("units differ: the other is about {:g} times this",
                                   std::round(factor / place) * place)};
  }
  constexpr double degree = 1.8;
  constexpr double freezing = 32;
  if (fits(degree, freezing) || fits(1 / degree, -freezing / degree)) {
    return PairFinding{0.3, false, Difference::unit, "units differ, as Celsius and Fahrenheit do"};
  }
  return std::nullopt;
}

// Row numbers: two of them overlap, or differ by a factor, whatever they count.
bool is_counter(const ColumnSignature& signature) {
  return signature.integers() && signature.values.size() == signature.values.rows() &&
         signature.quantiles.back() - signature.quantiles.front() <
             2 * static_cast<double>(signature.values.size());
}

PairFinding compare_numbers(const ColumnSignature& a, const ColumnSignature& b, double shared) {
  const double alike = same_distribution(a.quantiles, b.quantiles);
  if (a.unit != b.unit && !a.unit.empty() && !b.unit.empty()) {
    const std::string units = fmt::format("{} against {}", a.unit, b.unit);
    if (parse::find_unit(a.unit)->dimension != parse::find_unit(b.unit)->dimension) {
      return {.clash = true, .why = "they measure different things: " + units};
    }
    return {support_of_kind, false, Difference::unit, "units differ: " + units};
  }
  if (is_counter(a) || is_counter(b)) return {.support = 0.4 * alike, .why = "serial numbers"};
  if (alike < like_overlap) {
    if (shared < like_overlap && a.categories.size() <= 12) {
      if (auto judged = other_coding(a, b)) return *judged;
    }
    if (auto judged = other_unit(a, b)) return *judged;
  }
  const bool apart =
      a.quantiles.back() < b.quantiles.front() || b.quantiles.back() < a.quantiles.front();
  if (apart && a.lengths.affinity(b.lengths) < like_overlap) {
    return {.clash = true, .why = "the ranges are far apart"};
  }
  return {.support = alike * alike * (0.4 + 0.3 * a.formats.affinity(b.formats) + 0.2 * shared),
          .why = alike >= like_overlap ? "numbers of a like range" : "the ranges differ"};
}

PairFinding compare_moments(const ColumnSignature& a, const ColumnSignature& b) {
  const double alike = same_distribution(a.quantiles, b.quantiles);
  const bool same_format =
      a.formats.affinity(b.formats) >= 0.5 && a.inferred.date_order == b.inferred.date_order;
  return {0.3 + 0.55 * alike, false, same_format ? Difference::none : Difference::format,
          fmt::format("{} of {} period{}", a.inferred.kind == Kind::time ? "times" : "dates",
                      alike >= like_overlap ? "one" : "another",
                      same_format ? "" : ", but formats differ")};
}

// A kind that the values prove, whatever their format is.
std::optional<Kind> firm_kind(const ColumnSignature& signature) {
  const Kind kind = signature.inferred.kind;
  if (profile::has_date(kind)) return Kind::date;
  const bool is_firm = kind == Kind::time || kind == Kind::email || kind == Kind::phone ||
                       kind == Kind::url || kind == Kind::uuid;
  return is_firm ? std::optional(kind) : std::nullopt;
}

PairFinding compare_texts(const ColumnSignature& a, const ColumnSignature& b, double shared) {
  const double formats = a.formats.affinity(b.formats);
  const double lengths = a.lengths.affinity(b.lengths);
  const double trigrams = a.trigrams.affinity(b.trigrams);
  const double by_values = std::sqrt(shared) * std::pow(size_ratio(a, b), 0.15);
  const double by_looks = 0.8 * std::sqrt(formats * lengths) * trigrams * trigrams;
  const double support = 0.85 * std::max(by_values, by_looks) + 0.15 * by_looks;
  if (shared >= 0.1) {
    return {.support = support,
            .why = fmt::format("{:.0f}% of the values are shared", 100 * shared)};
  }
  if (const auto kind = firm_kind(a); kind && kind == firm_kind(b)) {
    return {std::max(support, support_of_kind), false,
            formats < slight_overlap ? Difference::format : Difference::none,
            fmt::format("both look like {}{}", name_of(*kind),
                        formats < slight_overlap ? ", but formats differ" : "")};
  }
  // Mr, Ms and Dr have the format of any word, but are not the titles of books.
  const bool is_list_and_not =
      size_ratio(a, b) < 0.2 && a.categories.empty() != b.categories.empty();
  const bool numbers_and_words =
      a.numeric() != b.numeric() && profile::is_text((a.numeric() ? b : a).inferred.kind);
  const bool kinds_differ = (firm_kind(a) && firm_kind(b)) || (numbers_and_words && formats < 0.5);
  if (formats >= slight_overlap && lengths >= slight_overlap && !kinds_differ &&
      !(is_list_and_not && trigrams < slight_overlap)) {
    return {.support = support, .why = "the values look alike"};
  }
  if (trigrams >= 0.4 && lengths >= slight_overlap && !kinds_differ) {
    return {support, false, Difference::format, "formats differ"};
  }
  return {support, trigrams < 0.5 || kinds_differ, Difference::none, "the values look different"};
}

PairFinding compare_values(const ColumnSignature& a, const ColumnSignature& b) {
  if (a.values.size() == 0 || b.values.size() == 0) return {.why = "no values to compare"};
  const double shared = shared_values(a, b);
  if (a.numeric() && b.numeric()) return compare_numbers(a, b, shared);
  if (!a.quantiles.empty() && !b.quantiles.empty() && firm_kind(a) &&
      firm_kind(a) == firm_kind(b)) {
    return compare_moments(a, b);
  }
  if (shared < slight_overlap) {
    if (auto judged = other_coding(a, b)) return *judged;
  }
  return compare_texts(a, b, shared);
}

// Where units differ, names that differ only in them are alike.
void allow_for_units(const ColumnSignature& a, const ColumnSignature& b, double& names,
                     PairFinding& values) {
  const double subjects = 0.95 * a.name.likeness_but_for_units(b.name);
  if (subjects < 0.9) return;
  const parse::Unit* ours = a.name.unit();
  const parse::Unit* theirs = b.name.unit();
  if (ours != nullptr && theirs != nullptr && ours->dimension == theirs->dimension &&
      ours->symbol != theirs->symbol) {
    values = {support_of_kind, false, Difference::unit,
              fmt::format("units differ: {} against {}", ours->symbol, theirs->symbol)};
  }
  if (values.difference == Difference::unit) names = std::max(names, subjects);
}

ColumnPair compare(const ColumnSignature& a, const ColumnSignature& b) {
  double names = a.name.likeness(b.name);
  PairFinding values = compare_values(a, b);
  if (a.numeric() && b.numeric()) allow_for_units(a, b, names, values);
  // Half a name in common, as in ship_date and birth_date, is worth far less than half.
  double confidence = 1 - (1 - 0.85 * names * names) * (1 - 0.9 * values.support);
  if (values.clash) confidence *= 0.3;
  const char* opening = names == 1 ? "same name; " : names >= 0.6 ? "like names; " : "";
  return {0, 0, std::round(confidence * 1e4) / 1e4, values.difference, opening + values.why};
}

}  // namespace

std::vector<ColumnPair> pair_columns(std::span<const Column* const> columns,
                                     std::span<const Column* const> other_columns,
                                     double min_confidence) {
  Vector<ColumnSignature> ours;
  Vector<ColumnSignature> theirs;
  for (const Column* column : columns) ours.emplace_back(*column);
  for (const Column* column : other_columns) theirs.emplace_back(*column);
  Vector<std::tuple<double, size_t, size_t>> ranking;
  for (size_t i = 0; i < ours.size(); ++i) {
    for (size_t j = 0; j < theirs.size(); ++j) {
      check_interrupts();
      const double confidence = compare(ours[i], theirs[j]).confidence;
      if (confidence >= min_confidence) ranking.emplace_back(-confidence, i, j);
    }
  }
  interruptible_sort(ranking);

  std::vector<ColumnPair> pairs;
  std::vector<bool> ours_taken(ours.size());
  std::vector<bool> theirs_taken(theirs.size());
  for (const auto& [rank, i, j] : ranking) {
    if (ours_taken[i] || theirs_taken[j]) continue;
    ours_taken[i] = theirs_taken[j] = true;
    ColumnPair& pair = pairs.emplace_back(compare(ours[i], theirs[j]));
    pair.column = i;
    pair.other_column = j;
  }
  std::sort(pairs.begin(), pairs.end(),
            [](const ColumnPair& a, const ColumnPair& b) { return a.column < b.column; });
  return pairs;
}

}  // namespace rinse::discover
