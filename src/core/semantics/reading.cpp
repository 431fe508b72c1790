#include "core/semantics/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/sql_text.h"
#include "core/parse/boolean.h"
#include "core/parse/internet.h"
#include "core/parse/plain.h"
#include "core/semantics/reading_forms.h"
#include "core/text/fold.h"

namespace rinse::semantics {
namespace {

using ColumnKind = profile::Kind;

std::string example_of(const Occurrences& some) {
  return some.example_rows > 0 ? in_quotes(some.example) : "a value";
}

std::string_view told(Basis basis) {
  if (basis == Basis::values) return "some of them show";
  return basis == Basis::neighbours ? "other columns show" : "you said";
}

ColumnKind kind_for(ReadsAs type) {
  switch (type) {
    case ReadsAs::text: return ColumnKind::text;
    case ReadsAs::boolean: return ColumnKind::boolean;
    case ReadsAs::time: return ColumnKind::time;
    case ReadsAs::uuid: return ColumnKind::uuid;
    default: return type <= ReadsAs::numeric ? ColumnKind::decimal : ColumnKind::timestamp;
  }
}

// 192.168.100.200 is also a number with its thousands set off.
bool are_network_addresses(const Dictionary& values) {
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(8)) {
    const std::string_view value = values.value(code);
    if (parse::check_ipv4(value) != parse::Reason::none && !is_missing_among_typed(value))
      return false;
  }
  return true;
}

// Decides on one column. Each step that finds a reason to leave it as text says so, and returns
// true.
class Decision {
 public:
  // Beside a sketch, `values` is its sample.
  Decision(const Dictionary& values, const profile::Sketch* sketch, const ColumnInfo& info,
           const ReadingOptions& options)
      : values_(values), sketch_(sketch), info_(info), options_(options) {}

  Reading make() {
    reading_.sql_type = info_.declared.sql_type;
    reading_.reader.conventions.missing = inferred().stand_ins = stand_ins_of(info_);
    inferred().as_written = info_.stated.leave_alone;
    const bool is_text = info_.declared.type == Declared::Type::text;
    if (info_.stated.leave_alone) {
      stays_text("set_column says to leave it alone", ColumnKind::text);
    } else if (is_forced() ? is_text || info_.stated.reads_as != reading_.sql_type : is_text) {
      choose_type();
    }
    reading_.converts = reading_.sql_type != info_.declared.sql_type;
    reading_.stand_ins.assign(stand_ins_.begin(), stand_ins_.end());
    return std::move(reading_);
  }

 private:
  profile::InferredType& inferred() { return reading_.inferred; }
  Conventions& conventions() { return reading_.reader.conventions; }
  bool is_forced() const { return !info_.stated.reads_as.empty(); }
  bool is_said_to_be(bool (*test)(Holds)) const { return info_.is_named_so && test(info_.holds); }

  bool stays_text(std::string why, std::optional<ColumnKind> kind = {}) {
    reading_.remarks = {std::move(why)};
    if (kind) inferred().kind = *kind;
    return true;
  }
  bool is_left_open(std::string why, std::string_view hint, std::optional<ColumnKind> kind = {}) {
    reading_.remarks.clear();
    reading_.doubts = {{std::move(why), std::string(hint)}};
    if (kind) inferred().kind = *kind;
    return true;
  }
  void give(ReadsAs type) {
    reading_.type = is_forced() ? reads_as_for(info_.stated.reads_as) : type;
    reading_.sql_type = is_forced() ? info_.stated.reads_as : std::string(name_of(type));
  }

  // Without those that are missing.
  template <typename Visit>
  void for_each_value(const Visit& visit) {
    constexpr size_t most_listed = 4;
    present_ = 0;
    InterruptTicker ticker;
    for (Code code = 0; code < values_.size(); ++code, ticker.tick(16)) {
      const std::string_view value = values_.value(code);
      if (profile::is_listed(value, inferred().stand_ins)) continue;
      if (!is_missing_among_typed(value)) {
        present_ += values_.count(code);
        visit(parse::trimmed(value), values_.count(code));
      } else if (!parse::trimmed(value).empty()) {
        stand_ins_.emplace(parse::trimmed(value));
        if (stand_ins_.size() > most_listed) stand_ins_.erase(std::prev(stand_ins_.end()));
      }
    }
  }

