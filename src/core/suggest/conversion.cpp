#include "core/suggest/conversion.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/ascii.h"
#include "core/parse/boolean.h"
#include "core/parse/codes.h"
#include "core/parse/plain.h"
#include "core/parse/quantity.h"
#include "core/text/fold.h"

namespace rinse::suggest {
namespace {

using parse::DateOrder;
using parse::DecimalMark;
using profile::Kind;
using Text = std::optional<std::string>;

constexpr std::string_view strictly = ", strict => true)";

Conversion left_as_text(std::string remark) { return {.remarks = {std::move(remark)}}; }

Conversion undecided(std::string message, std::string hint) {
  return {.doubts = {{std::move(message), std::move(hint)}}};
}

// Digits, one of the marks, and digits.
bool is_digits_around(std::string_view value, std::string_view marks) {
  constexpr std::string_view digits = "0123456789";
  const size_t at = value.find_first_not_of(digits);
  return at > 0 && at < value.size() - 1 && at == value.find_last_not_of(digits) &&
         marks.find(value[at]) != std::string_view::npos;
}

// How a column's numbers are written.
struct Numbers {
  Numbers(const Column& column, DecimalMark mark) {
    for_each_value(column, [&](std::string_view value, uint64_t count) {
      const auto number = parse::read_number(value, mark);
      if (!number) return;
      const bool is_phone = value.starts_with('+') && number->whole_digits() > 6;
      const bool is_long = number->is_integer() && number->whole_digits() > 18;
      if (number->leading_zero || is_phone || is_long) codes.add(value, count);
      if (is_digits_around(value, "Ee")) bare_exponents.add(value, count);
      have_marks |= value.find_first_of(".,+-", 1) != std::string_view::npos;
      if (!number->currency && has_shorter_twin(column, value, *number)) padded.add(value, count);
      if (number->in_words) in_words.add(value, count);
      (number->percent ? percentages : others).add(value, count);
      if (number->currency && currencies.size() < 2) {
        if (const auto sum = parse::read_quantity(value, mark)) currencies.insert(sum->unit);
      }
      const std::optional<int64_t> whole = number->to_int64();
      // Prices are not counts, even while all are round.
      are_whole &= whole && !number->currency && !number->percent && number->scale() < 2;
      are_small &= number->whole_digits() <= 9;
      if (mark == DecimalMark::unknown && is_ambiguous(value)) ambiguous.add(value, count);
    });
  }

  static bool is_ambiguous(std::string_view value) {
    const auto with_point = parse::read_number(value, DecimalMark::point);
    const auto with_comma = parse::read_number(value, DecimalMark::comma);
    return with_point && with_comma && with_point->exponent != with_comma->exponent;
  }

  // As 1.10 has in 1.1.
  static bool has_shorter_twin(const Column& column, std::string_view value,
                               const parse::Number& number) {
    for (int scale = number.scale(); scale > 1 && parse::take_suffix(value, "0"); --scale) {
      if (column.dictionary.find(value)) return true;
    }
    return false;
  }

