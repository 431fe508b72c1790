#include <algorithm>

#include "core/base/sort.h"
#include "core/discover/suggestions.h"
#include "core/errors/difference.h"
#include "core/parse/missing.h"
#include "core/parse/word_list.h"
#include "core/profile/sketches.h"

namespace rinse::discover {
namespace {

constexpr size_t max_categories = 20;
constexpr size_t max_category_bytes = 80;

// Distinct values in ascending order, and the places of some quantiles among them.
struct Line {
  Vector<Counted> values;
  uint64_t rows = 0;

  double operator[](size_t place) const { return values[place].position; }
  size_t quantile(double share) const {
    size_t place = 0;
    for (uint64_t seen = values[0].rows; static_cast<double>(seen) < share * rows;) {
      seen += values[++place].rows;
    }
    return place;
  }
  Line mirrored() const {
    Line mirror{{values.rbegin(), values.rend()}, rows};
    for (Counted& value : mirror.values) value.position = -value.position;
    return mirror;
  }
};

// The place of the highest value that still belongs to the bulk.
size_t end_of_bulk(const Line& line, bool zero_is_a_border) {
  size_t end = line.quantile(0.9);
  const size_t start = line.quantile(0.1);
  const double median = line[line.quantile(0.5)];
  // Prices and sizes thin out slowly: a leap there is no sign of an error.
  const bool long_tail = line[end] - median > 1.7 * (median - line[start]);
  for (; end + 1 < line.values.size(); ++end) {
    const double gap = line[end + 1] - line[end];
    const double width = line[end] - line[start];
    if (width == 0) continue;
    const size_t steps = std::min<size_t>(end - start, 10);
    const double usual_gap = (line[end] - line[end - steps]) / static_cast<double>(steps);
    const bool changes_sign = zero_is_a_border && line[end] <= 0 && line[end + 1] > 0;
    if (changes_sign && (gap > 4 * usual_gap || line.values.size() - end <= 2)) break;
    if (gap > (long_tail ? 4 : 0.5) * width && gap > 5 * usual_gap) break;
  }
  return end;
}

double power_multiple(double multiple, int exponent) {
  return exponent < 0 ? multiple / std::pow(10, -exponent) : multiple * std::pow(10, exponent);
}

// The roundest number from `value` up to, but short of, `limit`.
double round_up(double value, double limit, int exponent) {
  for (; exponent > -12; --exponent) {
    double multiple = std::floor(power_multiple(value, -exponent));
    if (power_multiple(multiple, exponent) < value) ++multiple;
    const double round = power_multiple(multiple, exponent);
    if (round >= value && round < limit) return round;
  }
  return value;
}

double new_year(double position, int years_later) {
  constexpr auto day = static_cast<double>(parse::microseconds_per_day);
  const int year = parse::Date::from_days(static_cast<int>(std::floor(position / day))).year;
  return parse::Date{std::clamp(year + years_later, 1, 9999), 1, 1}.days_since_1970() * day;
}

// Whether a value is another spelling of a commoner one, rather than a rare value of its own.
bool is_slip_of(const Dictionary& values, Code code, Code usual) {
  const parse::WordKey letters = parse::key_of(values.value(code));
  const uint64_t rows = values.count(code);
  // Signs matter in A+ and A-, and in <50 and >50.
  const bool has_signs = values.value(code).find_first_of("+<>=#%") != std::string_view::npos ||
                         values.value(code).ends_with('-') || values.value(code).starts_with('-');
  if (letters != 0 && !has_signs && letters == parse::key_of(values.value(usual))) return true;
  if (values.count(usual) < (rows <= 10 ? 10 : 30) * rows) return false;
  const errors::Difference difference =
      errors::compare(values.value(code), values.value(usual)).difference;
  return difference >= errors::Difference::typo && difference < errors::Difference::contrast &&
         values.value(usual).size() >= 3;
}

}  // namespace

std::optional<Between> usual_range(Vector<Counted> values, Field::Axis axis, int decimals) {
  std::erase_if(values, [](Counted value) { return !std::isfinite(value.position); });
  interruptible_sort(values, [](Counted a, Counted b) { return a.position < b.position; });
  Line line;
  for (const Counted value : values) {
    if (line.values.empty() || line.values.back().position != value.position) {
      line.values.push_back({value.position, 0});
    }
    line.values.back().rows += value.rows;
    line.rows += value.rows;
  }
  if (line.rows < 15 || line.values.size() < 3) return std::nullopt;

  const size_t count = line.values.size();
  const size_t last = end_of_bulk(line, false);
  const size_t first = count - 1 - end_of_bulk(line.mirrored(), axis == Field::Axis::number);
  const double below = first > 0 ? line[first - 1] : -INFINITY;
  const double above = last + 1 < count ? line[last + 1] : INFINITY;
  if (axis != Field::Axis::number) {
    // Time goes on, so dates get an upper bound only to keep outliers out, and a generous one.
    const double generous = new_year(line[last], 10);
    const double high = generous < above ? generous : new_year(line[last], 1);
    return Between{new_year(line[first], 0), std::isinf(above) ? above : high};
  }

  const double width = line[last] - line[first];
  if (!(width > 0) || std::max(line[last], -line[first]) > 1e15) return std::nullopt;
  const int exponent = std::max(static_cast<int>(std::floor(std::log10(width / 2))), -decimals);
  // Adding zero turns -0 into 0.
  return Between{-round_up(-line[first], -below, exponent) + 0.0,
                 round_up(line[last], above, exponent) + 0.0};
}

std::vector<Code> usual_values(const Field& field) {
  const Dictionary& values = field.column.dictionary;
  if (!field.has_equality || values.size() > max_categories + field.filled / 10) return {};
  std::vector<Code> usual;
  uint64_t outliers = 0;
  const Vector<Code> commonest = profile::commonest(values, 50 * max_categories);
  for (const Code code : commonest) {
    const std::string_view value = values.value(code);
    const uint64_t rows = values.count(code);
    if (field.is_text() && parse::is_missing(value)) continue;
    if (value.size() > 2 * max_category_bytes) return {};
    const auto is_its_source = [&](Code other) { return is_slip_of(values, code, other); };
    if (field.is_text() && field.axis == Field::Axis::none &&
        std::any_of(usual.begin(), usual.end(), is_its_source))
      continue;
    // A rare value is not a wrong one, unless a cliff parts it from the others.
    const uint64_t cliff = rows == 1 ? 1 : rows <= 5 ? 5 * rows : 1000;
    if (!usual.empty() && values.count(usual.back()) >= cliff * rows) {
      ++outliers;
    } else if (usual.size() == max_categories || value.size() > max_category_bytes) {
      return {};
    } else {
      usual.push_back(code);
    }
  }
  // A list that trails off into single values is still growing.
  const uint64_t rarest = usual.empty() ? 0 : values.count(usual.back());
  if (rarest < 3 || (outliers > 0 && rarest < 4 * std::min<uint64_t>(outliers + 1, 10))) return {};
  sort_by_value(usual, field);
  return usual;
}

void sort_by_value(std::vector<Code>& codes, const Field& field) {
  const Dictionary& values = field.column.dictionary;
  const bool numbers = field.axis == Field::Axis::number;
  const auto key = [&](Code code) {
    return std::pair(numbers ? values.value(code).size() : 0, values.value(code));
  };
  std::sort(codes.begin(), codes.end(), [&](Code a, Code b) { return key(a) < key(b); });
}

}  // namespace rinse::discover
