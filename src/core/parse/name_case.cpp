#include "core/base/host.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"
#include "core/parse/phrase.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

namespace is = name_word;

bool is_apostrophe(char32_t c) { return c == '\'' || c == U'’'; }

size_t end_of_word(std::string_view value, size_t at) {
  InterruptTicker ticker;
  for (size_t next = at; at < value.size() && unicode::is_word_part(utf8::next(value, next));
       ticker.tick())
    at = next;
  return at;
}

// In lower case, but for the first letter if `capital`, and for the third after Mc.
void append_word(std::string& out, std::string_view word, bool capital) {
  const bool is_mc = word.size() > 3 && ascii::equal_ignoring_case(word.substr(0, 2), "mc");
  InterruptTicker ticker;
  for (size_t at = 0; at < word.size(); ticker.tick()) {
    const size_t start = at;
    const char32_t c = utf8::next(word, at);
    if (capital && (start == 0 || (is_mc && start == 2))) {
      utf8::append(out, u_totitle(static_cast<UChar32>(c)));
    } else {
      utf8::append(out, c == U'Σ' && at == word.size() ? U'ς' : unicode::to_lower(c));
    }
  }
}

// Van is a particle in "Jan van Berg" and "van der Berg", and a given name in "Van Morrison".
bool stays_small(const Word& word, bool is_first, bool after_paired, std::string_view rest) {
  if (!word.is(is::small_particle | is::small_word) || !rest.starts_with(' ')) return false;
  const Word next = word_of(rest.substr(1, end_of_word(rest, 1) - 1), is::traits());
  if (next.letters < 2 || next.is(is::generation | is::degree)) return false;
  if (!is_first) return !word.is_letter() || after_paired || next.is(is::paired_family);
  return word.is(is::small_particle) && (next.is(is::small_particle) || word.key == "von"_key);
}

}  // namespace

std::string proper_case(std::string_view value) {
  std::string out;
  out.reserve(value.size());
  char32_t separator = 0;
  // The letters of the word before, or -1 at the start of a name.
  int letters_before = -1;
  bool after_paired = false;
  InterruptTicker ticker;
  for (size_t at = 0; at < value.size(); ticker.tick()) {
    const size_t end = end_of_word(value, at);
    if (end == at) {
      separator = utf8::next(value, at);
      utf8::append(out, separator);
      if (separator == ',') letters_before = -1;
      if (separator == ' ' && letters_before > 0) letters_before = 0;
      continue;
    }
    const Word word = word_of(value.substr(at, end - at), is::traits());
    const std::string_view spelling = ascii::only(word.text) ? is::spelling(word.key) : "";
    const bool is_mixed = word.capitals > 0 && word.capitals < word.letters;
    if (is_mixed && word.capitals > 1 && 2 * word.capitals <= word.letters + 1 &&
        !ascii::is_upper(word.text[1])) {
      out += word.text;
    } else if (!spelling.empty() && !is_mixed) {
      out += spelling;
    } else if (word.digits > 0 && word.letters == 1) {
      for (const char c : word.text) out += ascii::to_upper(c);
    } else {
      // O'Brien and D'Angelo, but Mary's and Ka'iulani.
      const bool is_ending = is_apostrophe(separator) && letters_before > 0 &&
                             (letters_before > 1 || word.letters < 3);
      append_word(
          out, word.text,
          !is_ending && !stays_small(word, letters_before < 0, after_paired, value.substr(end)));
    }
    letters_before = word.letters;
    after_paired = word.is(is::paired_family);
    at = end;
  }
  return out;
}

}  // namespace rinse::parse
