#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/format/format.h"
#include "core/parse/date.h"
#include "core/parse/plain.h"
#include "core/profile/sketches.h"
#include "core/repair/detectors.h"
#include "core/repair/rewrite.h"
#include "core/semantics/by_file.h"

// Values that are written in another way than the rest of their column.
namespace rinse::repair {
namespace {

using profile::Kind;

// A layout is as for strftime, with %n, %e, %k and %l for numbers that are not padded, and %p and
// %P for the first letter of AM and am.
std::string write(const parse::Timestamp& moment, std::string_view layout) {
  constexpr std::array<std::string_view, 12> months = {
      "January", "February", "March",     "April",   "May",      "June",
      "July",    "August",   "September", "October", "November", "December"};
  const parse::Date& date = moment.date;
  const int64_t seconds = moment.time.microseconds / 1'000'000;
  const int64_t hour = seconds / 3600;
  std::string text;
  const auto padded = [&](int64_t number) {
    text += {static_cast<char>('0' + number / 10), static_cast<char>('0' + number % 10)};
  };
  for (size_t at = 0; at < layout.size(); ++at) {
    if (layout[at] != '%' || at + 1 == layout.size()) {
      text += layout[at];
      continue;
    }
    switch (layout[++at]) {
      case 'Y': padded(date.year / 100); [[fallthrough]];
      case 'y': padded(date.year % 100); break;
      case 'm': padded(date.month); break;
      case 'n': text += std::to_string(date.month); break;
      case 'b': text += months[date.month - 1].substr(0, 3); break;
      case 'B': text += months[date.month - 1]; break;
      case 'd': padded(date.day); break;
      case 'e': text += std::to_string(date.day); break;
      case 'H': padded(hour); break;
      case 'k': text += std::to_string(hour); break;
      case 'I': padded((hour + 11) % 12 + 1); break;
      case 'l': text += std::to_string((hour + 11) % 12 + 1); break;
      case 'M': padded(seconds / 60 % 60); break;
      case 'S': padded(seconds % 60); break;
      case 'p': text += hour % 24 < 12 ? 'A' : 'P'; break;
      default: text += hour % 24 < 12 ? 'a' : 'p'; break;
    }
  }
  return text;
}

constexpr auto date_layouts = std::to_array<std::string_view>(
    {"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d",  "%Y%m%d",    "%m/%d/%Y", "%n/%e/%Y", "%m/%d/%y",
     "%n/%e/%y", "%m-%d-%Y", "%d/%m/%Y",  "%e/%n/%Y",  "%d/%m/%y", "%e/%n/%y", "%d.%m.%Y",
     "%e.%n.%Y", "%d.%m.%y", "%d-%m-%Y",  "%d-%b-%Y",  "%d-%b-%y", "%e-%b-%y", "%e %b %Y",
     "%d %b %Y", "%e %B %Y", "%b %e, %Y", "%b %d, %Y", "%B %e, %Y"});
constexpr auto time_layouts = std::to_array<std::string_view>(
    {"%H:%M:%S", "%H:%M", "%k:%M:%S", "%k:%M", "%l:%M %pM", "%I:%M %pM", "%l:%M:%S %pM",
     "%I:%M:%S %pM", "%l:%M %Pm", "%I:%M %Pm", "%l:%M%Pm", "%l:%M%pM", "%l:%M %P.m."});

std::vector<std::string> layouts_for(Kind kind) {
  if (kind == Kind::date) return {date_layouts.begin(), date_layouts.end()};
  if (kind == Kind::time) return {time_layouts.begin(), time_layouts.end()};
  std::vector<std::string> layouts = {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M"};
  for (const std::string_view date : date_layouts) {
    for (const std::string_view time : time_layouts)
      layouts.push_back(fmt::format("{} {}", date, time));
  }
  return layouts;
}

// How a column's dates or times are read.
struct Moments {
  Kind kind;
  parse::DateOptions options;
};

// Nothing for a value that says more or less than the column's kind can, or has a time zone.
std::optional<parse::Timestamp> read_moment(std::string_view value, const Moments& moments) {
  if (moments.kind == Kind::time) {
    const auto time = parse::read_time(value);
    if (!time || parse::temporal_kind(value) != parse::Temporal::time) return std::nullopt;
    parse::Timestamp moment;
    moment.time = *time;
    return moment;
  }
  const auto moment = parse::read_timestamp(value, moments.options);
  if (!moment || moment->has_zone()) return std::nullopt;
  const bool is_whole =
      moments.kind == Kind::date ? moment->time.microseconds == 0 : moment->has_time;
  return is_whole ? std::optional(*moment) : std::nullopt;
}

// The layout that most rows have, if it is one of those known.
std::optional<std::string> usual_layout(const Dictionary& values, const Moments& moments) {
  // The commonest values alone would all be from the same January when none repeats.
  const Vector<Code> codes = values.codes_by_count();
  const std::vector<std::string> layouts = layouts_for(moments.kind);
  std::vector<uint64_t> rows(layouts.size());
  uint64_t tried = 0;
  for (size_t i = 0; i < codes.size(); i += codes.size() / 300 + 1) {
    const std::string_view value = values.value(codes[i]);
    const std::optional<parse::Timestamp> moment = read_moment(value, moments);
    tried += values.count(codes[i]);
    for (size_t layout = 0; moment && layout < layouts.size(); ++layout) {
      if (write(*moment, layouts[layout]) == value) rows[layout] += values.count(codes[i]);
    }
  }
  const auto best = std::max_element(rows.begin(), rows.end());
  if (*best * 5 < tried * 2) return std::nullopt;
  return layouts[best - rows.begin()];
}

// Beside hours, minutes and seconds, "19:18" may be either pair of them.
bool lacks_a_part(std::string_view value, Kind kind, std::string_view layout) {
  return kind == Kind::time && layout.ends_with("%S") && std::ranges::count(value, ':') == 1 &&
         std::ranges::none_of(value, ascii::is_letter);
}

// The first of the hundred years that a year of two digits lies in. They end soon after the latest
// year that is written in full.
int first_year_of(const Draft& draft, size_t column) {
  constexpr int years_ahead = 20;
  const semantics::ColumnInfo& info = draft.info(column);
  if (info.stated.conventions.first_year) return *info.stated.conventions.first_year;
  const int usual = parse::DateOptions().first_year;
  int latest = 0;
  for (const Row row : draft.sample().first(std::min<size_t>(draft.sample().size(), 500))) {
    // Any year of two digits then lies before all others.
    const auto moment =
        parse::read_timestamp(draft[column].cell(row), {draft.inferred(column).date_order, 100});
    if (moment) latest = std::max(latest, moment->date.year);
  }
  return latest < 1000 ? usual : std::min(usual, latest + years_ahead - 99);
}

Dictionary formats_in(const Dictionary& values, format::Style style) {
  Dictionary formats;
  std::string format;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    format::of(values.value(code), style, format);
    formats.add(format, values.count(code));
    ticker.tick(format.size() + 8);
  }
  return formats;
}

// Marks the values whose format is rare, where a few formats with digits fill the column.
void find_rare(Draft& draft, size_t column, format::Style style, size_t max_usual, double odds) {
  const Dictionary& values = draft[column].dictionary;
  const Dictionary formats = formats_in(values, style);
  const uint64_t rows = draft.filled(column);
  const uint64_t rare = std::max<uint64_t>(1, rows / 50);
  const Vector<Code> commonest = profile::commonest(formats, max_usual + 1);
  const std::string_view usual = formats.value(commonest.front());
  uint64_t covered = 0;
  for (const Code code : commonest) {
    if (formats.count(code) <= rare) break;
    if (code == commonest.back() && commonest.size() > max_usual) return;
    covered += formats.count(code);
  }
  if (share(covered, rows) < prior::nearly_all || usual.find('9') == std::string_view::npos) return;

  std::string format;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    format::of(value, style, format);
    const uint64_t alike = formats.count(*formats.find(format));
    if (alike > rare) return;
    // The more rows have a format, the likelier is it meant.
    draft.propose(column, code,
                  {Fault::format,
                   Basis::guess,
                   {},
                   fmt::format("its format is {}, where the usual one is {}", in_quotes(format),
                               in_quotes(usual))},
                  Evidence::odds(odds / std::sqrt(static_cast<double>(alike))));
  });
}

