#include "core/profile/snapshot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

namespace rinse::profile {
namespace {

// In the order in which they are shown; those of a table come before, by name.
constexpr auto column_measures = std::to_array<std::string_view>(
    {"looks_like", "fit", "nulls", "missing", "filled", "distinct_values", "min", "max", "mean",
     "max_length", "format", "other_formats"});

std::optional<std::string> share_of(uint64_t part, uint64_t whole) {
  if (whole == 0) return std::nullopt;
  return fmt::format("{:.4f}", static_cast<double>(part) / static_cast<double>(whole));
}

void add_formats(Figures& figures, int column, const Summary& summary) {
  constexpr size_t max_formats = 30;
  const Dictionary top = top_formats(summary, max_formats);
  const uint64_t rows = summary.rows() - summary.nulls();
  uint64_t listed = total_count(top);
  // The formats of free text say nothing, and would bury the rest.
  if (listed < rows - rows / 10) listed = 0;
  for (Code code = 0; code < top.size() && listed > 0; ++code) {
    figures.push_back(
        {column, "format", abridged(top.value(code)), std::to_string(top.count(code))});
  }
  figures.push_back({column, "other_formats", {}, std::to_string(rows - listed)});
}

}  // namespace

void add_figures(Figures& figures, int column, const Summary& summary, const Stats& stats) {
  const InferredType& inferred = stats.inferred;
  const auto add = [&](std::string measure, std::optional<std::string> value, bool numeric = true) {
    figures.push_back({column, std::move(measure), {}, std::move(value), numeric});
  };
  add("looks_like", std::string(name_of(inferred.kind)), false);
  add("fit", share_of(inferred.fitting, inferred.present));
  add("nulls", std::to_string(summary.nulls()));
  add("missing", std::to_string(inferred.missing));
  add("filled", share_of(inferred.present, summary.rows()));
  add("distinct_values", std::to_string(stats.distinct));
  if (is_ordered(inferred.kind)) {
    add("min", stats.min, is_number(inferred.kind));
    add("max", stats.max, is_number(inferred.kind));
  } else {
    add("max_length", std::to_string(stats.text.max_length));
  }
  if (const auto mean = stats.mean(); mean && is_number(inferred.kind) && std::isfinite(*mean)) {
    // The last digits depend on the order of the rows.
    add("mean", fmt::format("{:.10g}", *mean));
  }
  add_formats(figures, column, summary);
}

std::vector<Difference> side_by_side(const Figures& before, const Figures& after) {
  const auto place_of = [](const Figure& figure) {
    const auto* known = std::find(column_measures.begin(), column_measures.end(), figure.measure);
    return std::tuple(figure.column, known, figure.measure, figure.subject);
  };
  std::map<decltype(place_of(before[0])), std::array<const Figure*, 2>> pairs;
  for (const Figure& figure : before) pairs[place_of(figure)][0] = &figure;
  for (const Figure& figure : after) pairs[place_of(figure)][1] = &figure;

  std::vector<Difference> differences;
  for (const auto& [place, pair] : pairs) {
    check_interrupts();
    if (pair[0] != nullptr && pair[1] != nullptr) {
      differences.push_back({*pair[0], *pair[1]});
      continue;
    }
    const size_t lacking = pair[0] == nullptr ? 0 : 1;
    const Figure& figure = *pair[1 - lacking];
    const auto found = pairs.find(place_of({figure.column, "other_formats", {}, {}}));
    const Figure* unlisted = found == pairs.end() ? nullptr : found->second[lacking];
    if (figure.column != 0 && unlisted == nullptr && figure.measure != "looks_like") continue;
    Figure absent = figure;
    absent.value.reset();
    if (figure.measure == "format") {
      if (unlisted == nullptr || unlisted->value != "0") continue;
      absent.value = unlisted->value;
    }
    differences.push_back(lacking == 0 ? Difference{absent, figure} : Difference{figure, absent});
  }
  return differences;
}

}  // namespace rinse::profile
