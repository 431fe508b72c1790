#include "core/dictionary/phrases.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/parse/plain.h"
#include "core/text/fold.h"
#include "core/text/words.h"

namespace rinse::dictionary {
namespace {

using text::next_token;

void append_to_key(std::string& key, std::string_view token) {
  if (!key.empty()) key += ' ';
  std::string folded = text::fold(token);
  for (size_t at = 0; (at = folded.find("’", at)) != std::string::npos;)
    folded.replace(at, 3, 1, '\'');
  key += folded;
}

// Punctuation that only parted a dropped phrase from the rest: "Acme, Inc."
bool is_parting(std::string_view token) {
  return token == "," || token == "-" || token == ":" || token == ";";
}

// A dot after an abbreviation belongs to it.
size_t after_dot(std::string_view value, size_t end) {
  return end < value.size() && value[end] == '.' ? end + 1 : end;
}

}  // namespace

std::string key_of(std::string_view phrase) {
  std::string key;
  size_t tokens = 0;
  for (auto token = next_token(phrase, 0); token; token = next_token(phrase, token->end)) {
    if (phrase.size() > max_phrase_bytes || ++tokens > max_phrase_tokens) {
      throw Error(sqlstate::program_limit_exceeded,
                  fmt::format("the phrase {} is too long", in_quotes(phrase)),
                  fmt::format("A phrase has at most {} words and symbols, and {} bytes.",
                              max_phrase_tokens, max_phrase_bytes));
    }
    append_to_key(key, token->in(phrase));
  }
  return key;
}

void Phrases::add(std::string_view phrase, Cell replacement) {
  const std::string key = key_of(phrase);
  const auto entry_of = [&](size_t length) -> Entry& {
    const Code code = keys_.add(std::string_view(key).substr(0, length));
    entries_.resize(keys_.size());
    return entries_[code];
  };
  for (size_t at = 0; (at = key.find(' ', at)) != std::string::npos; ++at) {
    entry_of(at).goes_on = true;
  }
  Entry& entry = entry_of(key.size());
  entry.is_phrase = !key.empty();
  entry.replacement = is_null(replacement) ? replacement : replacements_.copy(replacement);
}

std::optional<Phrases::Match> Phrases::match_at(std::string_view value, size_t start) const {
  std::optional<Match> longest;
  std::string key;
  for (auto token = next_token(value, start); token; token = next_token(value, token->end)) {
    if (token->end - token->start > max_phrase_bytes) break;
    append_to_key(key, token->in(value));
    const auto code = keys_.find(key);
    if (!code) break;
    const Entry& entry = entries_[*code];
    if (entry.is_phrase) longest = Match{token->end, entry.replacement};
    if (!entry.goes_on) break;
  }
  return longest;
}

// `replace` gives a match's new text: NULL to keep it, empty to drop it with the space beside it.
template <typename Replace>
std::string Phrases::rewrite(std::string_view value, const Replace& replace) const {
  constexpr size_t max_result_bytes = (size_t{1} << 30) - 8;
  std::string result;
  size_t copied = 0;
  size_t at = 0;
  for (; const auto token = next_token(value, at); check_interrupts()) {
    const auto match = match_at(value, token->start);
    at = match ? match->end : token->end;
    const Cell replacement = match ? replace(*match) : Cell();
    if (is_null(replacement)) continue;
    result += value.substr(copied, token->start - copied);
    if (replacement.empty() || replacement.size() > at - token->start ||
        replacement.ends_with('.')) {
      at = after_dot(value, at);
    }
    if (replacement.empty()) {
      const bool starts_clause = result.empty() || result.back() == '(';
      while (starts_clause && at < value.size() && ascii::is_space(value[at])) ++at;
      const bool word_follows = at < value.size() && ascii::is_alphanumeric(value[at]);
      while (!word_follows && !result.empty() && ascii::is_space(result.back())) result.pop_back();
    } else {
      // "R&D" and "St.Louis" need spaces once their parts are words.
      const auto touch = [](char a, char b) {
        return ascii::is_alphanumeric(a) && ascii::is_alphanumeric(b);
      };
      if (!result.empty() && touch(result.back(), replacement.front())) result += ' ';
      result += replacement;
      if (at < value.size() && touch(replacement.back(), value[at])) result += ' ';
    }
    copied = at;
    if (result.size() > max_result_bytes) {
      throw Error(sqlstate::program_limit_exceeded, "the translation is longer than a text can be");
    }
  }
  return result += value.substr(copied);
}

std::string Phrases::translate(std::string_view value) const {
  return rewrite(value, [](const Match& match) { return match.replacement; });
}

size_t Phrases::start_of_kept(std::string_view value) const {
  size_t at = 0;
  for (; const auto token = next_token(value, at); check_interrupts()) {
    if (const auto match = match_at(value, token->start)) {
      at = after_dot(value, match->end);
    } else if (at > 0 && is_parting(token->in(value))) {
      at = token->end;
    } else {
      break;
    }
  }
  return at;
}

size_t Phrases::end_of_kept(std::string_view value) const {
  size_t end = 0;
  bool dropping = false;
  for (size_t at = 0; const auto token = next_token(value, at); check_interrupts()) {
    const auto match = match_at(value, token->start);
    at = after_dot(value, match ? match->end : token->end);
    if (match) {
      dropping = true;
    } else if (!is_parting(token->in(value))) {
      dropping = false;
      end = at;
    }
  }
  return dropping ? end : value.size();
}

std::string Phrases::drop(std::string_view value, Place place) const {
  if (place != Place::start) value = value.substr(0, end_of_kept(value));
  if (place != Place::end) value.remove_prefix(start_of_kept(value));
  value = parse::trimmed(value);
  if (place != Place::anywhere) return std::string(value);
  return rewrite(value, [](const Match&) { return Cell(""); });
}

}  // namespace rinse::dictionary