  ColumnKind likeliest_kind() {
    if (is_forced()) return kind_for(reads_as_for(info_.stated.reads_as));
    // A sketch has counted the column's own stand-ins as values.
    const profile::KindTally kinds = sketch_ != nullptr && inferred().stand_ins.empty()
                                         ? sketch_->kinds
                                         : profile::kinds_of_sample(values_, inferred().stand_ins);
    const ColumnKind kind = kinds.likeliest(expected_kind(info_));
    const bool is_stated_quantity = info_.stated.holds && is_quantity(info_.holds);
    const bool are_digits = kind == ColumnKind::code || kind == ColumnKind::zip;
    return is_stated_quantity && are_digits ? ColumnKind::decimal : kind;
  }

  void choose_type() {
    inferred().kind = likeliest_kind();
    if (!is_forced() && holds_no_such_type()) return;
    switch (inferred().kind) {
      case ColumnKind::decimal: return read_numbers();
      case ColumnKind::timestamp: return read_dates();
      case ColumnKind::time: return read_times();
      case ColumnKind::boolean: return read_booleans();
      case ColumnKind::uuid: return read_others(ReadsAs::uuid);
      case ColumnKind::code: stays_text("its digits are codes, some with a leading zero"); break;
      default:
        // A cast to character would keep one letter.
        if (is_forced() && info_.stated.reads_as != "character") give(ReadsAs::text);
    }
  }

  // A guess that digits are an identifier leaves them a number, since nothing is lost by that.
  bool holds_no_such_type() {
    if (!profile::is_ordered(inferred().kind)) return false;
    const bool is_label = !info_.stated.holds && expected_kind(info_);
    return (is_label || is_no_number(info_.stated)) &&
           stays_text(fmt::format("its values are labels ({})", name_of(info_.holds)),
                      ColumnKind::text);
  }

  void add_misfit(std::string_view value, uint64_t count, bool says_more) {
    misfits_.add(value, count);
    if (says_more) meant_.add(value, count);
  }

  // A type may cost the rows of a few impossible values. One that recurs, as "pending" does, is no
  // slip, and neither is one that says more than the type could hold.
  bool would_cost_rows(ReadsAs type) {
    if (is_forced() || !misfits_) return false;
    const uint64_t rows = profile::total_count(values_);
    const bool are_slips =
        misfits_.example_rows <= std::max<uint64_t>(2, rows / 200) &&
        misfits_.rows <= std::max<uint64_t>(rows / 20, std::min<uint64_t>(rows / 5, 2)) &&
        misfits_.rows * 4 <= present_;
    if (are_slips && !meant_) return false;
    return is_left_open(
        fmt::format("{} of {} values cannot be read as {}, such as {}", misfits_.rows, present_,
                    name_of(type), example_of(meant_ ? meant_ : misfits_)),
        "Give such values a replacement with rinse.set_replacement. To have their rows set aside, "
        "give rinse.set_column a reads_as.");
  }

  // An argument takes the place of a setting that differs from it.
  template <typename Convention>
  static Convention in_force(Convention stated, Convention argument) {
    return argument == Convention::unknown || argument == stated ? stated : Convention::unknown;
  }

  template <typename Convention>
  bool is_contradicted(const Ambiguity<Convention>& found, Convention stated) {
    return found.is_contradicted() &&
           is_left_open(contradiction(found.against, stated) + " that set_column gives",
                        "Check the delivery, or change the setting.");
  }

  void read_numbers();
  bool are_no_numbers(const NumberForms& forms);
  bool have_two_units(const NumberForms& forms);
  std::optional<std::string_view> find_version(const NumberForms& forms);
  void read_dates();
  bool are_dotted_labels();
  void note_on_dates(const DateForms& forms, Basis basis);
  void read_times();
  void read_booleans();
  void read_others(ReadsAs type);

