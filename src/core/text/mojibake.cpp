#include "core/text/mojibake.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

// That characters spell valid UTF-8 in some code page is necessary, but not enough: so do the ends
// of "CAFÉ®" and "Fuß“". A sequence is only undone when it cannot be read as ordinary writing.
namespace rinse::text {
namespace {

constexpr int max_layers = 5;

bool is_among(char32_t c, std::u32string_view set) { return set.find(c) != set.npos; }
bool is_lower(char32_t c) { return unicode::in_categories(c, U_GC_LL_MASK); }
bool is_control(char32_t c) { return c >= 0x80 && c < 0xA0; }

// The upper half of an encoding of one byte a character.
class CodePage {
 public:
  explicit CodePage(const char* name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(name, &status));
    for (int i = 0; i < 128; ++i) {
      const char byte = static_cast<char>(0x80 + i);
      std::array<UChar, 2> character{};
      ucnv_toUChars(converter.getAlias(), character.data(), character.size(), &byte, 1, &status);
      characters_[i] = character[0];
      if (character[0] < bytes_.size()) bytes_[character[0]] = 0x80 + i;
    }
    if (U_FAILURE(status) != 0) {
      throw Error(sqlstate::internal_error, "ICU lacks the code page " + in_quotes(name));
    }
  }

  // 0 when it has none. Latin-1 reads as controls the bytes that Windows gives a meaning.
  uint8_t byte_of(char32_t c) const {
    return is_control(c) ? c : c < bytes_.size() ? bytes_[c] : 0;
  }
  char32_t character_of(uint8_t byte) const { return characters_[byte - 0x80]; }

 private:
  std::array<char32_t, 128> characters_{};
  std::array<uint8_t, 0x2600> bytes_{};
};

const CodePage& western() {
  static const CodePage page("windows-1252");
  return page;
}

// Characters whose bytes in a code page are one character in UTF-8.
struct Sequence {
  std::array<char32_t, 4> written{};
  int length = 0;
  char32_t meant = 0;
  size_t end = 0;
  char32_t before = ' ';
  char32_t after = ' ';

