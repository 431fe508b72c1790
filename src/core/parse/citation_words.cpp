#include "core/parse/citation_words.h"

#include <algorithm>

#include "core/parse/address_words.h"
#include "core/parse/name_words.h"
#include "core/parse/plain.h"
#include "core/parse/standardize.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse::citation {
namespace {

constexpr std::string_view words =
#include "core/parse/words/citation_words.txt.inc"
    ;

const WordTraits& traits() {
  static const WordTraits table = [] {
    WordTraits loaded;
    add_trait(loaded, section(words, "abbreviation"), abbreviation);
    add_trait(loaded, section(words, "venue abbreviation"), venue_abbreviation);
    add_trait(loaded, section(words, "periodical"), periodical);
    add_trait(loaded, section(words, "publisher"), publisher);
    add_trait(loaded, section(words, "note"), note);
    add_trait(loaded, section(words, "locator"), locator);
    add_trait(loaded, section(words, "editor"), editor);
    add_trait(loaded, section(words, "in"), in);
    add_trait(loaded, section(words, "conjunction"), conjunction);
    add_trait(loaded, section(words, "function word"), function_word);
    add_trait(loaded, section(words, "month"), month);
    add_trait(loaded, section(words, "place"), place);
    return loaded;
  }();
  return table;
}

bool is_one_of(char32_t c, std::u32string_view set) { return set.find(c) != set.npos; }

// Four digits that are not part of a range of pages or of a longer number.
int year_in(std::string_view text) {
  // In "2004;12(3):45" the brackets hold the issue.
  const size_t bracket = text.find(';') == 4 ? text.npos : text.rfind('(');
  if (bracket != text.npos) text.remove_prefix(bracket + 1);
  if (text.starts_with('[') || text.starts_with('c')) text.remove_prefix(1);
  if (text.size() < 4 || !std::all_of(text.begin(), text.begin() + 4, ascii::is_digit)) return 0;
  const int year = std::stoi(std::string(text.substr(0, 4)));
  std::string_view rest = text.substr(4);
  if (!rest.empty() && ascii::is_lower(rest[0])) rest.remove_prefix(1);
  const bool stands_alone = rest.empty() || is_one_of(rest[0], U".,;:)]/") ||
                            (bracket != text.npos && !ascii::is_alphanumeric(rest[0]));
  const bool is_decimal = rest.size() > 1 && rest[0] == '.' && ascii::is_digit(rest[1]);
  return year >= 1450 && year < 2100 && stands_alone && !is_decimal ? year : 0;
}

Token token_of(std::string_view text) {
  Token token{word_of(text, traits())};
  token.name_traits = name_word::traits().find(token.key);
  token.is_link = text.find("://") != text.npos || text.find("www.") != text.npos ||
                  text.starts_with("doi:") || text.starts_with("arXiv:");
  token.year = token.digits >= 4 && !token.is_link ? year_in(text) : 0;
  bool has_begun = false;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = utf8::next(text, at);
    if (unicode::is_letter(c) || unicode::is_digit(c)) {
      if (!has_begun) token.capitalized = unicode::is_letter(c) && unicode::to_upper(c) == c;
      has_begun = true;
      token.stop = 0;
      token.closes_quote = token.closes_bracket = false;
    } else if (is_one_of(c, U",.;:?!")) {
      token.stop = static_cast<char>(c);
    } else if (is_one_of(c, U"\"'“”‘’«»„`")) {
      const bool closes = has_begun || c == U'»' || c == U'”';
      (closes ? token.closes_quote : token.opens_quote) = true;
    } else if (c == '(' || c == '[') {
      token.opens_bracket |= !has_begun;
    } else if (c == ')' || c == ']') {
      token.closes_bracket = true;
    }
  }
  return token;
}

// Words end at spaces, and where one is missing: "Smith,J." and "Smith(1990)".
size_t end_of_token(std::string_view text) {
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == ' ') return at;
    const char before = text[at - 1];
    if ((before == ',' || before == ';') && ascii::is_letter(text[at])) return at;
    if (text[at] == '(' && (before == '.' || ascii::is_letter(before)) && at + 1 < text.size() &&
        ascii::is_digit(text[at + 1])) {
      return at;
    }
  }
  return text.size();
}

}  // namespace

bool Token::may_be_initials() const {
  if (digits > 0 || letters == 0 || letters > 4 || opens_quote) return false;
  if (opens_bracket) return closes_bracket && capitals == letters && text[2] == '.';
  if (capitals == letters) return letters <= 3 || text[1] == '.';
  // Y.-h. and Th.
  if (!capitalized || text.find('.') == text.npos) return false;
  return text[1] == '.' || text[1] == '-' || key == "th"_key || key == "ch"_key || key == "yu"_key;
}

