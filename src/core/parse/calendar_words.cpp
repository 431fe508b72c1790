#include "core/parse/calendar_words.h"

#include <unicode/dtfmtsym.h>
#include <unicode/smpdtfmt.h>

#include <charconv>
#include <memory>

#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

// In the order of Role.
constexpr std::array<std::string_view, 21> role_labels = {
    "",    "roman", "spelled", "era",    "filler",   "ordinal",        "t",
    "w",   "am",    "pm",      "noon",   "midnight", "year",           "month",
    "day", "hour",  "minute",  "second", "zone",     "ambiguous zone", "area"};

// Empty for a name with digits, such as "4月", which is read as a number and a word.
std::string spelling_of(const icu::UnicodeString& name) {
  std::string utf8;
  std::string key(Plain(name.toUTF8String(utf8)).text());
  std::erase_if(key, [](char c) { return CalendarWords::joiners.find(c) != std::string::npos; });
  return std::any_of(key.begin(), key.end(), ascii::is_digit) ? "" : key;
}

}  // namespace

CalendarWords::CalendarWords() {
  std::string_view previous;
  int16_t place = 0;
  for_each_labelled(
#include "core/parse/words/calendar.txt.inc"
      , [&](std::string_view label, std::string_view name) {
        place = static_cast<int16_t>(label == previous ? place + 1 : 1);
        previous = label;
        int16_t number = place;
        const size_t space = label.rfind(' ');
        const bool numbered = ascii::is_digit(label.back());
        if (numbered) {
          std::from_chars(label.data() + space + 1, label.data() + label.size(), number);
          label = label.substr(0, space);
        }
        Word& word = words_[name];
        if (numbered && label == "month") {
          word.months = 1 << number;
        } else if (label == "weekday") {
          word.weekdays = 1 << number;
        } else {
          word.role = static_cast<Role>(std::find(role_labels.begin(), role_labels.end(), label) -
                                        role_labels.begin());
          word.number = number;
        }
      });
}

CalendarWords::CalendarWords(const std::string& locale) : CalendarWords(english()) {
  add_locale(locale, true);
  add_literals(locale);
  buddhist_ = std::string_view(icu::Locale(locale.c_str()).getLanguage()) == "th";
}

void CalendarWords::add_locale(const std::string& locale, bool alone) {
  using Symbols = icu::DateFormatSymbols;
  UErrorCode status = U_ZERO_ERROR;
  const Symbols symbols(icu::Locale(locale.c_str()), status);  // always the Gregorian calendar's
  if (U_FAILURE(status) != 0) throw std::bad_alloc();          // an unknown locale is no failure
  const auto add_month = [&](std::string_view key, int month) {
    const Word* in_english = english().find(key);
    if (!key.empty() && (in_english == nullptr || in_english->months == 0)) {
      words_[key].months |= 1 << month;
    }
  };
  int32_t count = 0;
  for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
    for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
      const icu::UnicodeString* names = symbols.getMonths(count, context, width);
      for (int i = 0; i < std::min(count, 12); ++i) {
        const std::string key = spelling_of(names[i]);
        add_month(key, i + 1);
        if (locale.starts_with("he")) add_month("ב" + key, i + 1);  // "in", which is joined on
        // People abbreviate as they please, and ICU's own choice changes with its version.
        if (alone) add_month(utf8::prefix(key, 3), i + 1);
        if (alone) add_month(utf8::prefix(key, 4), i + 1);
      }
      names = symbols.getWeekdays(count, context, width);
      for (int i = 1; i < count; ++i) {
        const std::string key = spelling_of(names[i]);
        if (!key.empty()) words_[key].weekdays |= 1 << (i - 1);
      }
    }
  }
  const icu::UnicodeString* halves = symbols.getAmPmStrings(count);
  for (int i = 0; alone && i < std::min(count, 2); ++i) {
    words_[spelling_of(halves[i])].role = i == 0 ? Role::am : Role::pm;
  }
}

// In a pattern, ASCII letters are fields unless they are quoted. All other letters are words.
void CalendarWords::add_literals(const std::string& locale) {
  const icu::Locale gregorian((locale + "@calendar=gregorian").c_str());
  for (const auto style :
       {icu::DateFormat::kFull, icu::DateFormat::kLong, icu::DateFormat::kMedium}) {
    const std::unique_ptr<icu::DateFormat> format(
        icu::DateFormat::createDateTimeInstance(style, icu::DateFormat::kShort, gregorian));
    const auto* simple = dynamic_cast<const icu::SimpleDateFormat*>(format.get());
    if (simple == nullptr) continue;
    icu::UnicodeString pattern;
    std::string literals;
    simple->toPattern(pattern).toUTF8String(literals);
    bool is_quoted = false;
    for (char& c : literals) {
      is_quoted ^= c == '\'';
      if ((c & 0x80) == 0 && !(is_quoted && ascii::is_letter(c))) c = ' ';
    }
    for_each_piece(Plain(literals).text(), " ", [&](std::string_view literal) {
      Word& word = words_[literal];
      word.is_literal = true;
      if (word.role == Role::none) word.role = Role::filler;
    });
  }
}

const CalendarWords& CalendarWords::english() {
  static const CalendarWords words;
  return words;
}

const CalendarWords& CalendarWords::major_languages() {
  static const CalendarWords words = [] {
    CalendarWords all = english();
    for_each_piece("ar cs da de de_AT el es fi fr hi hu id it ja ko nb nl pl pt ro ru sv tr uk zh",
                   " ",
                   [&](std::string_view locale) { all.add_locale(std::string(locale), false); });
    return all;
  }();
  return words;
}

}  // namespace rinse::parse
