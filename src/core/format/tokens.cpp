#include "core/format/tokens.h"

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/parse/address_words.h"
#include "core/parse/internet.h"
#include "core/parse/name_words.h"
#include "core/parse/phrase.h"
#include "core/text/tidy.h"

namespace rinse::format {
namespace {

using parse::Word;

std::string_view class_in_address(const Word& word) {
  namespace is = parse::address_word;
  if (word.text.starts_with('#')) return "unit";
  if (word.digits > 0) return word.is_ordinal() ? "ordinal" : "code";
  if (word.is(is::direction)) return "direction";
  if (word.is(is::street_type)) return "street_type";
  if (word.is(is::state) && word.capitals == 2 && word.letters == 2) return "state";
  if (word.is(is::unit)) return "unit";
  return word.is(is::box) ? "box" : "";
}

std::string_view class_in_name(const Word& word) {
  namespace is = parse::name_word;
  if (word.is(is::title)) return "title";
  if (word.is(is::generation | is::degree)) return "suffix";
  return word.is(is::small_particle) && !word.is_letter() ? "particle" : "";
}

std::string_view class_of(std::string_view text, bool has_digits) {
  const Word word =
      parse::word_of(text, has_digits ? parse::address_word::traits() : parse::name_word::traits());
  if (word.letters == 0 && !text.starts_with('#')) return word.digits > 0 ? "number" : text;
  if (text.find('@') != text.npos && parse::check_email(text) == parse::Reason::none) {
    return "email";
  }
  if (text.find("://") != text.npos && parse::check_url(text) == parse::Reason::none) return "url";
  const std::string_view known = has_digits ? class_in_address(word) : class_in_name(word);
  if (!known.empty()) return known;
  return word.is_letter() ? "initial" : "word";
}

}  // namespace

void write_tokens(std::string_view value, std::string& format) {
  const std::string tidied = text::tidy(value);
  // N is a direction beside a house number, and an initial in a name.
  const bool has_digits = tidied.find_first_of("0123456789") != tidied.npos;
  format.clear();
  InterruptTicker ticker;
  for (size_t at = 0; at < tidied.size(); ticker.tick()) {
    const size_t start = at;
    while (at < tidied.size() && tidied[at] != ' ' && tidied[at] != ';' &&
           (tidied[at] != ',' ||
            (at > start && ascii::is_digit(tidied[at - 1]) && ascii::is_digit(tidied[at + 1])))) {
      ++at;
    }
    if (at == start) {
      if (tidied[at++] != ' ') format += tidied[start];
      continue;
    }
    if (!format.empty()) format += ' ';
    format += class_of(std::string_view(tidied).substr(start, at - start), has_digits);
  }
}

}  // namespace rinse::format