  Evidence codes;
  Evidence bare_exponents;
  Evidence padded;
  Evidence ambiguous;
  Evidence in_words;
  Evidence percentages;
  Evidence others;
  std::set<std::string> currencies;
  bool have_marks = false;
  bool are_whole = true;
  bool are_small = true;
};

std::optional<Conversion> objection_to(const Numbers& numbers) {
  if (numbers.codes) {
    return left_as_text(fmt::format("{} is written as a code is", shown(numbers.codes.example)));
  }
  // Measurements that need an exponent have a fraction or a signed exponent somewhere.
  if (numbers.bare_exponents && !numbers.have_marks) {
    return undecided(fmt::format("{} may be a code", shown(numbers.bare_exponents.example)),
                     "If it has an exponent, add rinse.read_number to the flow.");
  }
  if (numbers.in_words) {
    return left_as_text(
        fmt::format("{} may be a code or a score", shown(numbers.in_words.example)));
  }
  if (numbers.ambiguous) {
    return undecided(fmt::format("nothing shows whether the mark in {} sets off decimals or "
                                 "thousands",
                                 shown(numbers.ambiguous.example)),
                     "Pass decimal_mark => '.' or ',' to rinse.clean.");
  }
  if (numbers.percentages && numbers.others) {
    return undecided(fmt::format("it has both {} and {}", shown(numbers.percentages.example),
                                 shown(numbers.others.example)),
                     "Write them one way; rinse.read_number reads 12% as 0.12.");
  }
  if (numbers.currencies.size() > 1) {
    return undecided(fmt::format("it has sums in both {} and {}", *numbers.currencies.begin(),
                                 *numbers.currencies.rbegin()),
                     "rinse.read_quantity gives each amount and its currency.");
  }
  return std::nullopt;
}

// A spreadsheet writes the days of the years 1927 to 2064 so.
std::optional<Doubt> doubt_about_serials(const Column& column) {
  if (!has_any(semantics::Name(column.name), {"birth", "date"})) return std::nullopt;
  Evidence serials;
  uint64_t others = 0;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    const auto number = parse::read_number(value);
    if (!number) return;
    if (number->to_double() >= 10'000 && number->to_double() < 60'000) {
      serials.add(value, count);
    } else {
      others += count;
    }
  });
  if (serials.rows <= 9 * others) return std::nullopt;
  return Doubt{fmt::format("{} may be a spreadsheet's number for a date", shown(serials.example)),
               "If so, put rinse.read_date with serial => 'excel' in the flow."};
}

// By its last word, since "release_price" is a price.
bool is_named_as_label(const Column& column) {
  semantics::Name name(column.name);
  if (name.words.size() > 1 && name.words.back() == "number") name.words.pop_back();
  const Words labels = {"version", "release", "chapter", "clause", "code"};
  return !name.words.empty() && std::count(labels.begin(), labels.end(), name.words.back()) > 0;
}

Conversion to_number(const Column& column, const profile::Looks& looks, const Options& options) {
  // Where no value shows the mark, the program names none, unless the owner has.
  const DecimalMark mark =
      looks.decimal_mark == DecimalMark::unknown ? options.decimal_mark : looks.decimal_mark;
  const Numbers numbers(column, mark);
  if (std::optional<Conversion> objection = objection_to(numbers)) return *objection;
  if (!numbers.are_whole && is_named_as_label(column)) {
    return left_as_text("it is named as a label, in which 1.10 is not 1.1");
  }

  Conversion to{Type::numeric, "numeric", "rinse.read_number("};
  if (mark != DecimalMark::unknown) {
    to.closing = mark == DecimalMark::comma ? ", locale => 'de'" : ", locale => 'en'";
  }
  to.closing += strictly;
  if (numbers.are_whole) {
    to.type = Type::integer;
    to.sql_type = numbers.are_small ? "integer" : "bigint";
    to.opening = "rinse.whole(" + to.opening;
    to.closing += numbers.are_small ? ")::integer" : ")";
  }
  if (const auto doubt = doubt_about_serials(column)) to.doubts.push_back(*doubt);
  if (numbers.padded) {
    to.doubts.push_back(
        {fmt::format("{} is taken to equal the same number with fewer zeros",
                     shown(numbers.padded.example)),
         "If they differ, as versions do, take the column's line out of the flow."});
  }
  if (mark == DecimalMark::comma) to.remarks.emplace_back("with decimal commas");
  if (numbers.percentages) to.remarks.emplace_back("percentages, so 12% becomes 0.12");
  for (const std::string& currency : numbers.currencies) to.remarks.push_back("in " + currency);
  to.read = [mark, whole = numbers.are_whole](std::string_view value) -> Text {
    const auto number = parse::read_number(value, mark);
    if (!number) return std::nullopt;
    return whole ? std::to_string(number->to_int64().value_or(0)) : number->to_string();
  };
  return to;
}

