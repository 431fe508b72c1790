#include "core/text/tidy.h"

#include <unicode/uscript.h>

#include "core/base/host.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::text {
namespace {

bool is_invisible(char32_t c) {
  if (c < 0xA0) return c < 0x20 || c >= 0x7F;
  return u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

bool spells_without_joiners(char32_t c) {
  if (c < 0x370) return true;
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(static_cast<UChar32>(c), &status);
  return script == USCRIPT_LATIN || script == USCRIPT_GREEK || script == USCRIPT_CYRILLIC;
}

// Joiners, variation selectors and tags are part of the spelling in Persian, in the scripts of
// India and in emoji, and debris elsewhere.
bool shapes_neighbour(char32_t c, char32_t previous) {
  if (u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_VARIATION_SELECTOR) != 0) {
    return u_hasBinaryProperty(static_cast<UChar32>(previous), UCHAR_EMOJI) != 0 ||
           !spells_without_joiners(previous);
  }
  const bool joiner = c == 0x200C || c == 0x200D;
  const bool tag = c >= 0xE0020 && c <= 0xE007F;
  return (joiner || tag) && !spells_without_joiners(previous);
}

}  // namespace

bool is_tidy_ascii(std::string_view value) {
  bool untidy = false;
  char previous = ' ';
  for (const char c : value) {
    untidy |= static_cast<unsigned char>(c - ' ') > '~' - ' ' || (c == ' ' && previous == ' ');
    previous = c;
  }
  return !untidy && (previous != ' ' || value.empty());
}

std::string tidy(std::string_view value) {
  if (is_tidy_ascii(value)) return std::string(value);
  std::string result;
  result.reserve(value.size());
  InterruptTicker ticker;
  char32_t previous = ' ';
  for (size_t at = 0; at < value.size(); ticker.tick()) {
    const char32_t c = utf8::next(value, at);
    if (unicode::is_space(c)) {
      previous = ' ';
    } else if (!is_invisible(c) || shapes_neighbour(c, previous)) {
      if (previous == ' ' && !result.empty()) result.push_back(' ');
      utf8::append(result, c);
      previous = c;
    }
  }
  return result;
}

}  // namespace rinse::text
