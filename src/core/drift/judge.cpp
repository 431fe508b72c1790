#include "core/drift/judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/drift/history.h"
#include "core/drift/series.h"

namespace rinse::drift {
namespace {

// The chance of a false alarm in one delivery: on its size, and on all its columns together.
constexpr double false_alarms_on_rows = 0.002;
constexpr double false_alarms_on_columns = 0.005;
constexpr double series_in_column = 5;

bool stops(const Finding& finding) { return finding.severity == Severity::stop; }

class Comparison {
 public:
  Comparison(std::span<const Delivery> earlier, const Delivery& now)
      : history_(earlier, now),
        now_(now.summary),
        false_alarms_(false_alarms_on_columns / series_in_column /
                      static_cast<double>(now_.columns.size() + 1)) {}

  std::vector<Finding> run() && {
    count_rows();
    if (now_.rows == 0) return std::move(findings_);
    if (!is_sent_again()) compare_overlap();
    compare_repeats();
    compare_names();
    compare_columns();
    return std::move(findings_);
  }

 private:
  using Entry = History::Entry;

  // Monday counts too, since its night may bring Sunday's rows.
  bool may_be_first_weekend() const {
    const double day = history_.now().day;
    const int64_t since_saturday = ((static_cast<int64_t>(std::floor(day)) - 2) % 7 + 7) % 7;
    return history_.has_calendar() && since_saturday <= 2 &&
           std::ranges::none_of(history_.since_accepted(""), [&](const Entry& entry) {
             return is_same_weekday(entry.day, day);
           });
  }

  void count_rows() {
    const std::span<const Entry> past = history_.since_accepted("");
    const auto point_of = [](const Entry& entry) {
      const auto rows = static_cast<double>(entry.delivery->summary.rows);
      return Point{entry.day, std::log1p(rows), 1, rows + 1};
    };
    Series series{Measure::rows,
                  "there are fewer rows",
                  "there are more rows",
                  {false_alarms_on_rows, std::log(1.1), std::log(3)}};
    for (const Entry& entry : past) series.past.push_back(point_of(entry));
    series.now = point_of(history_.now());
    // A feed often starts with all its past in one delivery.
    series.least_history = 3;
    if (!past.empty())
      series.now->count =
          std::max(series.now->count, std::ranges::min(series.past, {}, &Point::count).count);
    const bool may_be_quiet = may_be_first_weekend();
    if (may_be_quiet) series.leeway.gross = std::log(20);
    Finding finding = *assess(series);
    // Half a file is gross even early on, if the feed has been steady.
    const auto is_near = [&](const Point& point) {
      return std::abs(point.value - series.now->value) < std::log(1.7);
    };
    if (finding.severity == Severity::note && !may_be_quiet &&
        std::ranges::none_of(series.past, is_near))
      finding.severity = Severity::stop;
    const auto is_empty = [](const Entry& entry) { return entry.delivery->summary.rows == 0; };
    if (now_.rows == 0 && !past.empty() &&
        (stops(finding) || std::ranges::none_of(past, is_empty))) {
      if (!stops(finding)) finding.expected = "at least 1";
      finding.severity = Severity::stop;
      finding.why = "the delivery is empty";
    }
    findings_.push_back(std::move(finding));
  }

  bool is_sent_again() {
    const Delivery* twin = nullptr;
    const Delivery* last = nullptr;
    size_t standstills = 0;
    for (const Entry& entry : history_.all()) {
      if (!entry.delivery->is_loaded) continue;
      if (last != nullptr && last->summary.digest == entry.delivery->summary.digest) ++standstills;
      last = entry.delivery;
      if (last->summary.digest == now_.digest) twin = last;
    }
    if (twin == nullptr) return false;
    const bool is_harmless = twin == last && (twin->is_keyed || standstills > 1);
    findings_.push_back({"", Measure::seen_before, is_harmless ? Severity::note : Severity::stop,
                         "new rows", "the same rows",
                         fmt::format("run {} has loaded this delivery", twin->run_id)});
    return true;
  }