  const Dictionary& values_;
  const profile::Sketch* sketch_;
  const ColumnInfo& info_;
  const ReadingOptions& options_;
  Reading reading_;
  uint64_t present_ = 0;
  Occurrences misfits_;
  Occurrences meant_;
  std::set<std::string> stand_ins_;
};

// A sketch has counted these of all values.
void add_exact_counts(NumberForms& forms, const profile::Sketch& sketch) {
  const profile::Tally& tally = sketch.tallies[profile::Scale::number];
  forms.marks = sketch.decimal_marks;
  forms.codes.rows += tally.zero_padded + (tally.whole_digits > 18 && tally.fine == 0 ? 1 : 0);
  forms.fractions += forms.marks.mark() == parse::DecimalMark::comma
                         ? sketch.tallies[profile::Scale::number_with_comma].fine
                         : tally.fine;
  forms.whole_digits = static_cast<int>(std::min<uint64_t>(tally.whole_digits, INT32_MAX));
}

void add_exact_counts(DateForms& forms, const profile::Sketch& sketch) {
  const profile::Tally& tally = sketch.tallies[profile::Scale::moment_dmy];
  forms.orders = sketch.date_orders;
  forms.with_time = tally.fine;
  forms.zoned.rows = tally.zoned;
  forms.unzoned.rows = tally.count - tally.zoned;
}

void Decision::read_numbers() {
  using parse::DecimalMark;
  const DecimalMark stated = in_force(info_.stated.conventions.decimal_mark, options_.decimal_mark);
  NumberForms forms(stated);
  for_each_value([&](std::string_view value, uint64_t count) {
    const parse::Reason reason = forms.add(value, count);
    if (reason == parse::Reason::none) return;
    // 1.2.3 is a version among labels, and a slip among prices.
    const bool is_slip = reason == parse::Reason::bad_grouping && is_said_to_be(is_quantity);
    add_misfit(value, count, !is_slip && says_more_than_number(value, reason));
  });
  if (sketch_ != nullptr) add_exact_counts(forms, *sketch_);
  const Ambiguity<DecimalMark> found = forms.ambiguity();
  const auto [mark, basis] =
      found.settle({stated, options_.decimal_mark, info_.nearby.decimal_mark});
  inferred().decimal_mark = mark;
  if (!is_forced() && are_no_numbers(forms)) return;

  inferred().ambiguous_numbers = true;
  if (is_contradicted(found, stated) || (!is_forced() && have_two_units(forms))) return;
  if (mark == DecimalMark::unknown && found.ambiguous) {
    is_left_open(fmt::format("nothing shows whether the mark in {} sets off decimals or thousands",
                             example_of(found.ambiguous)),
                 "Give decimal_mark => '.' or ',' to rinse.set_column or rinse.clean.");
    if (!is_forced()) return;
  } else {
    inferred().ambiguous_numbers = false;
  }
  const ReadsAs type = !forms.are_whole(mark) || forms.whole_digits > 18 ? ReadsAs::numeric
                       : forms.whole_digits <= 9                         ? ReadsAs::integer
                                                                         : ReadsAs::bigint;
  if (would_cost_rows(type)) return;

  give(type);
  Reader& reader = reading_.reader;
  conventions().decimal_mark = mark;
  reader.unit = forms.usual_unit();
  reader.mixed = basis != Basis::stated && mark != DecimalMark::unknown &&
                 (mark == DecimalMark::point ? forms.marks.comma : forms.marks.point) > 0;
  if (is_forced() || forms.codes || forms.in_words ||
      (forms.bare_exponents && forms.are_whole(mark))) {
    reader.spelling = Spelling::any;
  }
  if (mark != DecimalMark::unknown && (basis == Basis::values || !reader.mixed))
    reading_.to_confirm = sign_of(mark);
  if (mark == DecimalMark::comma || (mark == DecimalMark::point && found.ambiguous)) {
    reading_.remarks.push_back(fmt::format(
        "with decimal {}, as {}", mark == DecimalMark::comma ? "commas" : "points", told(basis)));
  }
  if (reader.unit == "%") reading_.remarks.emplace_back("percentages, so 12% becomes 0.12");
  if (info_.detail == Detail::serial_date && info_.is_named_so && !is_forced()) {
    reading_.doubts.push_back(
        {fmt::format("{} may be a count of days or seconds for a date", example_of(forms.bare)),
         "If so, read it with rinse.read_date and its argument serial."});
  }
}

bool Decision::are_no_numbers(const NumberForms& forms) {
  if (info_.holds == Holds::list && forms.with_comma) {
    return stays_text(fmt::format("{} is a list", example_of(forms.with_comma)), ColumnKind::text);
  }
  const bool is_stated_quantity = info_.stated.holds && is_quantity(info_.holds);
  if (is_stated_quantity) return false;
  if (forms.marks.comma > 0 && are_network_addresses(values_)) {
    return stays_text("its values are IP addresses", ColumnKind::text);
  }
  // Beside negative numbers, a plus is a sign and no phone's.
  if (forms.codes && !(forms.codes.example.starts_with('+') && forms.negatives > 0)) {
    return stays_text(fmt::format("{} is written as a code is", example_of(forms.codes)),
                      forms.have_marks ? ColumnKind::text : ColumnKind::code);
  }
  // Measurements that need an exponent have a fraction or a signed exponent somewhere.
  if (forms.bare_exponents && !forms.have_marks) {
    return is_left_open(fmt::format("{} may be a code", example_of(forms.bare_exponents)),
                        "If it has an exponent, give rinse.set_column a reads_as.",
                        ColumnKind::text);
  }
  if (forms.in_words) {
    return stays_text(fmt::format("{} may be a code or a score", example_of(forms.in_words)),
                      ColumnKind::text);
  }
  if (info_.detail == Detail::version && forms.have_marks) {
    return stays_text("it holds versions or the like, of which 1.10 is not 1.1", ColumnKind::text);
  }
  const std::optional<std::string_view> version = find_version(forms);
  return version &&
         is_left_open(fmt::format("{} may be a version or the like, which differs from the same "
                                  "number with fewer zeros",
                                  in_quotes(*version)),
                      "If it does not, give rinse.set_column a reads_as.", ColumnKind::text);
}

// Decimals keep their last zeros or drop them, but not both. And versions go from 1.9 to 1.10,
// without ever a 1.05.
std::optional<std::string_view> Decision::find_version(const NumberForms& forms) {
  if (forms.marks.point == 0 || !forms.currencies.empty() || forms.negatives > 0) return {};
  bool have_hundredths = false;
  std::optional<std::string_view> with_twin;
  std::optional<std::string_view> after_tenths;
  InterruptTicker ticker;
  for (Code code = 0; code < values_.size(); ++code, ticker.tick()) {
    const std::string_view value = parse::trimmed(values_.value(code));
    const size_t decimals = plain_decimals(value).value_or(0);
    if (decimals < 2 || profile::is_listed(value, inferred().stand_ins)) continue;
    have_hundredths |= value[value.size() - decimals] == '0';
    if (!value.ends_with('0')) continue;
    std::string_view shorter = value;
    for (size_t left = decimals; left > 1 && parse::take_suffix(shorter, "0"); --left) {
      if (values_.find(shorter)) with_twin = std::min(with_twin.value_or(value), value);
    }
    if (decimals != 2 || !value.ends_with("10")) continue;
    const auto has_minor = [&](int minor) {
      return values_.find(fmt::format("{}{}", value.substr(0, value.size() - 2), minor))
          .has_value();
    };
    if (has_minor(9) ||
        (has_minor(11) && std::ranges::any_of(std::array{2, 3, 4, 5, 6, 7, 8}, has_minor))) {
      after_tenths = std::min(after_tenths.value_or(value), value);
    }
  }
  const bool is_named_quantity = is_said_to_be(is_quantity);
  if (is_named_quantity && (have_hundredths || info_.holds == Holds::amount)) return {};
  return with_twin || have_hundredths ? with_twin : after_tenths;
}

bool Decision::have_two_units(const NumberForms& forms) {
  if (forms.percentages && (forms.bare || !forms.currencies.empty())) {
    return is_left_open(
        fmt::format("it has both {} and {}", example_of(forms.percentages),
                    example_of(forms.bare ? forms.bare : forms.currencies.begin()->second)),
        "Write them one way; 12% is read as 0.12.");
  }
  return forms.currencies.size() > 1 &&
         is_left_open(fmt::format("it has sums in two currencies, as {} and {}",
                                  example_of(forms.currencies.begin()->second),
                                  example_of(forms.currencies.rbegin()->second)),
                      "rinse.read_quantity gives each amount and its currency.");
}

void Decision::read_dates() {
  using parse::DateOrder;
  if (!is_forced() && are_dotted_labels()) return;
  const DateOrder stated = in_force(info_.stated.conventions.date_order, options_.date_order);
  DateForms forms(stated);
  for_each_value([&](std::string_view value, uint64_t count) {
    const parse::Reason reason = forms.add(value, count);
    if (reason != parse::Reason::none) add_misfit(value, count, says_more_than_date(value, reason));
  });
  if (sketch_ != nullptr) add_exact_counts(forms, *sketch_);
  const Ambiguity<DateOrder> found = forms.ambiguity();
  const auto [order, basis] = found.settle({stated, options_.date_order, info_.nearby.date_order});
  inferred().first_year = first_year_of(info_, options_.this_year);
  inferred().ambiguous_dates = true;
  if (is_contradicted(found, stated)) return;
  inferred().date_order = order;
  inferred().ambiguous_dates = order == DateOrder::unknown && forms.orders.ambiguous > 0;
  // A few are set aside like any other that does not read.
  if (order == DateOrder::unknown && found.ambiguous.rows * 100 > present_) {
    is_left_open(fmt::format("its dates do not settle whether {} has the day or the month first",
                             example_of(found.ambiguous)),
                 "Give date_order => 'dmy' or 'mdy' to rinse.set_column or rinse.clean.");
    if (!is_forced()) return;
  }
  if (!is_forced() && forms.zoned && forms.unzoned) {
    is_left_open(fmt::format("{} has a time zone and {} has none", example_of(forms.zoned),
                             example_of(forms.unzoned)),
                 "Read it with rinse.read_timestamp, and the zone of the latter.");
    return;
  }
  const ReadsAs type = forms.zoned            ? ReadsAs::timestamptz
                       : forms.with_time != 0 ? ReadsAs::timestamp
                                              : ReadsAs::date;
  if (would_cost_rows(type)) return;

  give(type);
  // The cast that follows gives them the session's zone.
  if (reading_.type == ReadsAs::timestamptz && !forms.zoned) reading_.type = ReadsAs::timestamp;
  conventions().date_order = order;
  if (forms.short_years || inferred().first_year != parse::DateOptions().first_year) {
    conventions().first_year = inferred().first_year;
  }
  if (order != DateOrder::unknown) {
    // With the year first, 15-04-03 seems to show the order dmy.
    reading_.reader.mixed = basis != Basis::stated && order != DateOrder::ymd &&
                            forms.orders.votes[static_cast<size_t>(order)] < found.telling;
    if (found.shown != DateOrder::unknown || !reading_.reader.mixed) {
      reading_.to_confirm = name_of(order);
    }
  }
  note_on_dates(forms, basis);
}

bool Decision::are_dotted_labels() {
  if (info_.detail != Detail::version && !is_said_to_be(is_label)) return false;
  Occurrences dotted;
  for_each_value([&](std::string_view value, uint64_t count) {
    if (value.size() <= 8 && std::ranges::count(value, '.') == 2) dotted.add(value, count);
  });
  return dotted.rows * 2 > present_ &&
         stays_text(fmt::format("{} may be a label, not a date", example_of(dotted)),
                    ColumnKind::text);
}

void Decision::note_on_dates(const DateForms& forms, Basis basis) {
  const parse::DateOrder order = conventions().date_order;
  if (basis != Basis::none) {
    reading_.remarks.push_back(fmt::format("in the order {}, as {}", name_of(order), told(basis)));
  }
  if (forms.short_years && !info_.stated.conventions.first_year) {
    reading_.doubts.push_back(
        doubt_about_century(forms.short_years.example, inferred().first_year));
  }
  if (basis == Basis::values && options_.date_order != parse::DateOrder::unknown &&
      options_.date_order != order) {
    reading_.doubts.push_back({fmt::format("its dates show the order {}, and not {}",
                                           name_of(order), name_of(options_.date_order)),
                               "All of them are read as they show."});
  }
  if (reading_.reader.mixed && forms.orders.ambiguous > 0) {
    reading_.doubts.push_back(
        {fmt::format("some dates show another order than {}, which is taken for the {} that could "
                     "have either",
                     name_of(order), forms.orders.ambiguous),
         "rinse.problems lists the odd ones. See whether others came from the same place."});
  }
}

void Decision::read_times() {
  // By whether the value has two parts: the hours that occur.
  std::array<std::set<int64_t>, 2> hours;
  Occurrences richer;
  Occurrences bare;
  Occurrences past_midnight;
  uint64_t late = 0;
  bool shows_clock = false;
  for_each_value([&](std::string_view value, uint64_t count) {
    const Read<parse::Time> time = reading_.reader.time(value);
    if (time.reason == parse::Reason::bad_hour) past_midnight.add(value, count);
    if (!time && time.reason == parse::Reason::none) return richer.add(value, count);
    if (!time) return add_misfit(value, count, says_more_than_date(value, time.reason));
    const int64_t hour = time.value.microseconds / 3'600'000'000;
    hours[is_digits_around(value, ":") ? 1 : 0].insert(hour);
    const bool has_words = std::ranges::any_of(value, ascii::is_letter) || !ascii::only(value);
    shows_clock |= has_words || (value[0] == '0' && hour >= 6);
    late += hour >= 10 ? count : 0;
    if (!has_words) bare.add(value, count);
  });
  if (is_forced()) return give(ReadsAs::time);
  if (richer) {
    stays_text(fmt::format("{} is more than a time of day", example_of(richer)));
    return;
  }
  // A stopwatch shows the hours only from the first on, so "19:18" comes before "1:02:11".
  const bool is_stopwatch = !hours[0].empty() && !hours[1].empty() && *hours[0].begin() <= 1 &&
                            *hours[1].rbegin() > *hours[0].rbegin() && *hours[0].rbegin() < 12;
  const bool is_stated_time = info_.stated.holds && is_time(info_.holds);
  const bool may_be_duration = is_stopwatch || is_said_to_be(is_quantity) ||
                               (!shows_clock && (past_midnight || late * 4 < present_));
  if (bare && may_be_duration && !is_stated_time) {
    stays_text(fmt::format("{} may be a duration", example_of(bare)), ColumnKind::text);
  } else if (!would_cost_rows(ReadsAs::time)) {
    give(ReadsAs::time);
  }
}

void Decision::read_booleans() {
  if (is_forced()) return give(ReadsAs::boolean);
  bool has_words = false;
  bool has_odd_initial = false;
  Occurrences others;
  for_each_value([&](std::string_view value, uint64_t count) {
    if (!parse::read_boolean(value)) return others.add(value, count);
    if (parse::read_number(value)) return;
    has_words = true;
    const std::string folded = text::fold(value);
    has_odd_initial |= folded.size() == 1 && folded.find_first_of("yntfj") == std::string::npos;
  });
  // 0 and 1 may be counts, and S and N directions.
  if (!has_words) {
    inferred().kind = ColumnKind::decimal;
    if (!holds_no_such_type()) read_numbers();
  } else if (has_odd_initial || (info_.stated.holds && info_.holds != Holds::category)) {
    inferred().kind = ColumnKind::text;
  } else if (others) {
    stays_text(fmt::format("{} is neither yes nor no", example_of(others)));
  } else {
    give(ReadsAs::boolean);
  }
}

void Decision::read_others(ReadsAs type) {
  for_each_value([&](std::string_view value, uint64_t count) {
    if (!reading_.reader.read(value, type)) add_misfit(value, count, false);
  });
  if (!would_cost_rows(type)) give(type);
}

}  // namespace

