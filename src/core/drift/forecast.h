#pragma once

#include <span>
#include <vector>

// Where the next value of a short series should lie.
//
// A steady trend is taken out first (Theil and Sen's slope). Three simple forecasts are then tried
// on the series' own past: the recent median, the last value, and the median of the same weekday.
// The errors of the best one give the width of the band, through Student's t, so that a short
// history gives a wide band.
namespace rinse::drift {

struct Point {
  // When it was delivered, in days.
  double day = 0;
  double value = 0;
  // It is a mean of `count` values that have this standard deviation.
  double deviation = 0;
  double count = 1;
};

struct Band {
  double low = 0;
  double high = 0;

  bool holds(double value) const { return value >= low && value <= high; }
};

struct Leeway {
  // How often a sound value may fall outside the band.
  double false_alarms;
  // A difference below this is of no concern, however steady the series has been.
  double negligible;
  // A difference beyond this from all earlier values needs no estimate of their variation.
  double gross;
};

struct Bands {
  Band usual;
  Band possible;
};

// `past` is in the order of delivery, and not empty. The value of `next` is not looked at.
Bands forecast(std::span<const Point> past, const Point& next, const Leeway& leeway);

bool is_same_weekday(double earlier, double later);

// 0 when there are none.
double median(std::vector<double> numbers);

}  // namespace rinse::drift
