#include "core/discover/fields.h"

#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "core/base/ascii.h"
#include "core/base/parallel.h"
#include "core/base/radix_sort.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/profile/sketches.h"
#include "core/semantics/as_read.h"
#include "core/semantics/describe.h"

namespace rinse::discover {
namespace {

using Axis = Field::Axis;
using Type = Declared::Type;
using profile::Kind;

constexpr size_t sample_size = 8192;
constexpr int max_decimals = 6;

Axis axis_of(Type type, Kind kind) {
  if (type == Type::text) {
    if (profile::is_number(kind)) return Axis::number;
    type = kind == Kind::date        ? Type::date
           : kind == Kind::timestamp ? Type::timestamptz
           : kind == Kind::time      ? Type::time
                                     : Type::other;
  }
  switch (type) {
    case Type::integer:
    case Type::numeric:
    case Type::real:
    case Type::double_precision: return Axis::number;
    case Type::date:
    case Type::timestamp: return Axis::calendar;
    case Type::timestamptz: return Axis::instant;
    case Type::time: return Axis::time_of_day;
    default: return Axis::none;
  }
}

std::optional<double> locate_number(const Field& field, std::string_view value) {
  double number = NAN;
  if (field.is_text()) {
    if (const auto read = parse::read_number(value, field.inferred.decimal_mark)) {
      number = read->to_double();
    }
  } else {
    if (std::from_chars(value.begin(), value.end(), number).ec != std::errc()) return std::nullopt;
    // PostgreSQL puts NaN above all numbers.
    if (std::isnan(number)) return INFINITY;
  }
  return field.declared.type == Type::real ? static_cast<float>(number) : number;
}

// Nothing when only the server could tell.
std::optional<double> locate(const Field& field, std::string_view value) {
  if (field.axis == Axis::number) return locate_number(field, value);
  const parse::DateOptions options{.order = field.inferred.date_order,
                                   .first_year = field.inferred.first_year};
  if (field.axis == Axis::time_of_day) {
    if (const auto time = parse::read_time(value, options)) return time->microseconds;
  } else if (field.is_text() && field.axis == Axis::calendar) {
    if (const auto date = parse::read_date(value, options)) {
      return date->days_since_1970() * parse::microseconds_per_day;
    }
  } else if (const auto moment = parse::read_timestamp(value, options)) {
    if (moment->zone[0] != 0 && !moment->offset) return std::nullopt;
    return moment->microseconds_since_1970();
  }
  if (field.is_text()) return NAN;
  if (value.ends_with("infinity")) return value.starts_with('-') ? -INFINITY : INFINITY;
  return std::nullopt;
}

bool locate_all(Field& field) {
  InterruptTicker ticker;
  field.positions.reserve(field.distinct());
  for (Code code = 0; code < field.distinct(); ++code) {
    ticker.tick(16);
    const std::optional<double> position = locate(field, field.column.dictionary.value(code));
    if (!position) return false;
    field.positions.push_back(*position);
  }
  return true;
}

int usual_decimals(const Field& field) {
  const double precision = field.declared.type == Type::real ? 2e-7 : 1e-13;
  std::array<uint64_t, max_decimals + 1> rows{};
  for (Code code = 0; code < field.distinct(); ++code) {
    int places = 0;
    for (double x = std::abs(field.positions[code]);
         places < max_decimals && std::abs(x - std::round(x)) > precision * x; x *= 10) {
      ++places;
    }
    rows[places] += field.column.dictionary.count(code);
  }
  int places = max_decimals;
  for (uint64_t finer = rows[places]; places > 0 && finer <= field.filled / 50;) {
    finer += rows[--places];
  }
  return places;
}

bool has_long_numbers(const Dictionary& values) {
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = values.value(code);
    const std::string_view significant = value.substr(0, value.find_last_not_of('0') + 1);
    if (std::count_if(significant.begin(), significant.end(), ascii::is_digit) > 12) return true;
  }
  return false;
}

// 1.0 and 1.00 are one number with two texts.
bool has_twins(Vector<double> positions) {
  interruptible_sort(positions);
  return std::adjacent_find(positions.begin(), positions.end()) != positions.end();
}

// Whether the century of the column makes a difference to some date.
bool has_short_years(const Dictionary& values, const profile::InferredType& inferred) {
  const parse::DateOptions usual{.order = inferred.date_order};
  if (inferred.first_year == usual.first_year) return false;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(16)) {
    const auto date = parse::read_date(values.value(code), usual);
    const auto own = parse::read_date(values.value(code),
                                      {.order = usual.order, .first_year = inferred.first_year});
    if (date && own && *date != *own) return true;
  }
  return false;
}

// They lie nowhere on the axis, and neither does a typed value that equals one.
void set_aside_stand_ins(Field& field, std::span<const std::string> stated) {
  if (stated.empty() || (!field.is_text() && field.axis == Axis::none)) return;
  const Dictionary& values = field.column.dictionary;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    if (profile::is_listed(values.value(code), stated)) field.stand_ins.push_back(code);
  }
  std::ranges::sort(field.stand_ins, {}, [&](Code code) { return values.value(code); });
  if (field.axis == Axis::none) return;
  for (const Code code : field.stand_ins) {
    const double position = std::exchange(field.positions[code], NAN);
    if (!field.is_text()) std::ranges::replace(field.positions, position, double{NAN});
  }
}

}  // namespace