std::string Reading::convention() const {
  const auto& [order, mark, first_year, missing] = reader.conventions;
  std::vector<std::string> parts;
  if (order != parse::DateOrder::unknown) parts.push_back(fmt::format("order {}", name_of(order)));
  if (first_year) parts.push_back(fmt::format("years from {}", *first_year));
  if (mark != parse::DecimalMark::unknown) {
    parts.emplace_back(mark == parse::DecimalMark::comma ? "decimal comma" : "decimal point");
  }
  if (reader.unit && !reader.unit->empty()) parts.push_back("in " + *reader.unit);
  std::set<std::string> words(missing.begin(), missing.end());
  if (converts) words.insert(stand_ins.begin(), stand_ins.end());
  if (!words.empty()) parts.push_back("missing: " + joined(words, ", ", std::identity()));
  return joined(parts, "; ", std::identity());
}

std::string Reading::objection() const {
  if (converts) return {};
  return !doubts.empty() ? doubts[0].message : !remarks.empty() ? remarks[0] : "";
}

Reading reading_of(const Dictionary& values, const ColumnInfo& info,
                   const ReadingOptions& options) {
  return Decision(values, nullptr, info, options).make();
}

Reading reading_of(const profile::Summary& summary, const ColumnInfo& info,
                   const ReadingOptions& options) {
  if (summary.exact()) return reading_of(summary.values(), info, options);
  // The sketch of a column that has a type has not counted how its values are written.
  const profile::Sketch* counts = summary.type() == "text" ? &summary.sketch() : nullptr;
  return Decision(summary.sketch().sample.values(), counts, info, options).make();
}

