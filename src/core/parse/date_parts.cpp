#include "core/parse/date_parts.h"

#include <bit>
#include <utility>

namespace rinse::parse {
namespace {

using Role = CalendarWords::Role;
using Word = CalendarWords::Word;

constexpr bool is_word_byte(char c) { return ascii::is_lower(c) || (c & 0x80) != 0; }
constexpr bool is_one_of(char c, std::string_view set) {
  return std::find(set.begin(), set.end(), c) != set.end();
}

// One pass from left to right. A number goes to the time when what follows it says so, or when
// the date has all its parts; otherwise to the date.
class Splitter {
 public:
  Splitter(std::string_view text, const CalendarWords* words, bool time_alone, DateParts& parts)
      : text_(text), words_(words), time_alone_(time_alone), parts_(parts) {}

  Reason run() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (is_word_byte(c)) {
        const Found found = word_at(at_);
        if (found.word == nullptr)
          return ends_with_unknown_zone() ? Reason::none : Reason::unknown_word;
        if (!take_word(found)) return Reason::not_a_date;
      } else if (!(ascii::is_digit(c) ? take_number() : take_punctuation(c))) {
        return Reason::not_a_date;
      }
    }
    return parts_.half != Role::none && !parts_.has_time ? Reason::not_a_date : Reason::none;
  }

 private:
  struct Found {
    const Word* word = nullptr;
    size_t end = 0;

    Role role() const { return word != nullptr ? word->role : Role::none; }
  };

