#include "core/drift/column_summary.h"

#include <algorithm>
#include <cmath>

#include "core/parse/date.h"
#include "core/parse/missing.h"
#include "core/parse/number.h"
#include "core/parse/plain.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::drift {
namespace {

constexpr size_t most_labels = 24;
constexpr std::string_view decimal_digits = "0123456789";

// Numbers, each with how many rows have it.
using Weighted = std::vector<std::pair<double, double>>;

double weight_of(const Weighted& numbers) {
  double total = 0;
  for (const auto& [number, rows] : numbers) total += rows;
  return total;
}

// `worth` is the number of independent values for each row.
Moments moments_of(const Weighted& numbers, double worth) {
  const double total = weight_of(numbers);
  if (total == 0) return {};
  double mean = 0;
  double second = 0;
  double fourth = 0;
  for (const auto& [number, rows] : numbers) mean += number * rows / total;
  for (const auto& [number, rows] : numbers) {
    const double square = (number - mean) * (number - mean);
    second += square * rows / total;
    fourth += square * square * rows / total;
  }
  if (second < 1e-18) return {total * worth, mean, 0, 0};
  return {total * worth, mean, std::sqrt(second), fourth / (second * second)};
}

// Of few values it is not the very last, which may be a stray.
double percentile(Weighted& numbers, double share) {
  std::ranges::sort(numbers);
  const double total = weight_of(numbers);
  double left = std::min(share * total, std::max(total - 2, total / 2));
  for (const auto& [number, rows] : numbers) {
    left -= rows;
    if (left <= 0) return number;
  }
  return 0;
}

// A label that only one row has is left out: it says nothing of the feed, and may name a person.
Tally tally_of(const std::map<std::string, double>& counts, double total) {
  std::vector<std::pair<double, std::string_view>> ranked;
  for (const auto& [label, rows] : counts) {
    if (rows > 1) ranked.emplace_back(-rows, label);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most_labels));
  Tally tally;
  for (const auto& [rows, label] : ranked) tally.emplace(label, -rows / total);
  return tally;
}

// The start of a value with 9 for each run of digits and a for each run of words: "a-9.9".
std::string outline_of(std::string_view text) {
  constexpr size_t most_bytes = 12;
  std::string outline;
  for (size_t at = 0; at < text.size() && outline.size() < most_bytes;) {
    const size_t start = at;
    const char32_t c = utf8::next(text, at);
    const bool is_word = unicode::is_letter(c) || (c == ' ' && outline.ends_with('a'));
    if (ascii::is_digit(c) || is_word) {
      const char mark = is_word ? 'a' : '9';
      if (!outline.ends_with(mark)) outline += mark;
    } else if (c != '-' || start > 0) {
      outline += text.substr(start, at - start);
    }
  }
  return outline;
}

struct Amount {
  double number;
  // What stands around the digits, such as $ or kg.
  std::string unit;
};

std::optional<Amount> amount_in(std::string_view text, parse::NumberOptions options) {
  constexpr size_t longest_unit = 5;
  const size_t first = text.find_first_of(decimal_digits);
  if (first == std::string_view::npos) return std::nullopt;
  const size_t end = text.find_last_of(decimal_digits) + 1;
  std::string unit = std::string(text.substr(0, first)).append(text.substr(end));
  std::erase_if(unit,
                [](char c) { return std::string_view(" +-().,").find(c) != std::string::npos; });
  parse::Reading<parse::Number> read = parse::read_number(text, options);
  if (!read && !unit.empty() && unit.size() <= longest_unit) {
    read = parse::read_number(text.substr(0, end), options);
  }
  if (!read || !std::isfinite(read->to_double())) return std::nullopt;
  return Amount{read->to_double(), std::move(unit)};
}