Reading reading_of(const profile::Summary& summary) {
  if (summary.type() != "text") return {.sql_type = summary.type()};
  return reading_of(summary, describe({{evidence_of({}, summary)}}).columns[0]);
}

std::optional<profile::Kind> expected_kind(const ColumnInfo& info) {
  if (info.holds == Holds::postal_code) return profile::Kind::zip;
  return info.holds == Holds::phone ? std::optional(profile::Kind::phone) : std::nullopt;
}

profile::InferredType infer_type(const Column& column) {
  profile::InferredType inferred = profile::infer_type(column.dictionary);
  if (inferred.kind != ColumnKind::integer && inferred.kind != ColumnKind::code) return inferred;
  const std::optional<ColumnKind> expected = expected_kind(info_of(column));
  return expected ? profile::infer_type(column.dictionary, expected) : inferred;
}

int first_year_of(const ColumnInfo& info, std::optional<int> this_year) {
  if (info.stated.conventions.first_year) return *info.stated.conventions.first_year;
  return info.holds == Holds::birth_date && this_year ? *this_year - 99
                                                      : parse::DateOptions().first_year;
}

Doubt doubt_about_century(std::string_view example, int first_year) {
  return {fmt::format("years of two digits, as in {}, are taken to lie from {} to {}",
                      in_quotes(example), first_year, first_year + 99),
          "If they do not, give rinse.set_column a first_year."};
}

