#include "core/base/host.h"
#include "core/format/format.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::format {
namespace {

bool is_letter_or_digit(char32_t c) { return unicode::is_letter(c) || unicode::is_digit(c); }

// The letters and digits of a value, one at a time.
class Symbols {
 public:
  explicit Symbols(std::string_view value) : value_(value) {}

  // Zero when there are no more.
  char32_t next() {
    while (at_ < value_.size()) {
      ticker_.tick();
      const char32_t c = utf8::next(value_, at_);
      if (is_letter_or_digit(c)) return c;
    }
    return 0;
  }

  void move_marks_to(std::string& out) {
    for (size_t after = at_; after < value_.size(); at_ = after) {
      ticker_.tick();
      const char32_t c = utf8::next(value_, after);
      if (!unicode::is_mark(c)) break;
      utf8::append(out, c);
    }
  }

 private:
  std::string_view value_;
  size_t at_ = 0;
  InterruptTicker ticker_;
};

// A format may have fixed letters and digits, as the 1 of "+1 999". The value has all or none.
std::optional<std::string> pour(std::string_view value, std::string_view format,
                                bool value_has_fixed) {
  Symbols symbols(value);
  std::string result;
  InterruptTicker ticker;
  for (size_t at = 0; at < format.size(); ticker.tick()) {
    const char32_t place = utf8::next(format, at);
    if (place == '9') {
      const char32_t c = symbols.next();
      if (!unicode::is_digit(c)) return std::nullopt;
      utf8::append(result, c);
    } else if (place == 'A' || place == 'a') {
      const char32_t c = symbols.next();
      if (!unicode::is_letter(c)) return std::nullopt;
      utf8::append(result, place == 'A' ? unicode::to_upper(c) : unicode::to_lower(c));
      symbols.move_marks_to(result);
    } else {
      if (value_has_fixed && is_letter_or_digit(place) &&
          unicode::to_lower(symbols.next()) != unicode::to_lower(place)) {
        return std::nullopt;
      }
      utf8::append(result, place);
    }
  }
  if (symbols.next() != 0) return std::nullopt;
  return result;
}

}  // namespace

std::optional<std::string> reformat(std::string_view value, std::string_view format) {
  std::optional<std::string> result = pour(value, format, false);
  return result ? result : pour(value, format, true);
}

}  // namespace rinse::format
