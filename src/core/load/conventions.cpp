#include "core/load/conventions.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/load/spelling.h"
#include "core/parse/plain.h"
#include "core/semantics/by_file.h"

namespace rinse::load {
namespace {

using parse::DateOrder;
using parse::DecimalMark;
using semantics::Basis;

constexpr size_t digits_in_group = 3;
// Some decades of dates.
constexpr size_t most_pending_bytes = 1 << 20;

bool starts_as_iso(std::string_view value) {
  return value.size() >= 10 && value[4] == '-' && value[7] == '-' &&
         std::all_of(value.begin(), value.begin() + 4, [](char c) { return ascii::is_digit(c); });
}

// Three numbers, with a month in its place and a year of four digits last.
bool plainly_has(std::string_view value, DateOrder order) {
  std::array<int, 3> numbers{};
  const char* at = value.begin();
  for (int& number : numbers) {
    if (at >= value.end() || !ascii::is_digit(*at)) return false;
    at = std::from_chars(at, value.end(), number).ptr;
    if (at < value.end()) ++at;
  }
  return order < DateOrder::ymd && numbers[order == DateOrder::dmy ? 1 : 0] <= 12 &&
         numbers[2] >= 1000;
}

// Digits and marks, of which the last is this one and cannot set off thousands.
bool plainly_has(std::string_view value, DecimalMark mark) {
  if (mark == DecimalMark::unknown) return false;
  char last = 0;
  size_t after = 0;
  for (const char c : value) {
    if (c == '.' || c == ',') {
      last = c;
      after = 0;
    } else if (ascii::is_digit(c) || c == '-') {
      ++after;
    } else {
      return false;
    }
  }
  return last == semantics::sign_of(mark)[0] && after != digits_in_group;
}

std::string_view noun_for(DateOrder /*order*/) { return "date order"; }
std::string_view noun_for(DecimalMark /*mark*/) { return "decimal mark"; }

std::string hint_for(DateOrder /*order*/, bool disagree) {
  return disagree ? "Its dates have several orders. Correct them, or map the column through "
                    "rinse.read_date with the order of the ambiguous ones."
                  : "Pass date_order => 'dmy', 'mdy' or 'ymd'.";
}
std::string hint_for(DecimalMark /*mark*/, bool /*disagree*/) {
  return "Pass locale => 'en' for a decimal point, or one such as 'de' for a comma.";
}

}  // namespace

Conventions Conventions::canonical(Family family) {
  Conventions conventions{.family = family, .settled = true, .printed = true};
  conventions.reader.conventions.decimal_mark = DecimalMark::point;
  return conventions;
}

Conventions Conventions::named(Family family, std::string_view name) {
  Conventions conventions{.family = family, .settled = true};
  semantics::Reader& reader = conventions.reader;
  const size_t end = std::min(name.find('\n'), name.size());
  parse::for_each_piece(name.substr(0, end), " ", [&](std::string_view word) {
    if (word == "printed") conventions.printed = true;
    if (word == "as_written") conventions.as_written = true;
    if (word == "stated") reader.mixed = false;
    if (word == "verbatim") reader.spelling = semantics::Spelling::verbatim;
    if (word == "point") reader.conventions.decimal_mark = DecimalMark::point;
    if (word == "comma") reader.conventions.decimal_mark = DecimalMark::comma;
    for (const DateOrder order : {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd}) {
      if (word == name_of(order)) reader.conventions.date_order = order;
    }
    int number = 0;
    if (parse::take_prefix(word, "unit=")) {
      reader.unit = word;
    } else if (parse::take_prefix(word, "from=")) {
      std::from_chars(word.begin(), word.end(), number);
      reader.conventions.first_year = std::clamp(number, 1, 9900);
    } else if (parse::take_prefix(word, "as=")) {
      std::string type(word);
      std::ranges::replace(type, '_', ' ');
      conventions.stated_type = semantics::reads_as_for(type);
    }
  });
  parse::for_each_piece(name.substr(end), "\n", [&](std::string_view word) {
    reader.conventions.missing.emplace_back(word);
  });
  return conventions;
}

// Words, and then a line for each stand-in.
std::string Conventions::name() const {
  const auto& [order, mark, first_year, missing] = reader.conventions;
  std::string name;
  const auto add = [&](std::string word) {
    std::ranges::replace(word, ' ', '_');
    name += (name.empty() ? "" : " ") + word;
  };
  if (family == Family::other && printed) add("printed");
  if (family == Family::date && order != DateOrder::unknown) add(std::string(name_of(order)));
  if (family == Family::number && mark != DecimalMark::unknown) {
    add(mark == DecimalMark::point ? "point" : "comma");
  }
  if (as_written) add("as_written");
  if (!reader.mixed) add("stated");
  if (reader.spelling == semantics::Spelling::verbatim) add("verbatim");
  if (reader.unit) add("unit=" + *reader.unit);
  if (first_year) add(fmt::format("from={}", *first_year));
  if (stated_type != semantics::ReadsAs::text) add(fmt::format("as={}", name_of(stated_type)));
  for (const std::string& word : missing) {
    if (word.find('\n') == std::string::npos) name += '\n' + word;
  }
  return name;
}

void Conventions::obey(const semantics::Setting& setting) {
  semantics::Conventions& own = reader.conventions;
  const semantics::Conventions& stated = setting.conventions;
  as_written |= setting.leave_alone;
  if (!setting.leave_alone) {
    for (const std::string& word : stated.missing) {
      if (std::ranges::count(own.missing, word) == 0) own.missing.push_back(word);
    }
  }
  if (printed) return;
  if (family == Family::date && own.date_order == DateOrder::unknown &&
      stated.date_order != DateOrder::unknown) {
    own.date_order = stated.date_order;
    reader.mixed = false;
  }
  if (family == Family::number && own.decimal_mark == DecimalMark::unknown &&
      stated.decimal_mark != DecimalMark::unknown) {
    own.decimal_mark = stated.decimal_mark;
    reader.mixed = false;
  }
  if (family == Family::date && !own.first_year) own.first_year = stated.first_year;
  if (stated_type == semantics::ReadsAs::text) {
    stated_type = semantics::reads_as_for(setting.reads_as);
  }
  if (family == Family::number && semantics::is_no_number(setting)) {
    reader.spelling = semantics::Spelling::verbatim;
  }
}

bool Conventions::calls_for_study(std::string_view value) {
  semantics::Conventions& own = reader.conventions;
  if (family == Family::date) {
    if (in_items) return true;
    if (starts_as_iso(value) || (!reader.mixed && plainly_has(value, own.date_order))) return false;
    return parse::temporal_kind(value) != parse::Temporal::none ||
           (own.date_order != DateOrder::unknown && parse::read_date(value, reader.date_options()));
  }
  if (family == Family::other) return false;
  const std::optional<size_t> decimals = semantics::plain_decimals(value);
  if (decimals == 0U ||
      plainly_has(value, reader.mixed ? fallback.decimal_mark : own.decimal_mark)) {
    ++bare_numbers;
    return false;
  }
  if (!decimals) return static_cast<bool>(parse::read_number(value));
  if (!reader.mixed ? own.decimal_mark == DecimalMark::comma : *decimals == digits_in_group) {
    return true;
  }
  // A correction is read as the values were.
  own.decimal_mark = DecimalMark::point;
  ++bare_numbers;
  return false;
}

Study::Study(Conventions& conventions)
    : conventions_(conventions),
      stated_(conventions.reader.mixed ? semantics::Conventions() : conventions.reader.conventions),
      dates_(stated_.date_order, conventions.reader.words),
      numbers_(stated_.decimal_mark) {}

void Study::add(std::string_view value, Cell file) {
  const Code code = is_null(file) ? null_code : files_.add(file);
  if (code != pending_file_) {
    examine_pending();
    pending_file_ = code;
    if (code == by_file_.size()) {
      by_file_.push_back({semantics::DateForms(DateOrder::unknown, conventions_.reader.words),
                          semantics::NumberForms()});
    }
  }
  const auto add_one = [&](std::string_view one) {
    if (one.empty() || profile::is_listed(one, conventions_.reader.conventions.missing)) return;
    ++values_;
    pending_.add(one);
    if (pending_.bytes() > most_pending_bytes) examine_pending();
  };
  if (!conventions_.in_items) return add_one(value);
  with_items_changed(value, [&](std::string_view item) {
    add_one(item);
    return std::string();
  });
}

void Study::examine_pending() {
  InterruptTicker ticker;
  for (Code code = 0; code < pending_.size(); ++code, ticker.tick(16)) {
    const auto add_to = [&](semantics::DateForms& dates, semantics::NumberForms& numbers) {
      if (conventions_.family == Conventions::Family::date) {
        dates.add(pending_.value(code), pending_.count(code));
      } else {
        numbers.add(pending_.value(code), pending_.count(code));
      }
    };
    add_to(dates_, numbers_);
    if (pending_file_ != null_code)
      add_to(by_file_[pending_file_].dates, by_file_[pending_file_].numbers);
  }
  pending_ = Dictionary();
}

template <typename Convention>
Convention Study::settled(const semantics::Ambiguity<Convention>& found,
                          Convention semantics::Conventions::*member, const Context& context,
                          std::vector<semantics::Doubt>& doubts) const {
  const std::string column = in_quotes(context.column_name);
  const std::string_view noun = noun_for(Convention());
  if (found.is_contradicted()) {
    throw Error(
        sqlstate::invalid_parameter_value,
        fmt::format("in column {}, {}", column, contradiction(found.against, stated_.*member)),
        fmt::format("Check the delivery, or change the {} that the call or set_column gives.",
                    noun),
        fmt::format("Nothing was loaded, since {} could be read in either way.",
                    in_quotes(found.ambiguous.example)));
  }
  semantics::Witnesses<Convention> witnesses{stated_.*member, conventions_.fallback.*member};
  if (found.settle(witnesses).basis == Basis::none && found.needs_neighbours()) {
    witnesses.neighbours = context.describe().nearby.*member;
  }
  const auto [convention, basis] = found.settle(witnesses);
  if (basis == Basis::neighbours) {
    doubts.push_back({fmt::format("column {} does not show its {}, and takes that of the other "
                                  "columns",
                                  column, noun),
                      "If it has another, tell rinse.set_column."});
  }
  if (basis == Basis::values && found.ambiguous && witnesses.argument != Convention::unknown &&
      witnesses.argument != convention) {
    doubts.push_back({fmt::format("column {} shows another {} than the locale has", column, noun),
                      "All its values are read as it shows."});
  }
  constexpr uint64_t values_per_outlier = 20;
  if (basis != Basis::none || found.ambiguous.rows * values_per_outlier <= values_)
    return convention;
  throw Error(sqlstate::invalid_parameter_value,
              fmt::format("column {} does not show its {}, so {} has two readings", column, noun,
                          in_quotes(found.ambiguous.example)),
              hint_for(Convention(), found.telling > 0));
}

template <typename Convention, typename Member>
void Study::require_files_agree(Member Forms::*forms, Convention semantics::Conventions::*member,
                                const Context& context) const {
  const Convention taken = conventions_.reader.conventions.*member;
  if (by_file_.size() < 2 || taken == Convention::unknown) return;
  Vector<semantics::FileVotes> votes;
  for (const Forms& file : by_file_) {
    const semantics::Ambiguity<Convention> found = (file.*forms).ambiguity();
    semantics::FileVotes& vote = votes.emplace_back();
    (found.shown == taken ? vote.in_favour : vote.against) = found.telling;
    if (found.ambiguous) vote.ambiguous = 0;
  }
  using semantics::Said;
  const Convention said =
      stated_.*member != Convention::unknown ? stated_.*member : conventions_.fallback.*member;
  const std::optional<Code> file =
      semantics::doubtful_file(votes, said == taken                 ? Said::the_same
                                      : said == Convention::unknown ? Said::nothing
                                                                    : Said::another);
  if (!file) return;
  throw Error(
      sqlstate::invalid_parameter_value,
      fmt::format("in column {}, {} of the file {} may have another {} than the other files",
                  in_quotes(context.column_name),
                  in_quotes((by_file_[*file].*forms).ambiguity().ambiguous.example),
                  in_quotes(files_.value(*file)), noun_for(taken)),
      "Load the files one by one. Or do all have the same? " + hint_for(taken, false));
}

std::vector<semantics::Doubt> Study::settle(const Context& context) {
  examine_pending();
  std::vector<semantics::Doubt> doubts;
  conventions_.settled = true;
  semantics::Reader& reader = conventions_.reader;
  semantics::Conventions& own = reader.conventions;
  if (conventions_.family == Conventions::Family::date) {
    own.date_order =
        settled(dates_.ambiguity(), &semantics::Conventions::date_order, context, doubts);
    require_files_agree(&Forms::dates, &semantics::Conventions::date_order, context);
    if (dates_.short_years && !own.first_year) {
      own.first_year = semantics::first_year_of(context.describe(), context.this_year());
      doubts.push_back(semantics::doubt_about_century(dates_.short_years.example, *own.first_year));
      doubts.back().message.insert(0,
                                   fmt::format("in column {}, ", in_quotes(context.column_name)));
    }
    return doubts;
  }
  const bool may_be_lists = numbers_.with_comma && numbers_.currencies.empty() &&
                            stated_.decimal_mark == DecimalMark::unknown &&
                            conventions_.stated_type == semantics::ReadsAs::text;
  if (may_be_lists && context.describe().holds == semantics::Holds::list) {
    reader.spelling = semantics::Spelling::verbatim;
  }
  own.decimal_mark =
      reader.spelling == semantics::Spelling::verbatim
          ? DecimalMark::point
          : settled(numbers_.ambiguity(), &semantics::Conventions::decimal_mark, context, doubts);
  if (reader.spelling != semantics::Spelling::verbatim)
    require_files_agree(&Forms::numbers, &semantics::Conventions::decimal_mark, context);
  if (numbers_.percentages || !numbers_.currencies.empty()) reader.unit = numbers_.usual_unit();
  if (reader.unit == "%" && context.has_read_bare_numbers) reader.unit = "";
  return doubts;
}

}  // namespace rinse::load
