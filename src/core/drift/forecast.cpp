#include "core/drift/forecast.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace rinse::drift {
namespace {

constexpr size_t week = 7;

// The z that a normal value exceeds, on either side, with this chance.
double normal_bound(double chance) {
  double z = std::sqrt(-2 * std::log(chance));
  for (int step = 0; step < 4; ++step) {
    const double tail = std::erfc(z / std::numbers::sqrt2);
    z += std::log(tail / chance) * tail / (std::sqrt(2 / std::numbers::pi) * std::exp(-z * z / 2));
  }
  return z;
}

// The same bound for Student's t, by a closed approximation that is good from 3 degrees of freedom.
double student_bound(double z, double freedom) {
  return std::sqrt(freedom * std::expm1(z * z * (freedom - 1.5) / ((freedom - 1) * (freedom - 1))));
}

// The median slope between pairs of points, if Mann and Kendall's test finds a trend.
double slope_of(std::span<const Point> points) {
  std::vector<double> slopes;
  double rises = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (points[i].day == points[j].day) continue;
      slopes.push_back((points[i].value - points[j].value) / (points[i].day - points[j].day));
      if (slopes.back() != 0) rises += std::copysign(1.0, slopes.back());
    }
  }
  const auto n = static_cast<double>(points.size());
  const double by_chance = std::sqrt(n * (n - 1) * (2 * n + 5) / 18);
  return std::abs(rises) > 2 * by_chance ? median(std::move(slopes)) : 0;
}

enum class Method { level, last, weekday };

std::optional<double> predict(Method method, std::span<const Point> past, double day,
                              double slope) {
  const size_t wanted = method == Method::level ? week : method == Method::weekday ? 3 : 1;
  std::vector<double> values;
  for (auto point = past.rbegin(); point != past.rend() && values.size() < wanted; ++point) {
    if (method == Method::weekday && !is_same_weekday(point->day, day)) continue;
    values.push_back(point->value + slope * (day - point->day));
  }
  if (values.empty()) return std::nullopt;
  return median(std::move(values));
}

// How far each point was from what those before it foretold.
std::vector<double> errors_of(Method method, std::span<const Point> points, double slope) {
  std::vector<double> errors;
  for (size_t i = 1; i < points.size(); ++i) {
    if (const auto foretold = predict(method, points.first(i), points[i].day, slope))
      errors.push_back(points[i].value - *foretold);
  }
  return errors;
}

// The mean size of the last errors, without the largest.
double loss_of(std::span<const double> errors, size_t count) {
  double sum = 0;
  double largest = 0;
  for (const double error : errors.last(count)) {
    sum += std::abs(error);
    largest = std::max(largest, std::abs(error));
  }
  return (sum - largest) / static_cast<double>(count);
}

struct Fit {
  Method method;
  std::vector<double> errors;
};

// Another method must do clearly better than the level, or chance would choose it.
Fit best_fit(std::span<const Point> past, double day, double slope) {
  Fit best{Method::level, errors_of(Method::level, past, slope)};
  for (const Method method : {Method::last, Method::weekday}) {
    std::vector<double> errors = errors_of(method, past, slope);
    const size_t count = errors.size();
    if (count < week || !predict(method, past, day, slope)) continue;
    if (loss_of(errors, count) < 0.6 * loss_of(best.errors, count))
      best = {method, std::move(errors)};
  }
  return best;
}

// The root mean square of the errors that are no outliers, and their number.
std::pair<double, double> variation_of(const std::vector<double>& errors, double least_outlier) {
  std::vector<double> sizes;
  for (const double error : errors) sizes.push_back(std::abs(error));
  const double outlier = std::max(7 * median(sizes), least_outlier);
  double squares = 0;
  double count = 0;
  for (const double size : sizes) {
    if (size > outlier) continue;
    squares += size * size;
    ++count;
  }
  return {count > 0 ? std::sqrt(squares / count) : 0, count};
}

void widen(Band& band, std::optional<double> value) {
  if (value) band = {std::min(band.low, *value), std::max(band.high, *value)};
}

}  // namespace

double median(std::vector<double> numbers) {
  if (numbers.empty()) return 0;
  const auto middle = numbers.begin() + std::ssize(numbers) / 2;
  std::ranges::nth_element(numbers, middle);
  if (numbers.size() % 2 == 1) return *middle;
  return (*middle + *std::max_element(numbers.begin(), middle)) / 2;
}

bool is_same_weekday(double earlier, double later) {
  const int64_t days = std::llround(later - earlier);
  return days != 0 && days % 7 == 0;
}

Bands forecast(std::span<const Point> past, const Point& next, const Leeway& leeway) {
  const double slope = slope_of(past);
  Fit fit = best_fit(past, next.day, slope);
  const double foretold = predict(fit.method, past, next.day, slope).value_or(0);

  // A trend may end, and a rhythm takes weeks to show.
  Band centre{foretold, foretold};
  widen(centre, predict(fit.method, past, next.day, 0));
  if (fit.method == Method::last) widen(centre, predict(Method::level, past, next.day, slope));
  if (past.size() < 3 * week) widen(centre, predict(Method::weekday, past, next.day, slope));

  std::vector<double> deviations;
  std::vector<double> sampling_variances;
  Band seen = centre;
  for (const Point& point : past) {
    deviations.push_back(point.deviation);
    sampling_variances.push_back(point.deviation * point.deviation / point.count);
    widen(seen, point.value);
  }
  const double deviation = std::max(next.deviation, median(std::move(deviations)));
  const double own_variance = deviation * deviation / next.count;
  const double usual_variance = median(std::move(sampling_variances));
  const double z = normal_bound(leeway.false_alarms);
  const double by_sampling =
      z * std::sqrt(own_variance + usual_variance / static_cast<double>(past.size()));

  const double least = std::max(leeway.negligible, by_sampling);
  const auto [variation, count] = variation_of(fit.errors, least);
  const double by_history = student_bound(z, std::max(count + 1, 3.0)) * variation;
  const double margin = std::max(
      least,
      std::sqrt(by_history * by_history + z * z * std::max(0.0, own_variance - usual_variance)));
  Band usual{centre.low - margin, centre.high + margin};
  // What has happened twice is a habit of the feed, such as the end of a month.
  if (fit.errors.size() > 2) {
    std::ranges::sort(fit.errors);
    widen(usual, foretold + fit.errors[1] - margin / 2);
    widen(usual, foretold + fit.errors[fit.errors.size() - 2] + margin / 2);
  }
  const double far = std::max({leeway.gross, by_sampling, 2 * (seen.high - seen.low)});
  return {usual, {seen.low - far, seen.high + far}};
}

}  // namespace rinse::drift
