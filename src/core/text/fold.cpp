#include "core/text/fold.h"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uscript.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/text/tidy.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::text {
namespace {

void check(UErrorCode status) {
  if (U_SUCCESS(status) != 0) return;
  throw Error(sqlstate::internal_error,
              fmt::format("ICU could not normalise a value: {}", u_errorName(status)));
}

const icu::Normalizer2& case_folder() {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
  check(status);
  return *normalizer;
}

// ICU cannot be cancelled and is quadratic in a run of marks, so it gets the text in pieces. They
// end where normalisation starts afresh, unless a thousand marks leave no such place.
size_t end_of_piece(const icu::Normalizer2& normalizer, std::string_view text, size_t start) {
  constexpr size_t usual_bytes = 1024;
  constexpr size_t max_bytes = 4096;
  if (text.size() - start <= usual_bytes) return text.size();
  size_t at = start + usual_bytes;
  while (at < text.size() && at - start < max_bytes && U8_IS_TRAIL(text[at])) ++at;
  while (at < text.size() && at - start < max_bytes) {
    size_t after = at;
    if (normalizer.hasBoundaryBefore(static_cast<UChar32>(utf8::next(text, after))) != 0) break;
    at = after;
  }
  return at;
}

std::string fold_case(const icu::Normalizer2& normalizer, std::string_view text) {
  std::string result;
  for (size_t start = 0; start < text.size();) {
    const size_t end = end_of_piece(normalizer, text, start);
    // NFKC grows text at most elevenfold. With the room taken, no exception can cross ICU.
    const size_t needed = result.size() + 11 * (end - start);
    if (needed > result.capacity()) result.reserve(std::max(needed, 2 * result.capacity()));
    icu::StringByteSink<std::string> sink(&result);
    UErrorCode status = U_ZERO_ERROR;
    normalizer.normalizeUTF8(0, {text.data() + start, static_cast<int32_t>(end - start)}, sink,
                             nullptr, status);
    check(status);
    start = end;
    check_interrupts();
  }
  return result;
}

bool is_latin_or_greek_letter(char32_t c) {
  if (c < 0x80) return ascii::is_letter(c);
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(static_cast<UChar32>(c), &status);
  return (script == USCRIPT_LATIN || script == USCRIPT_GREEK) && unicode::is_letter(c);
}

char32_t base_letter(const icu::Normalizer2& normalizer, char32_t c) {
  if (c < 0x80) return c;
  icu::UnicodeString parts;
  if (normalizer.getDecomposition(static_cast<UChar32>(c), parts) != 0) c = parts.char32At(0);
  switch (c) {
    case U'ı': return 'i';
    case U'ł': return 'l';
    case U'ø': return 'o';
    case U'đ': return 'd';
    default: return c;
  }
}

}  // namespace

void fold(std::string_view value, std::string& folded) {
  if (is_tidy_ascii(value)) {
    folded.assign(value);
    for (char& c : folded) c = ascii::to_lower(c);
    return;
  }
  const icu::Normalizer2& normalizer = case_folder();
  const std::string cased = fold_case(normalizer, tidy(value));
  folded.clear();
  InterruptTicker ticker;
  bool drop_marks = false;
  for (size_t at = 0; at < cased.size(); ticker.tick()) {
    const char32_t c = utf8::next(cased, at);
    if (drop_marks && unicode::is_mark(c)) continue;
    drop_marks = is_latin_or_greek_letter(c);
    utf8::append(folded, drop_marks ? base_letter(normalizer, c) : c);
  }
}

std::string fold(std::string_view value) {
  std::string folded;
  fold(value, folded);
  return folded;
}

}  // namespace rinse::text