bool Field::is_stand_in(Code code) const {
  if (is_text()) return std::ranges::count(stand_ins, code) > 0;
  return !stand_ins.empty() && std::isnan(positions[code]);
}

Vector<Row> draw_sample(std::span<const Column> columns) {
  Vector<std::pair<uint64_t, Row>> rows(columns.front().rows());
  Vector<uint64_t> hashes;
  for (const Column& column : columns) {
    check_interrupts();
    hashes.resize(column.dictionary.size());
    for (Code code = 0; code < hashes.size(); ++code) {
      hashes[code] = hash(column.dictionary.value(code));
    }
    for (Row row = 0; row < rows.size(); ++row) {
      const Code code = column.codes[row];
      const uint64_t so_far = rows[row].first + (code == null_code ? 1 : hashes[code]);
      rows[row] = {so_far * 0x9E3779B97F4A7C15, row};
    }
  }
  // Even steps, rather than the lowest hashes, give equal rows their due share.
  radix_sort(
      rows, [](const auto& row) { return row.first >> 42; }, std::less<>());
  Vector<Row> sample(std::min(sample_size, rows.size()));
  for (size_t i = 0; i < sample.size(); ++i) {
    // A prime step parts them again.
    sample[i * 10007 % sample.size()] = rows[i * rows.size() / sample.size()].second;
  }
  return sample;
}

Field::Field(const Column& values, const semantics::ColumnInfo& info)
    : column(values),
      declared(info.declared),
      holds(info.holds),
      stated_missing(info.stated.conventions.missing),
      filled(profile::total_count(values.dictionary)) {
  if (is_text()) inferred = semantics::type_as_read(column.dictionary, info);
  if (!profile::has_date(inferred.kind) || !has_short_years(column.dictionary, inferred)) {
    inferred.first_year = parse::DateOptions().first_year;
  }
  // A point is what the readers assume, so rules need not spell it out.
  if (inferred.decimal_mark == parse::DecimalMark::point)
    inferred.decimal_mark = parse::DecimalMark::unknown;
  axis = axis_of(declared.type, inferred.kind);
  const bool located = axis != Axis::none && locate_all(*this);
  if (!located) axis = Axis::none;
  const bool may_have_twins = declared.type == Type::numeric || is_float();
  has_equality = may_have_twins ? located && !has_twins(positions) : declared.type < Type::other;
  set_aside_stand_ins(*this, stated_missing);
  if (axis == Axis::number) {
    decimals = usual_decimals(*this);
    is_inexact = is_float() || has_long_numbers(column.dictionary);
  }
  // Whole numbers may well be codes, whatever they seem to be.
  const bool are_whole = axis == Axis::number && decimals == 0;
  is_identifier = semantics::is_label(holds);
  is_measure = !is_identifier && (are_whole ? info.is_known_to_measure() : axis != Axis::none);
}

Field::Field(const Column& values, const Field& pattern)
    : column(values),
      declared(pattern.declared),
      holds(pattern.holds),
      inferred(pattern.inferred),
      stated_missing(pattern.stated_missing),
      filled(profile::total_count(values.dictionary)),
      axis(pattern.axis) {
  InterruptTicker ticker;
  for (Code code = 0; axis != Axis::none && code < distinct(); ++code, ticker.tick(16))
    positions.push_back(locate(*this, column.dictionary.value(code)).value_or(NAN));
  set_aside_stand_ins(*this, stated_missing);
}

bool Field::is_float() const {
  return declared.type == Type::real || declared.type == Type::double_precision;
}

Fields::Fields(std::span<const Column> columns, std::span<const Declared> declared) {
  if (columns.empty()) return;
  const std::vector<semantics::ColumnInfo> infos = semantics::infos_of(columns, declared);
  fields_.resize(columns.size());
  parallel::for_each(columns.size(), [&](size_t i, size_t /*thread*/) {
    report_progress("reading values, by column", i, columns.size());
    fields_[i].emplace(columns[i], infos[i]);
  });
  sample_ = draw_sample(columns);
}

Fields::Fields(std::span<const Column> columns, const Fields& pattern) {
  for (size_t i = 0; i < columns.size(); ++i)
    fields_.emplace_back(std::in_place, columns[i], pattern[i]);
}

Partition Fields::group(std::span<const size_t> columns) const {
  return split(Partition::whole(rows()), columns);
}

Partition Fields::group_sample(std::span<const size_t> columns) const {
  size_t values = 1;
  for (const size_t column : columns)
    values = std::min(sample_size, values * fields_[column]->distinct());
  const auto rows = sample().first(std::min(sample_.size(), 800 + 5 * values));
  return split(Partition::together({rows.begin(), rows.end()}), columns);
}

Partition Fields::split(Partition rows, std::span<const size_t> columns) const {
  Partition finer;
  for (const size_t index : columns) {
    Splitter(fields_[index]->distinct()).split(rows, fields_[index]->column.codes, finer);
    std::swap(rows, finer);
  }
  return rows;
}

}  // namespace rinse::discover
