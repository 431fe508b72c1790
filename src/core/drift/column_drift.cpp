#include "core/drift/column_drift.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/drift/date_drift.h"
#include "core/drift/series.h"
#include "core/parse/date.h"
#include "core/parse/number.h"

namespace rinse::drift {
namespace {

// Differences between shares, as arcsines. From 100% they lead to 94%, 85% and 39%; around a half
// they are 25, 39 and 78 points.
constexpr double slight_share = 0.25;
constexpr double modest_share = 0.4;
constexpr double gross_share = 0.9;

double share_in(const Tally& tally, const std::string& label) {
  const auto found = tally.find(label);
  return found != tally.end() ? found->second : 0;
}

std::string top_label(const Tally& tally) {
  return tally.empty() ? ""
                       : std::ranges::max_element(tally, {}, &Tally::value_type::second)->first;
}

// Such as March or 2024-Q1, which are bound to give way to others.
bool names_a_period(const std::string& label) {
  const auto starts_year = [&](size_t at) {
    return (label.compare(at, 2, "19") == 0 || label.compare(at, 2, "20") == 0) &&
           ascii::is_digit(label[at + 2]) && ascii::is_digit(label[at + 3]);
  };
  for (size_t at = 0; at + 4 <= label.size(); ++at) {
    if (starts_year(at)) return true;
  }
  return !label.empty() && !ascii::is_digit(label[0]) && parse::read_date("1 " + label + " 2000");
}

bool names_a_currency(const std::string& label) {
  const auto amount = parse::read_number("1 " + label);
  return amount && amount->currency;
}

class ColumnComparison {
 public:
  ColumnComparison(std::span<const Sighting> past, const Sighting& now, double false_alarms)
      : past_(past), now_(now), false_alarms_(false_alarms) {}

  std::vector<Finding> run() && {
    Series filled = shares(Measure::filled, "more rows lack a value", "fewer rows lack a value");
    filled.leeway.negligible = slight_share;
    add(filled, [](const ColumnSummary& column, const Sighting& at) {
      return share_point(at.day, column.filled, at.sampled);
    });
    if (now_.column->count == 0) return std::move(findings_);

    add_share(shares(Measure::type, "fewer values are numbers", "more values are numbers"),
              &ColumnSummary::numbers);
    const bool holds_dates = typical(&ColumnSummary::dates) >= 0.5;
    const bool holds_numbers = typical(&ColumnSummary::numbers) >= 0.5;
    if (holds_dates || !holds_numbers) {
      add_share(shares(Measure::type, "fewer values are dates", "more values are dates"),
                &ColumnSummary::dates);
    }
    check_constant();
    if (holds_dates) {
      for (Finding& finding : compare_dates(past_, now_, false_alarms_))
        findings_.push_back(std::move(finding));
    } else {
      holds_numbers ? compare_numbers() : compare_lengths();
      compare_categories();
    }
    if (!is_stamp()) compare_labels(Measure::format, &ColumnSummary::formats, "format");
    return std::move(findings_);
  }

 private:
  Series shares(Measure measure, std::string if_low, std::string if_high) const {
    return {
        measure, std::move(if_low), std::move(if_high), {false_alarms_, modest_share, gross_share}};
  }

  // `read` gives a delivery's point, or nothing.
  template <typename Read>
  void add(Series series, const Read& read) {
    for (const Sighting& at : past_) {
      if (const std::optional<Point> point = read(*at.column, at)) series.past.push_back(*point);
    }
    series.now = read(*now_.column, now_);
    if (std::optional<Finding> finding = assess(series)) findings_.push_back(std::move(*finding));
  }

  // `among` is the share of the values that count, if not all do.
  void add_share(Series series, double ColumnSummary::*share,
                 double ColumnSummary::*among = nullptr) {
    add(std::move(series), [&](const ColumnSummary& column, const Sighting& at) {
      const double count = column.count * (among != nullptr ? column.*among : 1);
      return count > 0 ? std::optional(share_point(at.day, column.*share, count)) : std::nullopt;
    });
  }

  // The median over the deliveries that had values.
  template <typename Read>
  double typical(const Read& read) const {
    std::vector<double> values;
    for (const Sighting& at : past_) {
      if (at.column->count > 0) values.push_back(std::invoke(read, *at.column));
    }
    return values.empty() ? std::invoke(read, *now_.column) : median(std::move(values));
  }