  char32_t lead() const { return written[0]; }
  std::u32string_view trail() const { return {&written[1], static_cast<size_t>(length - 1)}; }
  bool changes_case() const { return is_lower(before) && unicode::is_upper(lead()); }
  // As in "SĂŁo".
  bool is_capitals_inside_a_word() const {
    return unicode::is_letter(before) && unicode::is_upper(written[1]) && is_lower(after);
  }
};

char32_t character_at(std::string_view text, size_t at) {
  return at < text.size() ? utf8::next(text, at) : ' ';
}

std::optional<Sequence> raw_sequence_at(std::string_view text, size_t at, const CodePage& page) {
  Sequence found;
  found.written[0] = utf8::next(text, at);
  const uint8_t lead = page.byte_of(found.lead());
  if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
  found.length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  found.meant = lead & (0x7F >> found.length);
  for (int i = 1; i < found.length; ++i) {
    if (at == text.size()) return std::nullopt;
    found.written[i] = utf8::next(text, at);
    const uint8_t byte = page.byte_of(found.written[i]);
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    found.meant = found.meant << 6 | (byte & 0x3F);
  }
  found.end = at;
  const char32_t least = found.length == 4 ? 0x10000 : found.length == 3 ? 0x800 : 0x80;
  if (found.meant < least || found.meant > 0x10FFFF) return std::nullopt;
  return found;
}

std::optional<Sequence> sequence_at(std::string_view text, size_t at, char32_t before,
                                    const CodePage& page) {
  auto found = raw_sequence_at(text, at, page);
  if (found && U16_IS_LEAD(found->meant) && found->end < text.size()) {
    // Java and Oracle write an emoji as two surrogates.
    const auto low = raw_sequence_at(text, found->end, page);
    if (!low || !U16_IS_TRAIL(low->meant)) return std::nullopt;
    found->meant = U16_GET_SUPPLEMENTARY(found->meant, low->meant);
    found->end = low->end;
  }
  if (!found || U_IS_SURROGATE(found->meant)) return std::nullopt;
  // An emoji may be newer than ICU.
  if (found->meant >> 12 != 0x1F && unicode::in_categories(found->meant, U_GC_CN_MASK)) {
    return std::nullopt;
  }
  found->before = before;
  found->after = character_at(text, found->end);
  return found;
}

bool is_everyday(char32_t c) {
  return (c >= 0xA0 && c < 0x180) || (c >= 0x218 && c <= 0x21B) || (c >= 0x386 && c < 0x3CF) ||
         (c >= 0x400 && c < 0x460) || (c >= 0x490 && c <= 0x491) || (c >= 0x5D0 && c <= 0x5EA) ||
         (c >= 0x621 && c <= 0x63A) || (c >= 0x640 && c <= 0x64A) || (c >= 0x2010 && c <= 0x2122) ||
         (c >= 0x3000 && c < 0xD7A4) || c >= 0xFE0F;
}

// What ordinary writing puts after a letter.
bool ends_words(char32_t c) { return is_among(c, U"’‘”“…»«›‹®™©°²³¹–—†‡•·´\u00A0\u00AD"); }

// Whether the sequence could be a western word's last letter and its punctuation, or Czech.
bool could_be_writing(const Sequence& sequence) {
  const char32_t lead = sequence.lead();
  const char32_t first = sequence.written[1];
  if (lead == U'×') return ends_words(first) || is_among(first, U"£¥€¢µ¼½¾±");
  if (sequence.changes_case()) return false;
  // "Ø½" is a diameter rather than a letter that hardly anyone writes.
  if (sequence.length == 2 && sequence.meant >= 0x370 && !is_everyday(sequence.meant)) return true;
  // Phonetic letters do not end a word in capitals, as the "É¿" of a question may.
  if (sequence.meant >= 0x250 && sequence.meant < 0x370 && !unicode::is_letter(sequence.after))
    return true;
  // These are no words by themselves, and start most of Greek and Cyrillic.
  if (is_among(lead, U"ÎÏÐÑ") && sequence.before == ' ' && first != 0xA0) return false;
  if (lead == U'Â' || lead == U'Ã') {
    return unicode::is_upper(sequence.before) && !unicode::is_letter(sequence.after) &&
           is_among(first, lead == U'Ã' ? U"”…’»" : U"”…’");
  }
  if ((lead == U'Ä' || lead == U'Å') && is_lower(sequence.after)) return false;
  const char32_t last = sequence.trail().back();
  if (unicode::is_letter(sequence.after) && !is_among(last, U"’‘´–—…·ŠŽšž\u00A0\u00AD"))
    return false;
  // Most of Vietnamese starts so; "está»" is rarely followed by more than these.
  if (lead == U'á' && first == U'»')
    return !unicode::is_letter(sequence.after) && is_among(last, U"…”’—\u00A0");
  const bool takes_carons = is_among(lead, U"ÉÍÓÖÚÜÝáäéíóúý");
  return std::ranges::all_of(sequence.trail(), [&](char32_t c) {
    return ends_words(c) || (takes_carons && is_among(c, U"ŠŽšž"));
  });
}

struct Mend {
  char32_t meant;
  size_t end;
};

// The Portuguese "às" and "àquele", whose "à" is no word by itself.
bool continues_a_grave(std::string_view rest) {
  return (rest.starts_with('s') && !unicode::is_letter(character_at(rest, 1)) &&
          !is_among(character_at(rest, 1), U"'’Ãâ")) ||
         rest.starts_with("quele") || rest.starts_with("quela") || rest.starts_with("quilo");
}

// Whether the "Ã " at `at` stands among capitals, where a small letter would not.
bool is_among_capitals(std::string_view text, size_t at) {
  size_t next = at + 3;
  if (next >= text.size() || !unicode::is_upper(utf8::next(text, next))) return false;
  return !is_lower(character_at(text, next)) && (at < 2 || !ascii::is_lower(text[at - 2]));
}

// Sequences that have since lost a byte: A0, a no-break space, to trimming; 9D, which Windows
// lacks, to nothing or to a question mark.
std::optional<Mend> damaged_at(std::string_view text, size_t at, char32_t before) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("â€")) {
    const size_t end = at + std::string_view("â€").size();
    const char32_t next = character_at(text, end);
    return Mend{U'”', end + (next == '?' ? 1 : next == 0xFFFD ? 3 : 0)};
  }
  if (rest == "Ã" && is_lower(before)) return Mend{U'à', text.size()};
  const char32_t after_space = character_at(text, at + 3);
  if (rest.starts_with("Ã ") && !unicode::is_upper(before) && !is_among_capitals(text, at) &&
      (is_lower(before) || (rest.size() > 3 && !is_among(after_space, U"=-(ÀÁÂÄÕ")))) {
    const bool parts_words = (unicode::is_letter(after_space) || unicode::is_digit(after_space)) &&
                             (is_lower(before) || !continues_a_grave(rest.substr(3)));
    return Mend{U'à', at + (parts_words ? 2 : 3)};
  }
  if (rest.starts_with("Â ") && before != ' ' && !unicode::is_upper(before)) {
    return Mend{' ', at + 3};
  }
  return std::nullopt;
}