std::optional<std::string> reformatted(std::string_view value, std::string_view format) {
  if (value.find_first_not_of("0123456789 ()-./") != std::string_view::npos) return std::nullopt;
  return format::reformat(value, format);
}

// Whether no digit moves to another group, as one would from "10.0.12.5" to "10.0.1.25".
bool keeps_groups(std::string_view value, std::string_view rewritten) {
  const auto groups = [](std::string_view text) {
    std::vector<std::string_view> found;
    parse::for_each_piece(text, " ()-./", [&](std::string_view group) { found.push_back(group); });
    return found;
  };
  const auto before = groups(value);
  const auto after = groups(rewritten);
  return !value.starts_with('-') && (before.size() == 1 || after.size() == 1 || before == after);
}

}  // namespace

// The layout, the column's kind, its order of dates or nothing, and its first year.
Rewrite date_rewrite(std::span<const Cell> arguments) {
  Moments moments{choose<Kind>(arguments[1]), {}};
  if (!arguments[2].empty()) moments.options.order = choose<parse::DateOrder>(arguments[2]);
  std::from_chars(arguments[3].data(), arguments[3].data() + arguments[3].size(),
                  moments.options.first_year);
  return [moments, layout = arguments[0]](std::string_view value) -> std::optional<std::string> {
    const std::optional<parse::Timestamp> moment = read_moment(value, moments);
    if (!moment || lacks_a_part(value, moments.kind, layout)) return std::nullopt;
    std::string rewritten = write(*moment, layout);
    if (rewritten == value) return std::nullopt;
    // Seconds or the century may not have survived.
    const std::optional<parse::Timestamp> again = read_moment(rewritten, moments);
    if (!again || again->date != moment->date ||
        again->time.microseconds != moment->time.microseconds) {
      return std::nullopt;
    }
    return rewritten;
  };
}