bool Token::is_roman() const {
  return letters > 0 && digits == 0 && text.find_first_not_of("IVXL.,:;") == text.npos;
}

Tokens::Tokens(std::string_view text) {
  int depth = 0;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, end_of_token(text));
    text.remove_prefix(word.size());
    take_prefix(text, " ");
    const Token token = token_of(word);
    // A stop or a closing quote that a space has cut off, as French has them.
    if (token.key == 0 && (token.stop != 0 || token.closes_quote) && !tokens_.empty()) {
      Token& before = tokens_.back();
      before.text = {before.text.begin(), word.end()};
      before.closes_quote |= token.closes_quote || token.opens_quote;
      if (token.stop != 0) before.stop = token.stop;
    } else {
      tokens_.push_back(token);
      tokens_.back().in_brackets = depth > 0;
    }
    for (const char c : word) {
      if (c == '(' || c == '[') ++depth;
      if (c == ')' || c == ']') depth = std::max(0, depth - 1);
    }
  }
}

std::string_view Tokens::text(int begin, int end) const {
  end = std::min(end, size());
  if (begin >= end) return {};
  return {tokens_[begin].text.begin(), tokens_[end - 1].text.end()};
}

bool Tokens::is_place(int at) const {
  int end = at + 1;
  while (end < size() && end < at + 4 && token(end - 1).stop == 0 && token(end).year == 0 &&
         !token(end - 1).closes_bracket && !token(end).opens_bracket) {
    ++end;
  }
  if (!token(at).capitalized) return false;
  const WordKey key = key_of(text(at, end));
  return (traits().find(key) & place) != 0 ||
         (address_word::traits().find(key) & (address_word::city | address_word::state)) != 0 ||
         !country_of_name(key).empty();
}

bool Tokens::is_full_stop(int at) const {
  const Token& word = token(at);
  if (word.stop == '?' || word.stop == '!') return true;
  if (word.stop != '.' || word.text.ends_with("...")) return false;
  if (word.closes_bracket || word.closes_quote) return true;
  if (word.is(abbreviation) || token(at + 1).in_brackets) return false;
  if (word.letters <= 4 && word.text.size() >= 2U * word.letters && word.digits == 0) {
    return token(at + 1).is(in | periodical) && token(at + 1).capitalized;
  }
  return true;
}

bool Tokens::is_locator(int at) const {
  const Token& word = token(at);
  const Token& next = token(at + 1);
  if (word.is_link) return true;
  if (word.is(locator)) {
    if (next.digits > 0 || (next.is_roman() && word.stop == '.')) return true;
  }
  if (word.is_roman() && token(at - 1).stop == ',' && (word.stop != 0 || next.opens_bracket)) {
    return true;
  }
  if (word.is(month)) return next.digits > 0 || next.text == "/" || next.is(month);
  if (word.digits == 0) return false;
  if (word.letters <= 1 && (!word.capitalized || word.stop != 0)) return true;
  const std::string_view label = word.text.substr(0, word.text.find_first_of(".0123456789"));
  const WordKey key = key_of(label);
  return key == "pp"_key || key == "vol"_key || key == "no"_key || (key == 0 && word.digits > 4);
}

bool Tokens::opens_details(int at) const {
  if (!token(at).opens_bracket) return false;
  if (token(at).year != 0 || is_place(at)) return token(at).year != 0 || !token(at).closes_bracket;
  for (int end = at; end == at || (token(end).in_brackets && end < at + 12); ++end) {
    const Token& word = token(end);
    if (word.is(note | editor | publisher) || word.year != 0) return true;
    if (word.stop == ':' && !word.closes_bracket) return true;
    if (word.is(locator) && is_locator(end)) return true;
  }
  return false;
}

int Tokens::end_of_clause(int start) const {
  int end = start + 1;
  while (end < size() &&
         (token(end - 1).stop == 0 || token(end - 1).letters <= 1 ||
          (token(end - 1).stop == '.' && token(end - 1).is(venue_abbreviation))) &&
         !is_locator(end) && !token(end).opens_bracket && end < start + 20) {
    ++end;
  }
  return end;
}

bool Tokens::has(int begin, int end, uint32_t trait) const {
  for (int at = begin; at < end; ++at) {
    if (token(at).is(trait) && (token(at).letters > 2 || token(at).capitalized)) return true;
  }
  return false;
}

bool Tokens::begins_container(int at) const {
  return token(at).is(in) &&
         (token(at).stop == ':' || token(at + 1).capitalized || token(at + 1).digits > 0 ||
          token(at + 1).opens_quote || token(at + 1).opens_bracket);
}

}  // namespace rinse::parse::citation