void summarize_numbers(ColumnSummary& column, std::span<const SampledValue> values, double total) {
  parse::DecimalMarkEvidence marks;
  for (const SampledValue& value : values) marks.add(value.text);
  parse::NumberOptions options(marks.mark());
  options.either_mark = true;
  std::map<std::string, double> units;
  Weighted sizes;
  double numbers = 0;
  for (const SampledValue& value : values) {
    const std::optional<Amount> amount = amount_in(value.text, options);
    if (!amount) continue;
    numbers += value.rows;
    units[amount->unit] += value.rows;
    if (amount->number < 0) column.negative += value.rows;
    if (amount->number == 0) {
      column.zero += value.rows;
    } else {
      sizes.emplace_back(std::log(std::abs(amount->number)), value.rows);
    }
  }
  if (numbers == 0) return;
  column.numbers = numbers / total;
  column.negative /= numbers;
  column.zero /= numbers;
  column.units = tally_of(units, numbers);
  column.size = moments_of(sizes, column.count / total);
  column.largest = percentile(sizes, 0.99);
}

// Serial numbers would pass for dates now and then, so bare digits count only as in 20250304.
bool may_be_date(std::string_view text) {
  if (text.find_first_not_of(decimal_digits) == std::string_view::npos)
    return text.size() == 8 && (text.starts_with("19") || text.starts_with("20"));
  return text.size() >= 6 && text.find_first_of(decimal_digits) != std::string_view::npos;
}

void summarize_dates(ColumnSummary& column, std::span<const SampledValue> values, double total) {
  std::array<Weighted, 2> days;
  for (const SampledValue& value : values) {
    if (!may_be_date(value.text)) continue;
    const auto day_first = parse::read_date(value.text, {.order = parse::DateOrder::dmy});
    const auto month_first = parse::read_date(value.text, {.order = parse::DateOrder::mdy});
    if (!day_first && !month_first) continue;
    days[0].emplace_back((day_first ? day_first : month_first)->days_since_1970(), value.rows);
    days[1].emplace_back((month_first ? month_first : day_first)->days_since_1970(), value.rows);
    parse::DateOrderEvidence evidence;
    evidence.add(value.text);
    for (size_t order = 0; order < 2; ++order) {
      if (evidence.votes[order] > 0) column.order_votes[order] += value.rows;
    }
  }
  const double dates = weight_of(days[0]);
  if (dates == 0) return;
  column.dates = dates / total;
  for (size_t order = 0; order < 2; ++order) {
    column.order_votes[order] /= dates;
    column.days[order] = {percentile(days[order], 0.5), percentile(days[order], 0.9),
                          percentile(days[order], 0.99)};
  }
}

// Each value once, without those that stand for none.
std::vector<SampledValue> distinct_values(std::span<const SampledValue> sample) {
  std::map<std::pair<std::string_view, size_t>, double> counts;
  for (const SampledValue& value : sample) counts[{value.text, value.full_length}] += value.rows;
  std::vector<SampledValue> values;
  for (const auto& [value, rows] : counts) {
    if (value.second > 0 && !parse::is_missing(value.first))
      values.push_back({value.first, value.second, rows});
  }
  return values;
}

}  // namespace

ColumnSummary summarize_column(std::string name, std::span<const SampledValue> sample,
                               double sampled) {
  ColumnSummary column;
  column.name = std::move(name);
  column.is_measured = true;
  const std::vector<SampledValue> values = distinct_values(sample);
  if (values.empty()) return column;

  double rows = 0;
  for (const SampledValue& value : sample) rows += value.rows;
  std::map<std::string, double> texts;
  std::map<std::string, double> formats;
  Weighted lengths;
  for (const SampledValue& value : values) {
    texts[std::string(value.text)] += value.rows;
    formats[outline_of(value.text)] += value.rows;
    lengths.emplace_back(std::log(static_cast<double>(value.full_length)), value.rows);
    column.commonest = std::max(column.commonest, value.rows);
  }
  const double total = weight_of(lengths);
  column.filled = total / rows;
  column.count = column.filled * sampled;
  column.commonest /= total;
  column.values = tally_of(texts, total);
  column.formats = tally_of(formats, total);
  column.length = moments_of(lengths, sampled / rows);
  summarize_numbers(column, values, total);
  summarize_dates(column, values, total);
  return column;
}

}  // namespace rinse::drift
