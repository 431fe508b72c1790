#include "core/similarity/phonetic.h"

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/similarity/spelling.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

constexpr std::string_view vowels = "AEIOU";

bool is_vowel(char c) { return vowels.find(c) != std::string_view::npos; }

// The Latin letters that folding leaves.
std::string_view respelt(char32_t c) {
  switch (c) {
    case U'æ': return "AE";
    case U'œ': return "OE";
    case U'þ': return "TH";
    case U'ð': return "D";
    case U'ħ': return "H";
    case U'ŋ': return "NG";
    default: return "";
  }
}

void respell_nysiis_ends(std::string& name) {
  using Rule = std::pair<std::string_view, std::string_view>;
  for (const auto& [from, to] :
       {Rule{"MAC", "MCC"}, {"KN", "NN"}, {"K", "C"}, {"PH", "FF"}, {"PF", "FF"}, {"SCH", "SSS"}}) {
    if (name.starts_with(from)) name.replace(0, from.size(), to);
  }
  for (const auto& [from, to] : {Rule{"EE", "Y"},
                                 {"IE", "Y"},
                                 {"DT", "D"},
                                 {"RT", "D"},
                                 {"RD", "D"},
                                 {"NT", "D"},
                                 {"ND", "D"}}) {
    if (!name.ends_with(from)) continue;
    name.replace(name.size() - from.size(), from.size(), to);
    break;
  }
}

// What to write over the start of `rest`. `before` has been rewritten already.
std::string nysiis_letters(char before, std::string_view rest) {
  if (rest.starts_with("EV")) return "AF";
  if (rest.starts_with("SCH")) return "SSS";
  if (rest.starts_with("PH")) return "FF";
  if (rest.starts_with("KN")) return "N";
  switch (rest[0]) {
    case 'Q': return "G";
    case 'Z': return "S";
    case 'M': return "N";
    case 'K': return "C";
    case 'H': return {is_vowel(before) && rest.size() > 1 && is_vowel(rest[1]) ? 'H' : before};
    case 'W': return {is_vowel(before) ? before : 'W'};
    default: return {is_vowel(rest[0]) ? 'A' : rest[0]};
  }
}

std::string_view cologne_digits(const Spelling& s) {
  constexpr std::string_view usual = "01820340004566014782033808";
  switch (s[0]) {
    case 'H': return "";
    case 'P': return s[1] == 'H' ? "3" : "1";
    case 'D':
    case 'T': return s.is(1, "CSZ") ? "8" : "2";
    case 'X': return s.is(-1, "CKQ") ? "8" : "48";
    case 'C':
      if (s.is_first()) return s.is(1, "AHKLOQRUX") ? "4" : "8";
      return s.is(1, "AHKOQUX") && !s.is(-1, "SZ") ? "4" : "8";
    default: return usual.substr(s[0] - 'A', 1);
  }
}

std::string_view metaphone_c(const Spelling& s) {
  if (s.has(1, {"IA"})) return "X";
  if (s.is(1, "EIY")) return s[-1] == 'S' ? "" : "S";
  return s[1] == 'H' && s[-1] != 'S' ? "X" : "K";
}

std::string_view metaphone_g(const Spelling& s) {
  if (s[1] == 'H' && !s.is(2, vowels)) return "";
  if (s.has(1, {"N ", "NED "})) return "";
  if (!s.is(1, "EIY")) return "K";
  return s[-1] == 'D' ? "" : "J";
}

