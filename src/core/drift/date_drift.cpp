#include "core/drift/date_drift.h"

#include <algorithm>
#include <cmath>

#include "core/drift/series.h"
#include "core/parse/date.h"

namespace rinse::drift {
namespace {

// Less than the shortest month, which is the least that a day and a month move when exchanged.
constexpr double some_weeks = 20;

bool has_dates(const Sighting& at) { return at.column->dates >= 0.5; }

std::string day_text(double day) {
  return parse::Date::from_days(static_cast<int>(std::clamp(day, -719162.0, 2932896.0)))
      .to_string();
}

// How a column's latest date has moved from one delivery to the next.
class DateTrack {
 public:
  explicit DateTrack(std::span<const Sighting> past) {
    std::ranges::copy_if(past, std::back_inserter(sightings_), has_dates);
    if (sightings_.empty()) return;
    choose_order();
    std::vector<double> noises;
    std::vector<double> spans;
    for (size_t i = 0; i < sightings_.size(); ++i) {
      const DatePercentiles& days = days_of(sightings_[i]);
      noises.push_back(days.latest - days.late);
      spans.push_back(days.latest - days.middle);
      if (i > 0) steps_.push_back(days.latest - days_of(sightings_[i - 1]).latest);
    }
    std::ranges::sort(steps_);
    noise_ = median(std::move(noises));
    is_narrow_ = median(std::move(spans)) <= 1;
  }

  const std::vector<Sighting>& sightings() const { return sightings_; }
  const DatePercentiles& days_of(const Sighting& at) const { return at.column->days[order_]; }
  double last_day() const { return days_of(sightings_.back()).latest; }
  double usual_step() const { return median(steps_); }
  bool is_narrow() const { return is_narrow_; }
  size_t order() const { return order_; }
  bool knows_order() const { return has_shown_order_ || (prefers_order_ && advances()); }

  bool advances() const {
    if (steps_.size() < (is_narrow_ ? 1 : 3)) return false;
    return surely_advances() ||
           (share_forward() >= 0.7 && last_day() - days_of(sightings_.front()).latest > noise_);
  }

  // Where the next delivery's latest date should lie.
  Band next_day(double received) const {
    const bool never_stays = is_narrow_ && surely_advances() && steps_.front() > 0;
    // One step back may have been a delivery that came late.
    const double back = steps_.size() > 1 ? std::max(0.0, -2 * steps_[1]) : 0;
    const double noise = surely_advances() ? std::min(noise_, 7 * usual_step()) : noise_;
    const double waited = std::max(0.0, received - sightings_.back().received);
    return {last_day() - back - noise + (never_stays && noise == 0 ? 1 : 0),
            last_day() + waited + noise_ + std::max(some_weeks, 3 * steps_.back())};
  }

 private:
  double share_forward() const {
    return static_cast<double>(
               std::ranges::count_if(steps_, [](double step) { return step > 0; })) /
           static_cast<double>(steps_.size());
  }
  bool surely_advances() const { return steps_.size() >= enough_history && share_forward() >= 0.9; }

  // Where no date has shown its order, the one under which the dates keep pace with the deliveries.
  void choose_order() {
    std::array<double, 2> votes{};
    std::array<double, 2> misfit{};
    for (size_t order = 0; order < 2; ++order) {
      for (size_t i = 0; i < sightings_.size(); ++i) {
        const Sighting& at = sightings_[i];
        const Sighting& before = sightings_[i > 0 ? i - 1 : 0];
        votes[order] += at.column->order_votes[order];
        misfit[order] +=
            std::abs(at.column->days[order].latest - before.column->days[order].latest -
                     (at.received - before.received));
      }
    }
    if (votes[0] + votes[1] > 0) {
      order_ = votes[0] >= votes[1] ? 0 : 1;
      has_shown_order_ = votes[order_] > 10 * votes[1 - order_];
    } else {
      order_ = misfit[0] <= misfit[1] ? 0 : 1;
      prefers_order_ = misfit[1 - order_] > misfit[order_] + some_weeks;
    }
  }

  std::vector<Sighting> sightings_;
  // Ascending.
  std::vector<double> steps_;
  // How far chance may move the latest date of a sample.
  double noise_ = 0;
  size_t order_ = 0;
  bool has_shown_order_ = false;
  bool prefers_order_ = false;
  bool is_narrow_ = false;
};

std::optional<Finding> other_order(const DateTrack& track, const ColumnSummary& column) {
  const size_t usual = track.order();
  const double against = column.order_votes[1 - usual];
  if (!track.knows_order() || against < 0.15 || against <= column.order_votes[usual])
    return std::nullopt;
  const auto name = [](size_t order) {
    return std::string(name_of(static_cast<parse::DateOrder>(order)));
  };
  return Finding{"",          Measure::date_order, Severity::stop,
                 name(usual), name(1 - usual),     "day and month have changed places"};
}

// For dates that do not move on with each delivery. They may still move on now and then.
Band resting_band(const DateTrack& track, const Sighting& now, double false_alarms) {
  const auto point_of = [&](const Sighting& at) {
    const DatePercentiles& days = track.days_of(at);
    return Point{at.day, days.middle, days.latest - days.middle, std::max(1.0, at.column->count)};
  };
  std::vector<Point> past;
  for (const Sighting& at : track.sightings()) past.push_back(point_of(at));
  const double reach = past.back().deviation;
  constexpr double year = 366;
  const auto [usual, possible] =
      forecast(past, point_of(now), {false_alarms, some_weeks + reach / 2, year + 2 * reach});
  const bool is_learned = past.size() >= enough_history;
  return {is_learned ? std::max(usual.low, possible.low) : possible.low, possible.high + 10 * year};
}

}  // namespace

std::vector<Finding> compare_dates(std::span<const Sighting> past, const Sighting& now,
                                   double false_alarms) {
  const DateTrack track(past);
  if (track.sightings().empty() || !has_dates(now)) return {};
  if (std::optional<Finding> finding = other_order(track, *now.column))
    return {std::move(*finding)};

  const bool advances = track.advances();
  const Band band =
      advances ? track.next_day(now.received) : resting_band(track, now, false_alarms);
  const auto day_in = [&](size_t order) {
    return advances ? now.column->days[order].latest : now.column->days[order].middle;
  };
  const double day = day_in(track.order());
  // A mean of a few dates says little.
  if (band.holds(day) || (!advances && now.column->count < 10)) return {};
  const char* why = day > band.high           ? "the dates leap ahead"
                    : day == track.last_day() ? "the dates have not moved on"
                                              : "the dates go back";
  const bool fits_exchanged = advances && band.holds(day_in(1 - track.order()));
  return {{"", fits_exchanged ? Measure::date_order : Measure::dates, Severity::stop,
           day_text(band.low) + " to " + day_text(band.high), day_text(day),
           fits_exchanged ? "day and month seem to have changed places" : why}};
}

std::vector<double> days_delivered(std::span<const Sighting> past, const Sighting& now) {
  const DateTrack track(past);
  if (track.sightings().size() < past.size() || !track.advances() || !track.is_narrow()) return {};
  std::vector<double> days;
  for (const Sighting& at : past) days.push_back(track.days_of(at).latest);
  const double day = track.days_of(now).latest;
  const bool is_sound = has_dates(now) && track.next_day(now.received).holds(day);
  days.push_back(is_sound ? day : track.last_day() + track.usual_step());
  return days;
}

}  // namespace rinse::drift