  // A column that describes the delivery and not its rows, such as a month or a batch, has one
  // value each time. That this value changes is seldom news.
  bool is_stamp() const { return typical(&ColumnSummary::commonest) == 1; }

  void check_constant() {
    const ColumnSummary& column = *now_.column;
    if (column.commonest < 1 || past_.empty()) return;
    double most = 0;
    for (const Sighting& at : past_) most = std::max(most, at.column->commonest);
    // Rows come in clusters, so they count for half.
    if (most == 0 || std::pow(most, (column.count - 1) / 2) > false_alarms_ * 100) return;
    if (past_.size() < enough_history && most > 0.25) return;
    if (typical(&ColumnSummary::dates) >= 0.5 && most > 0.25) return;
    const std::string value = top_label(column.values);
    if (most > 0.25 && names_a_period(value)) return;
    findings_.push_back({"", Measure::constant, Severity::stop, "several values", in_quotes(value),
                         "all rows have the same value"});
  }

  void compare_numbers() {
    const auto of_sizes = [](auto point_of) {
      return [point_of](const ColumnSummary& column, const Sighting& at) {
        return column.size.count >= 1 ? std::optional(point_of(column, at.day)) : std::nullopt;
      };
    };
    const double spread =
        typical([](const ColumnSummary& column) { return column.size.deviation; });
    // A stamp may be the number of a week, and start again.
    const double negligible = is_stamp() ? std::log(60) : std::max(std::log(1.25), spread / 3);
    // Serial numbers multiply while they are young.
    const bool may_be_serial =
        now_.column->values.empty() && share_in(now_.column->formats, "9") == 1;
    const double gross = std::log(may_be_serial ? 30 : 6);
    add({Measure::scale,
         "the numbers are smaller",
         "the numbers are larger",
         {false_alarms_, negligible, std::max(negligible, gross)}},
        of_sizes([](const ColumnSummary& column, double day) {
          // A handful of values cannot show how much they vary.
          return Point{day, column.size.mean,
                       std::max(column.size.deviation, 2 / column.size.count), column.size.count};
        }));
    compare_labels(Measure::unit, &ColumnSummary::units, "unit", &ColumnSummary::numbers);
    if (is_stamp()) return;
    add_share(shares(Measure::negatives, "fewer numbers are negative", "more numbers are negative"),
              &ColumnSummary::negative, &ColumnSummary::numbers);
    add_share(shares(Measure::zeros, "fewer numbers are zero", "more numbers are zero"),
              &ColumnSummary::zero, &ColumnSummary::numbers);
    add({Measure::spread, "", "the numbers differ more in size", {false_alarms_, 0.6, 2}},
        of_sizes([](const ColumnSummary& column, double day) {
          const Moments& size = column.size;
          return Point{day, size.deviation, size.deviation * std::sqrt(size.kurtosis) / 2,
                       size.count};
        }));
    add({.measure = Measure::range,
         .if_low = "",
         .if_high = "the largest numbers are far larger",
         .leeway = {false_alarms_, std::log(10), std::log(1000)},
         .worst = Severity::note},
        of_sizes([](const ColumnSummary& column, double day) {
          return Point{day, column.largest, column.size.deviation / 2, 1};
        }));
  }

  void compare_lengths() {
    if (is_stamp()) return;
    add({Measure::length,
         "the values are shorter",
         "the values are longer",
         {false_alarms_, std::log(1.4), std::log(2.4)}},
        [](const ColumnSummary& column, const Sighting& at) -> std::optional<Point> {
          const Moments& length = column.length;
          if (length.count < 1) return std::nullopt;
          return Point{at.day, length.mean, std::max(length.deviation, 1 / length.count),
                       length.count};
        });
  }

  void compare_categories() {
    if (past_.empty()) return;
    const std::string usual = top_label(past_.back().column->values);
    if (names_a_period(usual)) return;
    if (is_stamp() && usual.find_first_of("0123456789") != std::string::npos) return;
    compare_labels(Measure::categories, &ColumnSummary::values, "value", nullptr,
                   names_a_currency(usual) ? 1 : enough_history);
  }

