#include "core/parse/missing.h"

#include "core/parse/lexicon.h"

namespace rinse::parse {
namespace {

constexpr size_t max_bytes = 32;

Missing listed(std::string_view text) {
  static const auto words = [] {
    Lexicon<Missing> lexicon;
    for_each_labelled(
#include "core/parse/words/stand_ins.txt.inc"
        , [&](std::string_view label, std::string_view word) {
          lexicon[word] = label == "sure" ? Missing::sure : Missing::doubtful;
        });
    return lexicon;
  }();
  const Missing* found = words.find(text);
  return found != nullptr ? *found : Missing::no;
}

// A field filled with nines or zeros, as forms that demand an answer get.
Missing filler_digits(std::string_view text) {
  size_t nines = 0;
  size_t zeros = 0;
  size_t marks = 0;
  bool separated = false;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
      case '9': ++nines; break;
      case '0': ++zeros; break;
      case '.': ++marks; break;
      case '-':
      case '/':
      case ')': separated |= at > 0; break;
      case '(':
      case ':':
      case ' ': break;
      default: return Missing::no;
    }
  }
  if (nines > 0 && zeros > 0) return Missing::no;
  if ((separated || marks > 1) && nines + zeros >= 6) return Missing::sure;
  if (marks > 0 || text.find(':') != std::string_view::npos) return Missing::no;
  const bool filled = nines >= (text[0] == '-' ? 2 : 4) || zeros >= 5;
  return filled ? Missing::doubtful : Missing::no;
}

// A spreadsheet's "####" counts, but not stars, which are ratings too.
bool is_only_marks(std::string_view text) {
  return text.find_first_not_of("-?._/ ()#") == std::string_view::npos || text == "…" ||
         text == "\"\"" || text == "''";
}

// Only a few dates among the stand-ins have one of these, and most values that differ from row to
// row do.
bool has_telling_character(std::string_view value) {
  return std::any_of(value.begin(), value.end(),
                     [](char c) { return (c >= '2' && c <= '8') || c == '@'; });
}

bool is_bracketed(std::string_view text) {
  return (text.front() == '(' && text.back() == ')') ||
         (text.front() == '[' && text.back() == ']') ||
         (text.front() == '<' && text.back() == '>') || (text.front() == '-' && text.back() == '-');
}

}  // namespace

Missing missing(std::string_view value) {
  value = trimmed(value);
  if (value.size() > max_bytes) return Missing::no;
  if (has_telling_character(value)) {
    return value.size() == 10 && value[4] == '-' ? listed(value) : Missing::no;
  }
  const Plain plain(value);
  const std::string_view text = plain.text();
  if (text.empty()) return Missing::sure;
  if (!ascii::is_letter(text[0])) {
    if (is_only_marks(text)) return Missing::sure;
    if (const Missing digits = filler_digits(text); digits != Missing::no) return digits;
    if (is_bracketed(text) && listed(trimmed(text.substr(1, text.size() - 2))) != Missing::no) {
      return Missing::sure;
    }
  }
  // The letter case tells a program's output from a person's name.
  if (value == "NaN" || value == "NaT") return Missing::sure;
  return value == "Null" ? Missing::doubtful : listed(text);
}

bool is_word_for_zero(std::string_view value) {
  const WordKey key = key_of(value);
  return key == "nil"_key || key == "nill"_key || key == "nothing"_key || key == "nd"_key;
}

Reason unless_missing(std::string_view value, Reason reason) {
  if (reason == Reason::zero_date) return reason;
  const Missing found = missing(value);
  if (found == Missing::no) return reason;
  const Plain plain(value);
  if (plain.text().empty()) return Reason::blank;
  return found == Missing::sure || ascii::is_letter(plain.text()[0]) ? Reason::stand_in : reason;
}

}  // namespace rinse::parse