  // The share of each delivery's rows that an earlier one had. In a snapshot that is most.
  void compare_overlap() {
    Series series{
        Measure::seen_before, "", "earlier deliveries had these rows", {false_alarms_, 0.5, 0.9}};
    series.least_history = 3;
    std::vector<uint64_t> seen;
    const auto point_of = [&](const Entry& entry) {
      const std::vector<uint64_t>& hashes = entry.delivery->summary.first_hashes;
      const auto old = std::ranges::count_if(
          hashes, [&](uint64_t hash) { return std::ranges::binary_search(seen, hash); });
      seen.insert(seen.end(), hashes.begin(), hashes.end());
      std::ranges::sort(seen);
      const auto count = static_cast<double>(hashes.size());
      return share_point(entry.day, static_cast<double>(old) / count, count);
    };
    for (const Entry& entry : history_.since_accepted("")) {
      if (entry.delivery->summary.first_hashes.empty()) continue;
      if (entry.delivery->is_keyed) series.worst = Severity::note;
      const bool is_first = seen.empty();
      const Point point = point_of(entry);
      if (!is_first) series.past.push_back(point);
    }
    series.now = point_of(history_.now());
    findings_.push_back(*assess(series));
  }

  void compare_repeats() {
    Series series{
        Measure::repeats, "", "more rows are copies of another", {false_alarms_, 0.25, 0.6}};
    const auto point_of = [](const Entry& entry) {
      return share_point(entry.day, entry.delivery->summary.repeats,
                         entry.delivery->summary.sampled);
    };
    for (const Entry& entry : history_.since_accepted("")) {
      if (entry.delivery->summary.rows > 0) series.past.push_back(point_of(entry));
    }
    series.now = point_of(history_.now());
    findings_.push_back(*assess(series));
  }

  // A column that has come and gone before, as a rare key of JSON does, is only noted.
  void compare_names() {
    std::vector<const Entry*> past;
    for (const Entry& entry : history_.all()) {
      if (entry.delivery->summary.rows > 0) past.push_back(&entry);
    }
    if (past.empty()) return;
    for (const auto& [key, column] : past.back()->columns) {
      if (history_.now().columns.contains(key)) continue;
      const auto has_it = [&sought = key](const Entry* entry) {
        return entry->columns.contains(sought);
      };
      const bool is_steady = std::all_of(std::ranges::find_if(past, has_it), past.end(), has_it);
      const bool matters =
          is_steady && column->count >= std::min(5.0, past.back()->delivery->summary.sampled);
      findings_.push_back({column->name, Measure::columns,
                           matters ? Severity::stop : Severity::note, "present", "absent",
                           "the column is lost"});
    }
    for (const auto& [key, column] : history_.now().columns) {
      if (past.back()->columns.contains(key)) continue;
      findings_.push_back({column->name, Measure::columns, Severity::note, "absent", "present",
                           "the column is new"});
    }
  }

  struct Compared {
    const ColumnSummary* column;
    std::vector<Sighting> past;
    std::vector<Finding> findings;
    double familiarity;
  };

  std::vector<Finding> compare_with(std::span<const Sighting> past,
                                    const ColumnSummary& column) const {
    check_interrupts();
    return compare_column(past, History::sighting(history_.now(), column), false_alarms_);
  }

  // Whether the values of `column` belong under the name of `place`, and not under their own.
  bool belongs_in(const Compared& column, const Compared& place) const {
    if (place.past.empty()) return false;
    const bool is_strange = std::ranges::any_of(column.findings, stops);
    const double there = familiarity(place.past, *column.column);
    if (!is_strange && (there < 0.2 || there < 4 * column.familiarity || column.column->count < 30))
      return false;
    return std::ranges::none_of(compare_with(place.past, *column.column), stops);
  }