  char peek(size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  size_t digits_at(size_t at) const {
    size_t end = at;
    while (ascii::is_digit(peek(end))) ++end;
    return end - at;
  }
  int take_digits(size_t count) {
    int value = 0;
    for (; count > 0; --count) value = value * 10 + (text_[at_++] - '0');
    return value;
  }

  // The longest known word, which may be written in up to three pieces.
  Found word_in(const CalendarWords& words, size_t at) const {
    std::array<char, Plain::max_bytes> key;
    size_t size = 0;
    Found found;
    const size_t start = at;
    for (int piece = 0; piece < 3 && is_word_byte(peek(at)); ++piece) {
      while (is_word_byte(peek(at))) key[size++] = text_[at++];
      if (const Word* word = words.find({key.data(), size})) found = {word, at};
      while (is_one_of(peek(at), CalendarWords::joiners)) ++at;
    }
    // Chinese and Japanese put no space between words; their characters take three bytes.
    if (found.word == nullptr && static_cast<unsigned char>(text_[start]) >= 0xE3) {
      for (size_t length = 3; length <= 9; length += 3) {
        if (const Word* word = words.find(text_.substr(start, length)))
          found = {word, start + length};
      }
    }
    return found;
  }

  Found word_at(size_t at) const {
    if (words_ != nullptr) return word_in(*words_, at);
    const Found found = word_in(CalendarWords::english(), at);
    // "mar" before another month is a Tuesday, and "d" or "de" may start a longer name.
    const bool settled = found.word != nullptr && text_.substr(at, found.end - at) != "mar" &&
                         found.role() != Role::ambiguous_zone && found.role() != Role::filler;
    return settled ? found : word_in(CalendarWords::major_languages(), at);
  }

  Found word_after(size_t at) const {
    if (peek(at) == ' ') ++at;
    return is_word_byte(peek(at)) ? word_at(at) : Found();
  }

  bool take_punctuation(char c) {
    if (c == '-' && ends_range()) return false;
    if ((c == '+' || c == '-') && take_offset()) return true;
    if (c == '(' && parts_.offset && text_.back() == ')') {
      at_ = text_.size();  // JavaScript and e-mail name the zone again
      return true;
    }
    ++at_;
    if (c != ' ' || separator_ == 0) separator_ = c;
    // A sign before the first number is no separator.
    return is_one_of(c, " ,.-/_\\:'\"()[]@|#") && !(c == '-' && at_ == 1);
  }

  // "10:00-11:00" and "9:00-5:00" are ranges, but "10:00-05:00" has an offset. So has a time with
  // seconds or a "T", which a program wrote.
  bool ends_range() const {
    if (!parts_.has_time || !parts_.is_date_complete() || parts_.offset || has_seconds_ ||
        after_t_ || peek(at_ - 1) == ' ') {
      return false;
    }
    const size_t digits = digits_at(at_ + 1);
    const bool with_colon = peek(at_ + 1 + digits) == ':';
    if (digits == 0 || (!with_colon && peek(at_ - 3) == ':')) return false;
    if (digits == 1 || parts_.half != Role::none) return true;
    const int hours = (text_[at_ + 1] - '0') * 10 + (text_[at_ + 2] - '0');
    return hours >= parts_.hour || word_after(at_ + (with_colon ? 6 : 3)).role() == Role::pm;
  }

  bool take_offset() {
    const size_t digits = digits_at(at_ + 1);
    const bool with_colon =
        digits <= 2 && peek(at_ + 1 + digits) == ':' && digits_at(at_ + 2 + digits) == 2;
    if (digits == 0 || digits > 4 || parts_.offset.value_or(0) != 0) return false;
    const bool west = text_[at_] == '-';
    if (!parts_.offset) {
      // XML gives a date an offset; "9:00-17:00" is a range, and "10:00-3 May" has a separator.
      if (!parts_.has_time && (west || !with_colon || !parts_.is_date_complete())) return false;
      if (west && !parts_.is_date_complete() && !has_seconds_ && digits < 4) return false;
    }
    ++at_;
    const int hours = take_digits(digits > 2 ? digits - 2 : digits);
    if (with_colon) ++at_;
    const int minutes = with_colon || digits > 2 ? take_digits(2) : 0;
    int seconds = 0;
    if (with_colon && peek(at_) == ':' && digits_at(at_ + 1) == 2) {
      ++at_;
      seconds = take_digits(2);
    }
    if (hours > 15 || minutes > 59 || seconds > 59) parts_.zone_fault = Reason::bad_offset;
    parts_.offset = (west ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
    return true;
  }

  bool take_number() {
    const size_t digits = digits_at(at_);
    const size_t end = at_ + digits;
    const Found suffix = word_after(end);
    if (!parts_.has_time && starts_time(digits, suffix)) return take_time(digits);
    if (parts_.count == 0 && (digits == 12 || digits == 14 || digits == 17)) {
      return add_number(8) && take_time(digits - 8);
    }
    if (parts_.week_date && digits == 3) return add_number(2) && add_number(1);
    if (digits > 8 || !add_number(digits)) return false;
    const Role role = suffix.role();
    if (role == Role::year || role == Role::month || role == Role::day || role == Role::ordinal) {
      parts_.numbers[parts_.count - 1].mark = role == Role::ordinal ? Role::day : role;
      at_ = suffix.end;
    } else if (suffix.word == nullptr && is_word_byte(peek(at_ + 2))) {
      const Word* joined = CalendarWords::english().find(text_.substr(at_, 2));  // "3rdMarch"
      if (joined != nullptr && joined->role == Role::ordinal) at_ += 2;
    }
    return true;
  }

  bool add_number(size_t digits) {
    return add_field({take_digits(digits), static_cast<int>(digits)});
  }

  bool add_field(DateParts::Field field) {
    if (parts_.count == 3) return false;
    field.separator = std::exchange(separator_, 0);
    if (field.digits == 2 && peek(at_ - 3) == '\'') field.mark = Role::year;
    if (era_ != 0) field = {field.value + std::exchange(era_, 0), 4, Role::year};
    parts_.numbers[parts_.count++] = field;
    return true;
  }

  bool starts_time(size_t digits, Found suffix) const {
    const size_t end = at_ + digits;
    const bool complete = parts_.is_date_complete();
    // In "May 10-12, 2020" the last number is the year, so there is one too many.
    if (complete && digits == 4 && !after_t_ && parts_.month != 0 && parts_.month_place != 1 &&
        parts_.numbers[0].digits < 4 && parts_.numbers[1].digits < 4) {
      return false;
    }
    if (complete || after_t_ || time_alone_) return true;
    if (digits > 2) return !parts_.has_date() && digits <= 4 && is_time_word(suffix, end);
    if (peek(end) == ':' && ascii::is_digit(peek(end + 1))) {
      // "2020:04:03" is a date, and SAS joins a year to its hour: "03APR20:10:11:12".
      const size_t colons = std::count(text_.begin() + end, text_.end(), ':');
      return !(parts_.count > 0 && parts_.numbers[0].digits == 4 && separator_ == ':') &&
             !(parts_.count == 1 && parts_.month != 0 && separator_ == 0 && colons == 3);
    }
    if (peek(end) == '.' && digits_at(end + 1) == 2) {
      return is_time_word(word_after(end + 3), end + 3);
    }
    return is_time_word(suffix, end);
  }

  // A lone "a" after a space is "at" in French and Spanish, unless it ends the value.
  bool is_time_word(Found found, size_t start) const {
    const Role role = found.role();
    if (role == Role::am && found.end == start + 2 && peek(start) == ' ') {
      return found.end == text_.size();
    }
    // In Chinese, Japanese and Korean the half of the day comes before the hour.
    if (role == Role::am || role == Role::pm) {
      return static_cast<unsigned char>(text_[found.end - 1]) < 0x80 || !time_follows(found.end);
    }
    return role == Role::hour || role == Role::noon || role == Role::midnight;
  }

  bool time_follows(size_t at) const {
    return ascii::is_digit(peek(peek(at) == ' ' ? at + 1 : at));
  }

  bool take_time(size_t digits) {
    parts_.has_time = true;
    if (digits > 2) return take_compact_time(digits);
    parts_.hour = take_digits(digits);
    const char separator = peek(at_);
    const bool dashed =
        is_one_of(separator, "-_") && digits_at(at_ + 1) == 2 && peek(at_ + 3) == separator;
    if (!(is_one_of(separator, ":.") || dashed) || !ascii::is_digit(peek(at_ + 1))) {
      return take_marked_time();
    }
    if (!take_sixtieths(parts_.minute)) return false;
    if (peek(at_) == separator && ascii::is_digit(peek(at_ + 1))) {
      has_seconds_ = true;
      if (!take_sixtieths(parts_.second)) return false;
      if (is_one_of(peek(at_), ".,:") && ascii::is_digit(peek(at_ + 1))) {
        ++at_;
        take_fraction();
      }
    }
    // "7.5" is hours and a fraction, if anything, and "1:23.45" is a duration.
    return !(separator == '.' && peek(at_ - 2) == '.' && !has_seconds_) &&
           !(peek(at_) == '.' && ascii::is_digit(peek(at_ + 1)));
  }

  bool take_sixtieths(int& part) {
    const size_t digits = digits_at(++at_);
    if (digits > 2) return false;
    part = take_digits(digits);
    return true;
  }

  bool take_compact_time(size_t digits) {
    if (digits > 6 && digits != 9) return false;
    parts_.hour = take_digits(digits == 3 || digits == 5 ? 1 : 2);
    parts_.minute = take_digits(2);
    has_seconds_ = digits > 4;
    if (has_seconds_) parts_.second = take_digits(2);
    const bool marked =
        has_seconds_ && is_one_of(peek(at_), ".,") && ascii::is_digit(peek(at_ + 1));
    if (marked) ++at_;
    if (marked || digits == 9) take_fraction();
    return digits != 5;
  }

  // "19h30", "7時10分5秒", "7 pm", "12 noon", or the hour alone after ISO's "T".
  bool take_marked_time() {
    Found mark = word_after(at_);
    if (mark.role() != Role::hour) {
      return after_t_ || is_time_word(mark, at_);
    }
    at_ = mark.end;
    for (const Role unit : {Role::minute, Role::second}) {
      const bool spaced = peek(at_) == ' ';
      const size_t start = at_ + (spaced ? 1 : 0);
      const size_t digits = digits_at(start);
      if (digits == 0 || digits > 2) break;
      mark = word_after(start + digits);
      if (mark.role() != unit && spaced && start + digits < text_.size()) break;
      at_ = start;
      (unit == Role::minute ? parts_.minute : parts_.second) = take_digits(digits);
      if (mark.role() != unit) break;
      at_ = mark.end;
    }
    return true;
  }

  // Digits past the sixth are cut off, so that 23:59:59.9999999 stays in its day.
  void take_fraction() {
    for (int weight = 100'000; ascii::is_digit(peek(at_)); weight /= 10) {
      parts_.microsecond += weight * (text_[at_++] - '0');
    }
  }

  bool take_word(Found found) {
    const Word& word = *found.word;
    const size_t start = std::exchange(at_, found.end);
    separator_ = 0;
    if (word.role == Role::area && peek(at_) == '/') return take_zone_name(start);
    const bool is_zone = word.role == Role::zone || word.role == Role::ambiguous_zone;
    if (is_zone && (parts_.has_time || parts_.is_date_complete())) return take_zone(word);
    if (word.is_literal && word.role != Role::pm && parts_.is_date_complete() && !parts_.has_time)
      return true;
    if (std::has_single_bit(word.months) && take_month(word)) return true;
    // A weekday that is spelled like a filler cannot be held against the date.
    if (word.weekdays != 0 && word.role == Role::none) parts_.weekdays |= word.weekdays;
    return take_role(word) || word.weekdays != 0;
  }

  bool take_month(const Word& word) {
    if (parts_.month != 0) {
      if (month_as_weekday_ == 0) return false;
      parts_.weekdays |= month_as_weekday_;
    }
    parts_.month = std::countr_zero(word.months);
    parts_.month_place = parts_.count;
    month_as_weekday_ = parts_.count == 0 ? word.weekdays : 0;
    return true;
  }

  bool take_role(const Word& word) {
    switch (word.role) {
      case Role::roman:
        parts_.roman_month = parts_.count == 1 && parts_.month == 0;
        return parts_.roman_month &&
               take_month({.months = static_cast<uint16_t>(1 << word.number)});
      case Role::spelled: return add_field({word.number, 1, Role::day});
      case Role::era: era_ = word.number; return true;
      case Role::t: return !std::exchange(after_t_, true);
      case Role::w: return parts_.count == 1 && !std::exchange(parts_.week_date, true);
      case Role::am:
      case Role::pm: return take_half(word.role);
      case Role::noon:
      case Role::midnight:
        if (parts_.has_time && (parts_.hour != 12 || parts_.minute != 0)) return false;
        parts_.has_time = true;
        parts_.hour = word.role == Role::noon ? 12 : 0;
        return true;
      case Role::hour: return parts_.has_time;
      case Role::ordinal: return parts_.count > 0 && !ascii::is_letter(text_[at_ - 1]);  // "3-го"
      case Role::filler:
      case Role::month:  // and Monday, as day is also Sunday
      case Role::day: return true;
      default: return false;
    }
  }

  bool take_half(Role half) {
    // Before any time, "am" is German for "on" and "a" French for "at".
    const bool latin = static_cast<unsigned char>(text_[at_ - 1]) < 0x80;
    if (latin && !parts_.has_time && half == Role::am) return true;
    if (parts_.half != Role::none) return half == Role::am && latin;
    parts_.half = half;
    return true;
  }

  // An offset in digits outranks an abbreviation beside it.
  bool take_zone(const Word& word) {
    if (parts_.offset) return true;
    if (word.role == Role::ambiguous_zone) {
      parts_.zone_fault = Reason::ambiguous_zone;
    } else {
      parts_.offset = word.number * 60;
    }
    return true;
  }

  // It spoils the instant, but not the date or the time on the clock.
  bool ends_with_unknown_zone() {
    const std::string_view rest = text_.substr(at_);
    if (!parts_.has_time || !parts_.is_date_complete() || rest.size() < 3 || rest.size() > 5 ||
        rest.back() != 't' || !std::all_of(rest.begin(), rest.end(), ascii::is_lower)) {
      return false;
    }
    if (!parts_.offset) parts_.zone_fault = Reason::unknown_zone;
    return true;
  }

  bool take_zone_name(size_t start) {
    while (ascii::is_lower(peek(at_)) || is_one_of(peek(at_), "/_-")) ++at_;
    // The server would take any other name with a number in it for a POSIX rule.
    const std::string_view name = text_.substr(start, at_ - start);
    if (name == "etc/gmt" || name == "etc/gmt-") {
      if (peek(at_) == '+') ++at_;
      at_ += std::min<size_t>(digits_at(at_), 2);
    }
    parts_.zone = text_.substr(start, at_ - start);
    return true;
  }

  std::string_view text_;
  const CalendarWords* words_;
  bool time_alone_;
  DateParts& parts_;
  size_t at_ = 0;
  char separator_ = 0;
  int era_ = 0;
  uint8_t month_as_weekday_ = 0;
  bool after_t_ = false;
  bool has_seconds_ = false;
};

}  // namespace

Reason split_date(std::string_view text, const CalendarWords* words, bool time_alone,
                  DateParts& parts) {
  return Splitter(text, words, time_alone, parts).run();
}

}  // namespace rinse::parse