// The format, and whether digits may move to another group.
Rewrite digits_rewrite(std::span<const Cell> arguments) {
  return [usual = arguments[0], regroups = arguments[1] == "regroup"](std::string_view value) {
    const std::optional<std::string> rewritten = reformatted(value, usual);
    return rewritten && (regroups || keeps_groups(value, *rewritten)) ? rewritten : std::nullopt;
  };
}

void find_mixed_dates(Draft& draft, size_t column) {
  const profile::InferredType& inferred = draft.inferred(column);
  if (!profile::has_date(inferred.kind) && inferred.kind != Kind::time) return;
  // One layout for all would hide which order each file has.
  if (semantics::doubt_between_files(draft.repairs().columns(), column, inferred.kind,
                                     {inferred.date_order},
                                     {draft.info(column).stated.conventions.date_order}))
    return;
  const Dictionary& values = draft[column].dictionary;
  // One part may show that days come first, and another that months do.
  using enum Conventions::Topic;
  const bool has_order = inferred.date_order != parse::DateOrder::unknown;
  const bool is_disputed = draft.in_any_part(
      column, both_date_orders,
      has_order && draft.agree(column, both_date_orders, name_of(inferred.date_order)) !=
                       name_of(inferred.date_order));
  const parse::DateOrder date_order = is_disputed ? parse::DateOrder::unknown : inferred.date_order;
  const Moments moments{inferred.kind, {date_order, first_year_of(draft, column)}};
  std::optional<std::string> layout = usual_layout(values, moments);
  if (layout) {
    layout = draft.agree(column, date_layout, *layout);
    const Cell order = date_order == parse::DateOrder::unknown ? "" : name_of(date_order);
    draft.propose_rewrite(
        column, Method::date,
        {*layout, name_of(inferred.kind), order, std::to_string(moments.options.first_year)},
        Fault::format, "most of the column is written so");
  }
  if (!inferred.ambiguous_dates && !is_disputed && inferred.kind != Kind::time) return;
  parse::DateOrderEvidence evidence;
  draft.for_each_value(column, [&](Code /*code*/, std::string_view value) { evidence.add(value); });
  const bool has_both_orders = evidence.votes[0] > 0 && evidence.votes[1] > 0;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    const auto ask = [&](std::string_view reason) {
      draft.propose(column, code, {Fault::format, Basis::guess, {}, reason},
                    Evidence::odds(prior::likely));
    };
    if (read_moment(value, moments)) {
      if (layout && lacks_a_part(value, inferred.kind, *layout))
        ask("it may be hours and minutes, or minutes and seconds");
    } else if ((layout || has_both_orders) &&
               parse::read_timestamp(value).reason == parse::Reason::ambiguous_date) {
      ask("the column does not show whether its day or month comes first");
    }
  });
}

void find_mixed_digits(Draft& draft, size_t column) {
  const Kind kind = draft.inferred(column).kind;
  const Dictionary& values = draft[column].dictionary;
  if (profile::is_ordered(kind) || kind == Kind::empty || values.size() == 0 ||
      draft.info(column).holds == semantics::Holds::list) {
    return;
  }
  const Dictionary formats = formats_in(values, format::Style::exact);
  const Code commonest = profile::commonest(formats, 1).front();
  std::string usual(formats.value(commonest));
  // Among phone numbers the grouping is a habit. Among other codes it may tell them apart.
  const bool regroups = kind == Kind::phone;
  if (share(formats.count(commonest), draft.filled(column)) < prior::most / (regroups ? 2 : 1) ||
      usual.starts_with('+') || usual.find_first_of("Aa") != std::string_view::npos ||
      std::ranges::count(usual, '9') < 5) {
    return;
  }
  usual = draft.agree(column, Conventions::Topic::digits, usual);
  const std::string reason = fmt::format("the usual format is {}", usual);
  draft.propose_rewrite(column, Method::digits, {usual, regroups ? "regroup" : ""}, Fault::format,
                        reason);
  if (regroups || formats.size() == 1) return;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    const std::optional<std::string> rewritten = reformatted(value, usual);
    if (!rewritten || *rewritten == value || keeps_groups(value, *rewritten)) return;
    draft.propose(column, code, {Fault::format, Basis::guess, *rewritten, reason},
                  Evidence::odds(prior::likely));
  });
}

void find_rare_formats(Draft& draft, size_t column) {
  constexpr uint64_t min_rows = 20;
  if (draft.filled(column) < min_rows) return;
  const Kind kind = draft.inferred(column).kind;
  // A label is made to a pattern. Other texts only tend to have one.
  const double odds = semantics::is_label(draft.info(column).holds) ? prior::likely : prior::even;
  if (profile::is_text(kind)) find_rare(draft, column, format::Style::compact, 3, odds);
  if (kind == Kind::code || kind == Kind::phone)
    find_rare(draft, column, format::Style::exact, 1, odds);
}

}  // namespace rinse::repair