// Windows-1252 and Latin-1 are so usual that a value may be wrong only in places.
// Returns whether it found a sequence that cannot be writing. With `boldly`, it also undoes the
// doubtful ones, unless they would join a letter of another script to a Latin word.
bool mend_western(std::string_view text, bool boldly, std::string& mended) {
  const CodePage& page = western();
  mended.clear();
  bool sure = false;
  int in_a_row = 0;
  char32_t before = ' ';
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    const size_t start = at;
    char32_t c = utf8::next(text, at);
    const auto sequence = c >= 0xC2 ? sequence_at(text, start, before, page) : std::nullopt;
    in_a_row = sequence ? in_a_row + 1 : 0;
    if (sequence) {
      const bool certain = in_a_row >= 3 || !could_be_writing(*sequence);
      sure |= certain;
      if (certain || (boldly && (sequence->meant < 0x250 || !ascii::is_letter(before)))) {
        c = sequence->meant;
        at = sequence->end;
      }
    } else if (const auto mend = c >= 0xC2 ? damaged_at(text, start, before) : std::nullopt) {
      sure = true;
      c = mend->meant;
      at = mend->end;
    }
    if (c != 0xFEFF || start != 0 || !sequence) utf8::append(mended, c);
    before = c;
  }
  return sure;
}

// Rarer code pages must explain every character of the value, and leave only everyday ones.
bool mend_whole(std::string_view text, const CodePage& page, std::string& mended) {
  mended.clear();
  bool sure = false;
  int in_a_row = 0;
  char32_t before = ' ';
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      before = text[at++];
      in_a_row = 0;
    } else {
      const auto found = sequence_at(text, at, before, page);
      if (!found || !is_everyday(found->meant)) return false;
      const bool in_word = ascii::is_letter(before) || ascii::is_letter(found->after);
      if (in_word && found->meant >= 0x250 && unicode::is_letter(found->meant)) return false;
      const bool has_symbol =
          std::any_of(found->written.begin(), found->written.begin() + found->length,
                      [](char32_t c) { return !unicode::is_letter(c) && !ends_words(c); });
      // Box drawing is made of symbols by right, and repeats itself.
      in_a_row = unicode::is_letter(found->meant) && found->meant != before ? in_a_row + 1 : 0;
      sure |=
          in_a_row >= 3 ||
          (in_word && (has_symbol || found->changes_case() || found->is_capitals_inside_a_word()));
      before = found->meant;
      at = found->end;
    }
    utf8::append(mended, before);
  }
  return sure;
}

bool mend_layer(std::string_view text, std::string& mended) {
  static const std::vector<CodePage> others = {CodePage("windows-1251"), CodePage("macintosh"),
                                               CodePage("windows-1250"), CodePage("ibm-437"),
                                               CodePage("ibm-850"),      CodePage("iso-8859-2"),
                                               CodePage("iso-8859-15"),  CodePage("windows-1254")};
  // These share letters with Windows-1252, which would mend a part of the value and hide the rest.
  if (!mend_whole(text, western(), mended)) {
    for (const CodePage& page : others) {
      if (mend_whole(text, page, mended)) return true;
    }
  }
  return mend_western(text, false, mended) && mend_western(text, true, mended);
}

// Windows-1252 that was read as Latin-1 has controls for its quotes and dashes, and stray bytes
// in a SQL_ASCII database are most likely Windows-1252 too.
std::string without_controls(std::string_view text) {
  std::string result;
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    const size_t start = at;
    const char32_t c = utf8::next(text, at);
    const bool stray = U_IS_SURROGATE(c);
    utf8::append(result,
                 stray || is_control(c) ? western().character_of(stray ? text[start] : c) : c);
  }
  return result;
}

}  // namespace

std::string fix_encoding(std::string_view value) {
  std::string text(value);
  if (ascii::only(value)) return text;
  std::string mended;
  for (int layer = 0; layer < max_layers && mend_layer(text, mended); ++layer) text.swap(mended);
  return without_controls(text);
}

}  // namespace rinse::text