  void find_exchanges(std::vector<Compared>& columns) const {
    constexpr size_t most_suspects = 30;
    std::vector<Compared*> suspects;
    for (Compared& one : columns) {
      const bool is_unfamiliar =
          one.past.size() > 1 &&
          4 * one.familiarity <
              familiarity(std::span(one.past).first(one.past.size() - 1), *one.past.back().column);
      if (is_unfamiliar || std::ranges::any_of(one.findings, stops)) suspects.push_back(&one);
    }
    if (suspects.size() > most_suspects) return;
    for (size_t i = 0; i < suspects.size(); ++i) {
      for (size_t j = i + 1; j < suspects.size(); ++j) {
        if (!belongs_in(*suspects[i], *suspects[j]) || !belongs_in(*suspects[j], *suspects[i]))
          continue;
        for (const auto& [one, other] : {std::pair(i, j), std::pair(j, i)}) {
          suspects[one]->findings.push_back({"", Measure::columns, Severity::stop, "its own values",
                                             "those of " + in_quotes(suspects[other]->column->name),
                                             "two columns are exchanged"});
        }
        suspects.erase(suspects.begin() + static_cast<ptrdiff_t>(j));
        break;
      }
    }
  }

  void compare_columns() {
    std::vector<Compared> columns;
    for (const auto& [key, column] : history_.now().columns) {
      if (!column->is_measured) continue;
      std::vector<Sighting> past = history_.sightings(key);
      std::vector<Finding> findings = compare_with(past, *column);
      const double familiar = familiarity(past, *column);
      columns.push_back({column, std::move(past), std::move(findings), familiar});
    }
    // As the delivery has them.
    std::ranges::sort(columns, {}, &Compared::column);
    find_exchanges(columns);
    for (Compared& one : columns) {
      std::ranges::stable_sort(one.findings, {}, &Finding::measure);
      for (Finding& finding : one.findings) {
        finding.column = one.column->name;
        findings_.push_back(std::move(finding));
      }
    }
  }

  History history_;
  const Summary& now_;
  double false_alarms_;
  std::vector<Finding> findings_;
};

void obey(const Setting& setting, Finding& finding) {
  if (setting.measure.value_or(finding.measure) != finding.measure) return;
  if (!setting.column.empty() && load::bare_name(setting.column) != load::bare_name(finding.column))
    return;
  if (setting.mute) {
    finding.severity = Severity::none;
    if (finding.figures) finding.figures->band.reset();
  } else if (finding.figures) {
    const Band band{setting.low.value_or(-INFINITY), setting.high.value_or(INFINITY)};
    // The figure has been through a logarithm or an arcsine and back.
    const double value = finding.figures->value;
    const bool holds = value * (1 + 1e-12) >= band.low && value * (1 - 1e-12) <= band.high;
    finding.severity = holds ? Severity::none : Severity::stop;
    finding.expected = shown(finding.measure, band);
    finding.why = "it is outside the bounds that were set";
    finding.figures->band = band;
  }
}

}  // namespace

std::vector<Finding> compare(std::span<const Delivery> earlier, const Delivery& now,
                             std::span<const Setting> settings) {
  std::vector<Finding> findings = Comparison(earlier, now).run();
  // The more that a setting names, the later it has its say.
  std::vector<Setting> ordered(settings.begin(), settings.end());
  std::ranges::stable_sort(ordered, {}, [](const Setting& setting) {
    return std::pair(setting.measure.has_value(), !setting.column.empty());
  });
  for (const Setting& setting : ordered) {
    check_interrupts();
    for (Finding& finding : findings) obey(setting, finding);
  }
  return findings;
}

std::vector<Finding> judge(std::span<const Delivery> earlier, const Delivery& now,
                           std::span<const Setting> settings) {
  // One that was stopped and then accepted may come once more.
  bool is_accepted = false;
  for (const Delivery& delivery : earlier) {
    if (delivery.summary.digest != now.summary.digest) continue;
    is_accepted = !delivery.is_loaded && (is_accepted || !delivery.accepted.empty());
  }
  if (is_accepted) return {};
  std::vector<Finding> all = compare(earlier, now, settings);
  std::ranges::stable_sort(all, std::greater(), &Finding::severity);
  // A column's first reason to stop tends to be the cause of its others.
  std::vector<Finding> news;
  for (Finding& finding : all) {
    const auto covers = [&](const Finding& other) {
      return other.column == finding.column &&
             (other.measure == finding.measure || (stops(other) && !other.column.empty()));
    };
    if (finding.severity != Severity::none && std::ranges::none_of(news, covers))
      news.push_back(std::move(finding));
  }
  return news;
}

}  // namespace rinse::drift
