#include "client/sheets/cells/answer.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/base/ascii.h"

namespace rinse::client::sheets {
namespace {

// A spreadsheet saves true and false in its own language.
constexpr std::array<std::pair<Word, std::string_view>, 11> words = {{
    {Word::none, "||-|?|??|skip|later|maybe|unsure|not sure|"},
    {Word::yes,
     "|y|yes|yep|ok|okay|accept|accepted|approve|approved|agree|true|t|1|1.0|j|ja|oui|si|sí|sì|sim|"
     "wahr|vrai|verdadero|verdadeiro|vero|waar|"},
    {Word::tick, "|✓|✔|✔️|☑|✅|√|"},
    {Word::cross, "|x|"},
    {Word::no,
     "|n|no|nope|reject|rejected|false|f|0|0.0|nein|non|nee|não|falsch|faux|falso|onwaar|✗|✘|❌|"},
    {Word::keep, "|keep|leave|as is|"},
    {Word::clear, "|clear|empty|blank|"},
    {Word::dismiss, "|dismiss|dismissed|discard|drop|"},
    {Word::retry, "|retry|again|try again|"},
    {Word::same, "|same|match|duplicate|dup|dupe|merge|"},
    {Word::different, "|different|diff|differ|distinct|not same|not the same|no match|"},
}};

// What a spreadsheet's autocorrection makes of a double quote.
constexpr std::array<std::string_view, 6> quotes = {"\"", "“", "”", "„", "«", "»"};
constexpr std::array<std::string_view, 7> spaces = {" ",      "\t",     "\r",    "\n",
                                                    "\u00A0", "\u202F", "\u200B"};

// Each takes one of the marks off the text, if it can.
bool take_first(std::string_view& text, std::span<const std::string_view> marks) {
  const auto mark = std::find_if(marks.begin(), marks.end(),
                                 [&](std::string_view one) { return text.starts_with(one); });
  if (mark != marks.end()) text.remove_prefix(mark->size());
  return mark != marks.end();
}

bool take_last(std::string_view& text, std::span<const std::string_view> marks) {
  const auto mark = std::find_if(marks.begin(), marks.end(),
                                 [&](std::string_view one) { return text.ends_with(one); });
  if (mark != marks.end()) text.remove_suffix(mark->size());
  return mark != marks.end();
}

// As in '007 and '=1, where it only says that text follows; but not in '90s or 't Hooft.
bool has_text_mark(std::string_view text) {
  if (text.size() < 2 || text[0] != '\'') return false;
  return text.find_first_of("=+-@") == 1 ||
         text.find_first_not_of("0123456789.,:/-+ ", 1) == std::string_view::npos;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (take_first(text, spaces) || take_last(text, spaces)) continue;
  return text;
}

Word word_of(std::string_view answer) {
  if (answer.find('|') != std::string_view::npos) return Word::unknown;
  std::string word = new_value_of(answer).text;
  if (word.size() > 1 && (word.back() == '.' || word.back() == '!')) word.pop_back();
  std::transform(word.begin(), word.end(), word.begin(), ascii::to_lower);
  for (const auto& [meaning, spellings] : words) {
    if (spellings.find('|' + word + '|') != std::string_view::npos) return meaning;
  }
  return Word::unknown;
}

NewValue new_value_of(std::string_view cell) {
  const std::string_view text = trimmed(cell);
  std::string_view inner = text;
  if (take_first(inner, quotes) && take_last(inner, quotes)) {
    // The quotes of "Ann" and "Bo" are the value's own; ""Bo"" has both kinds.
    const bool has_own = std::any_of(quotes.begin(), quotes.end(), [&](std::string_view quote) {
      return inner.find(quote) != std::string_view::npos;
    });
    std::string_view rest = inner;
    if (!has_own || take_first(rest, quotes)) return {std::string(inner), true};
  }
  return {std::string(text.substr(has_text_mark(text) ? 1 : 0)), false};
}

}  // namespace rinse::client::sheets