// How a column's dates are written.
struct Dates {
  Dates(const Column& column, const parse::DateOptions& options) {
    parse::DateOptions earlier = options;
    earlier.first_year -= 100;
    for_each_value(column, [&](std::string_view value, uint64_t count) {
      const auto moment = parse::read_timestamp(value, options);
      if (moment.reason == parse::Reason::ambiguous_date) ambiguous.add(value, count);
      if (!moment) return;
      orders.add(value, count);
      if (moment->has_time) (moment->has_zone() ? zoned : local).add(value, count);
      if (value.find(std::to_string(moment->date.year)) != std::string_view::npos) return;
      const auto other = parse::read_timestamp(value, earlier);
      if (other && other->date != moment->date) short_years.add(value, count);
    });
  }

  bool have_two_orders() const {
    return std::count(orders.votes.begin(), orders.votes.end(), 0) < 2 && orders.ambiguous > 0;
  }

  parse::DateOrderEvidence orders;
  Evidence ambiguous;
  Evidence zoned;
  Evidence local;
  Evidence short_years;
};

Conversion to_date(const Column& column, const profile::Looks& looks, const Options& options) {
  if (is_named_as_label(column)) {
    Evidence dotted;
    for_each_value(column, [&](std::string_view value, uint64_t count) {
      if (value.size() <= 8 && std::ranges::count(value, '.') == 2) dotted.add(value, count);
    });
    if (dotted.rows * 2 > looks.present) {
      return left_as_text(fmt::format("{} may be a label, not a date", shown(dotted.example)));
    }
  }
  parse::DateOptions reading{looks.ambiguous_dates ? options.date_order : looks.date_order};
  const bool is_birth = semantics::Name(column.name).has("birth");
  if (is_birth) reading.first_year = options.this_year - 99;
  const Dates dates(column, reading);
  // A few are set aside like any other that does not read.
  if (dates.ambiguous.rows * 100 > looks.present) {
    return undecided(
        fmt::format("its dates do not settle whether {} has the day or the month first",
                    shown(dates.ambiguous.example)),
        "Pass date_order => 'dmy' or 'mdy' to rinse.clean.");
  }
  if (dates.zoned && dates.local) {
    return undecided(fmt::format("{} has a time zone and {} has none", shown(dates.zoned.example),
                                 shown(dates.local.example)),
                     "Add rinse.read_timestamp to the flow, with the zone of the latter.");
  }

  Conversion to{Type::date, "date", "rinse.read_date("};
  if (reading.order != DateOrder::unknown) {
    to.closing = fmt::format(", '{}'", name_of(reading.order));
    to.remarks.push_back(fmt::format("in the order {}, as {}", name_of(reading.order),
                                     looks.ambiguous_dates ? "you said" : "some of them show"));
  }
  if (dates.short_years) {
    to.closing += fmt::format(", first_year => {}", reading.first_year);
    to.doubts.push_back(
        {fmt::format("years of two digits, as in {}, are taken to lie from {} to {}",
                     shown(dates.short_years.example), reading.first_year, reading.first_year + 99),
         "If they do not, change first_year in the flow."});
  }
  if (dates.have_two_orders() && reading.order < DateOrder::ymd) {
    to.doubts.push_back(
        {fmt::format("some dates show another order than {}, which is taken for the {} that could "
                     "have either",
                     name_of(reading.order), dates.orders.ambiguous),
         "rinse.problems lists the odd ones. See whether others came from the same place."});
  }
  to.closing += strictly;
  if (dates.zoned || dates.local) {
    to.type = dates.zoned ? Type::timestamptz : Type::timestamp;
    to.sql_type = dates.zoned ? "timestamp with time zone" : "timestamp without time zone";
    to.opening = "rinse.read_timestamp(";
    if (dates.local) to.closing += " AT TIME ZONE 'UTC'";
  }
  to.read = [reading, is_date = to.type == Type::date](std::string_view value) -> Text {
    const auto moment = parse::read_timestamp(value, reading);
    if (!moment) return std::nullopt;
    return is_date ? moment->date.to_string() : moment->to_string();
  };
  return to;
}