std::string_view metaphone_sound(const Spelling& s) {
  const std::string_view itself = std::string_view(s.letters()).substr(s.place(), 1);
  if (s[0] == ' ' || (s[0] == s[-1] && s[0] != 'C')) return "";
  switch (s[0]) {
    case 'B': return s.has(-1, {"MB "}) ? "" : itself;
    case 'C': return metaphone_c(s);
    case 'D': return s[1] == 'G' && s.is(2, "EIY") ? "J" : "T";
    case 'G': return metaphone_g(s);
    case 'H': return s.is(1, vowels) && !s.is(-1, "CGPST") ? itself : "";
    case 'K': return s[-1] == 'C' ? "" : itself;
    case 'P': return s[1] == 'H' ? "F" : itself;
    case 'Q': return "K";
    case 'S': return s.has(1, {"H", "IO", "IA"}) ? "X" : itself;
    case 'T':
      if (s.has(1, {"IO", "IA"})) return "X";
      return s[1] == 'H' ? "0" : s.has(1, {"CH"}) ? "" : itself;
    case 'V': return "F";
    case 'W':
    case 'Y': return s.is(1, vowels) ? itself : "";
    case 'X': return s.is_first() ? "S" : "KS";
    case 'Z': return "S";
    default: return s.is_first() || !is_vowel(s[0]) ? itself : "";
  }
}

}  // namespace

std::string latin_capitals(std::string_view text, bool spaced) {
  // The loop does to ASCII all that folding would.
  const std::string folded = ascii::only(text) ? std::string() : text::fold(text);
  if (!ascii::only(text)) text = folded;
  std::string letters;
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    const char32_t c = utf8::next(text, at);
    if (ascii::is_letter(c)) {
      letters += ascii::to_upper(static_cast<char>(c));
    } else if (ascii::is_space(c) || c == '-') {
      if (spaced && !letters.empty() && letters.back() != ' ') letters += ' ';
    } else {
      letters += respelt(c);
    }
  }
  if (letters.ends_with(' ')) letters.pop_back();
  return letters;
}

std::string soundex(std::string_view text) {
  constexpr std::string_view digits = "01230120022455012623010202";
  constexpr size_t length = 4;
  const std::string name = latin_capitals(text);
  if (name.empty()) return {};
  std::string key(1, name[0]);
  char last = digits[name[0] - 'A'];
  for (size_t i = 1; i < name.size() && key.size() < length; ++i) {
    // Unlike a vowel, these do not part two letters that have one digit.
    if (name[i] == 'H' || name[i] == 'W') continue;
    const char digit = digits[name[i] - 'A'];
    if (digit != last && digit != '0') key += digit;
    last = digit;
  }
  key.resize(length, '0');
  return key;
}

std::string nysiis(std::string_view text) {
  std::string name = latin_capitals(text);
  respell_nysiis_ends(name);
  std::string key = name.substr(0, 1);
  InterruptTicker ticker;
  for (size_t i = 1; i < name.size(); ++i, ticker.tick()) {
    std::ranges::copy(nysiis_letters(name[i - 1], std::string_view(name).substr(i)), &name[i]);
    if (name[i] != key.back()) key += name[i];
  }
  if (key.size() > 1 && key.ends_with('S')) key.pop_back();
  if (key.size() > 2 && key.ends_with("AY")) key.erase(key.size() - 2, 1);
  if (key.size() > 1 && key.ends_with('A')) key.pop_back();
  return key;
}

std::string cologne(std::string_view text) {
  std::string key;
  char last = 0;
  InterruptTicker ticker;
  for (Spelling s(latin_capitals(text)); s.left() > 0; s.advance(1), ticker.tick()) {
    for (const char digit : cologne_digits(s)) {
      if (digit != last && (digit != '0' || key.empty())) key += digit;
      last = digit;
    }
  }
  return key;
}

std::string metaphone(std::string_view text) {
  std::string letters = latin_capitals(text, true);
  for (const std::string_view first_is_silent : {"AE", "GN", "KN", "PN", "WR"}) {
    if (letters.starts_with(first_is_silent)) letters.erase(0, 1);
  }
  if (letters.starts_with("WH")) letters.erase(1, 1);
  std::string key;
  InterruptTicker ticker;
  for (Spelling s(std::move(letters)); s.left() > 0; s.advance(1), ticker.tick()) {
    key += metaphone_sound(s);
  }
  return key;
}

}  // namespace rinse::similarity