bool is_no_number(const Setting& setting) {
  if (!setting.reads_as.empty()) return setting.reads_as == "text";
  const Holds holds = setting.holds.value_or(Holds::measure);
  return !is_quantity(holds) && !is_time(holds) && holds != Holds::row_id &&
         holds != Holds::category && holds != Holds::source;
}

std::vector<std::string> stand_ins_of(const ColumnInfo& info) {
  if (info.stated.leave_alone) return {};
  const std::vector<std::string>& stated = info.stated.conventions.missing;
  std::set<std::string> words(stated.begin(), stated.end());
  // A stated list is taken to be complete.
  if (words.empty()) words.insert(info.nearby.missing.begin(), info.nearby.missing.end());
  return {words.begin(), words.end()};
}

bool is_padded(const Dictionary& values, const ColumnInfo& info) {
  struct Counts {
    uint64_t rows = 0;
    uint64_t padded = 0;
  };
  constexpr size_t widest = 64;
  std::array<Counts, widest + 1> by_width{};
  Counts all;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(8)) {
    const std::string_view value = values.value(code);
    if (is_missing_among_typed(value)) continue;
    const bool has_padding = parse::trimmed(value).find("  ") != std::string_view::npos &&
                             std::ranges::any_of(value, ascii::is_digit) &&
                             std::ranges::none_of(value, ascii::is_lower);
    for (Counts* counts : {&all, &by_width[std::min(value.size(), widest)]}) {
      counts->rows += values.count(code);
      counts->padded += has_padding ? values.count(code) : 0;
    }
  }
  // Stray spaces make a value longer than the others, and padding makes it as long.
  const Counts usual =
      *std::ranges::max_element(std::span(by_width).first(widest), {}, &Counts::rows);
  if (usual.padded > 1 && usual.rows * 10 >= all.rows * 9) return true;
  return all.padded > 0 && is_label(info.holds) &&
         (info.stated.holds || all.padded * 4 >= all.rows);
}

}  // namespace rinse::semantics