Conversion to_time(const Column& column) {
  Evidence richer;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    const auto moment = parse::read_timestamp("2000-01-01 " + std::string(value));
    if (moment && moment->has_zone()) richer.add(value, count);
  });
  if (richer) return left_as_text(fmt::format("{} would lose its zone", shown(richer.example)));
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    if (parse::read_time(value) && parse::temporal_kind(value) != parse::Temporal::time) {
      richer.add(value, count);
    }
  });
  if (richer) return left_as_text(fmt::format("{} would lose its date", shown(richer.example)));

  Evidence two_parts;
  bool shows_clock = false;
  // By whether the value has two parts: the hours that occur.
  std::array<std::set<int64_t>, 2> hours;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    const auto time = parse::read_time(value);
    if (!time) return;
    const bool has_two_parts = is_digits_around(value, ":");
    if (has_two_parts) two_parts.add(value, count);
    hours[has_two_parts ? 1 : 0].insert(time->microseconds / 3'600'000'000);
    shows_clock |= (value[0] == '0' && value[1] != ':') ||
                   std::any_of(value.begin(), value.end(), ascii::is_letter);
  });
  // A stopwatch shows the hours only from the first on, so "19:18" comes before "1:02:11".
  const bool is_stopwatch = two_parts && !hours[0].empty() && *hours[0].begin() <= 1 &&
                            *hours[1].rbegin() > *hours[0].rbegin() && *hours[0].rbegin() < 12;
  if (is_stopwatch ||
      (two_parts && has_any(semantics::Name(column.name),
                            {"duration", "elapsed", "lap", "length", "pace", "split"}))) {
    return left_as_text(fmt::format("{} may be minutes and seconds", shown(two_parts.example)));
  }
  Conversion to{Type::time, "time without time zone", "rinse.read_time(", std::string(strictly),
                [](std::string_view value) -> Text {
                  const auto time = parse::read_time(value);
                  return time ? Text(time->to_string()) : std::nullopt;
                }};
  if (two_parts && !shows_clock) {
    to.doubts.push_back({fmt::format("{} is taken as hours and minutes", shown(two_parts.example)),
                         "If it is minutes and seconds, take the column's line out of the flow."});
  }
  return to;
}

Conversion to_boolean(const Column& column, const profile::Looks& looks, const Options& options) {
  bool has_words = false;
  bool has_odd_initial = false;
  for_each_value(column, [&](std::string_view value, uint64_t /*count*/) {
    if (!parse::read_boolean(value) || parse::read_number(value)) return;
    has_words = true;
    const std::string folded = text::fold(value);
    has_odd_initial |= folded.size() == 1 && folded.find_first_of("yntfj") == std::string::npos;
  });
  // 0 and 1 may be counts, and S and N directions.
  if (!has_words) return to_number(column, looks, options);
  if (has_odd_initial) return {};
  return {Type::label, "boolean", "rinse.read_boolean(", std::string(strictly),
          [](std::string_view value) -> Text {
            const auto truth = parse::read_boolean(value);
            return truth ? Text(*truth ? "t" : "f") : std::nullopt;
          }};
}

Conversion to_uuid() {
  return {Type::label, "uuid", "", "::uuid", [](std::string_view value) {
            return parse::check_uuid(value) == parse::Reason::none ? Text(text::fold(value))
                                                                   : std::nullopt;
          }};
}

}  // namespace

Conversion conversion_of(const Column& column, const profile::Looks& looks,
                         const Options& options) {
  switch (looks.kind) {
    case Kind::integer:
    case Kind::decimal: return to_number(column, looks, options);
    case Kind::date:
    case Kind::timestamp: return to_date(column, looks, options);
    case Kind::time: return to_time(column);
    case Kind::boolean: return to_boolean(column, looks, options);
    case Kind::uuid: return to_uuid();
    case Kind::code: return left_as_text("its digits are codes, some with a leading zero");
    default: return {};
  }
}

}  // namespace rinse::suggest