  // How many values have a label that no earlier delivery had, and how many have each usual one.
  void compare_labels(Measure measure, Tally ColumnSummary::*tally, std::string_view noun,
                      double ColumnSummary::*among = nullptr, size_t least_history = 1) {
    const auto named = [&](const std::string& label) {
      return label.empty() ? fmt::format("no {}", noun)
                           : fmt::format("the {} {}", noun, in_quotes(label));
    };
    const auto count_of = [&](const ColumnSummary& column) {
      return column.count * (among != nullptr ? column.*among : 1);
    };
    std::set<std::string> known;
    Tally new_labels;
    Series novel = shares(measure, "", "");
    novel.least_history = least_history;
    for (size_t i = 0; i <= past_.size(); ++i) {
      const Sighting& at = i < past_.size() ? past_[i] : now_;
      if (count_of(*at.column) < 2) continue;
      const bool is_first = novel.past.empty();
      new_labels.clear();
      double share = 0;
      for (const auto& [label, its_share] : at.column->*tally) {
        if (!known.insert(label).second || is_first) continue;
        new_labels[label] = its_share;
        share += its_share;
      }
      const Point point = share_point(at.day, share, count_of(*at.column));
      i < past_.size() ? novel.past.push_back(point) : void(novel.now = point);
    }
    if (!novel.now) return;
    novel.if_high = fmt::format("rows have {}, which is new", named(top_label(new_labels)));
    Finding finding = *assess(novel);
    if (finding.severity == Severity::none && !new_labels.empty() && is_closed(novel, tally)) {
      finding = {"", measure, Severity::note, "0%", finding.got, novel.if_high};
    }
    findings_.push_back(std::move(finding));
    if (is_stamp() && measure == Measure::categories) return;

    for (const std::string& label : usual_labels(tally)) {
      Series series =
          shares(measure, "fewer rows have " + named(label), "more rows have " + named(label));
      series.least_history = least_history;
      add(std::move(series),
          [&](const ColumnSummary& column, const Sighting& at) -> std::optional<Point> {
            if (count_of(column) < 2) return std::nullopt;
            return share_point(at.day, share_in(column.*tally, label), count_of(column));
          });
    }
    if (measure == Measure::categories) note_gone_values();
  }

  // Whether the column has long had one set of labels, all of which are known.
  bool is_closed(const Series& novel, Tally ColumnSummary::*tally) const {
    const double covered = typical([&](const ColumnSummary& column) {
      double sum = 0;
      for (const auto& [label, share] : column.*tally) sum += share;
      return sum;
    });
    return covered > 0.9999 && novel.past.size() >= enough_history &&
           std::ranges::all_of(std::span(novel.past).last(enough_history),
                               [](const Point& point) { return point.value == 0; });
  }

  std::vector<std::string> usual_labels(Tally ColumnSummary::*tally) const {
    Tally sums;
    for (const Sighting& at : past_) {
      for (const auto& [label, share] : at.column->*tally) sums[label] += share;
    }
    std::vector<std::string> labels;
    for (const auto& [label, sum] : sums) {
      if (sum >= 0.1 * static_cast<double>(past_.size())) labels.push_back(label);
    }
    return labels;
  }

  void note_gone_values() {
    if (past_.size() < enough_history) return;
    for (const auto& [label, last_share] : past_.back().column->values) {
      double least = last_share;
      for (const Sighting& at : past_) least = std::min(least, share_in(at.column->values, label));
      // A tally is sure to hold a label only if it is this common.
      if (least < 0.05 || least * now_.column->count < 20 || now_.column->values.contains(label))
        continue;
      findings_.push_back({"", Measure::categories, Severity::note,
                           shown(Measure::categories, {least, INFINITY}), "0%",
                           fmt::format("the value {} is gone", in_quotes(label))});
    }
  }

  std::span<const Sighting> past_;
  const Sighting& now_;
  double false_alarms_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> compare_column(std::span<const Sighting> past, const Sighting& now,
                                    double false_alarms) {
  return ColumnComparison(past, now, false_alarms).run();
}

double familiarity(std::span<const Sighting> past, const ColumnSummary& column) {
  double sum = 0;
  for (const auto& value : column.values) {
    if (std::ranges::any_of(
            past, [&](const Sighting& at) { return at.column->values.contains(value.first); }))
      sum += value.second;
  }
  return sum;
}

}  // namespace rinse::drift
