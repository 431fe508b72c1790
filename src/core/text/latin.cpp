#include "core/text/latin.h"

#include <fmt/core.h>
#include <unicode/translit.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "core/base/error.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::text {
namespace {

UScriptCode script_of_letter(char32_t c) {
  if (c < 0x370 || !unicode::is_letter(c)) return USCRIPT_LATIN;
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(static_cast<UChar32>(c), &status);
  return script == USCRIPT_COMMON ? USCRIPT_LATIN : script;
}

// ICU's default for Cyrillic is made to be reversed: it has "Ûrij Ŝukin" for Yuriy Shchukin.
std::string_view transliterator_for(std::u32string_view word) {
  const auto has_any = [&](std::u32string_view set) {
    return word.find_first_of(set) != word.npos;
  };
  const auto has_script = [&](UScriptCode script) {
    return std::ranges::any_of(word, [&](char32_t c) { return script_of_letter(c) == script; });
  };
  if (has_script(USCRIPT_GREEK)) return "Greek-Latin/UNGEGN; Any-Latin; Latin-ASCII";
  if (has_any(U"іїєґІЇЄҐ")) return "Ukrainian-Latin/BGN; Any-Latin; Latin-ASCII";
  if (has_any(U"јљњћђџЈЉЊЋЂЏ")) return "Serbian-Latin/BGN; Any-Latin; Latin-ASCII";
  if (has_script(USCRIPT_CYRILLIC)) return "Russian-Latin/BGN; Any-Latin; Latin-ASCII";
  return "Any-Latin; Latin-ASCII";
}

// A transliterator is slow to make, and must not be used by two threads at once.
void transliterate(std::string_view id, icu::UnicodeString& text) {
  static std::mutex mutex;
  static std::map<std::string_view, std::unique_ptr<icu::Transliterator>> made;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<icu::Transliterator>& transliterator = made[id];
  if (transliterator == nullptr) {
    UErrorCode status = U_ZERO_ERROR;
    transliterator.reset(icu::Transliterator::createInstance(
        icu::UnicodeString::fromUTF8(std::string(id)), UTRANS_FORWARD, status));
    if (transliterator == nullptr) {
      throw Error(sqlstate::internal_error,
                  fmt::format("ICU lacks the transliterator \"{}\": {}", id, u_errorName(status)));
    }
  }
  transliterator->transliterate(text);
}

}  // namespace

bool has_other_script(std::string_view value) {
  for (size_t at = 0; at < value.size();) {
    if (script_of_letter(utf8::next(value, at)) != USCRIPT_LATIN) return true;
  }
  return false;
}

std::string in_latin_letters(std::string_view value) {
  constexpr size_t max_bytes = 1000;
  if (value.size() > max_bytes || !has_other_script(value)) return std::string(value);
  const std::string_view id = transliterator_for(utf8::decode(value));
  std::string latin;
  for (size_t start = 0; start < value.size();) {
    const size_t end = std::min(value.find(' ', start), value.size());
    icu::UnicodeString text =
        icu::UnicodeString::fromUTF8(std::string(value.substr(start, end - start)));
    transliterate(id, text);
    std::string word;
    // The signs that stand for a soft sign or a glottal stop, or keep two letters apart.
    for (const char32_t c : utf8::decode(text.toUTF8String(word))) {
      if (std::u32string_view(U" '\"·ʿʾʻ").find(c) == std::u32string_view::npos)
        utf8::append(latin, c);
    }
    if (end < value.size()) latin += ' ';
    start = end + 1;
  }
  return latin;
}

}  // namespace rinse::text
