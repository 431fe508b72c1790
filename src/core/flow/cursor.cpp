#include "core/flow/cursor.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/ascii.h"

namespace rinse::flow {
namespace {

// How many tokens the words are, or 0 when the phrase does not start with them.
size_t match(Phrase phrase, std::string_view words) {
  size_t count = 0;
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (count == phrase.size() || !phrase[count].is(word)) return 0;
    ++count;
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
  return count;
}

bool starts_ending(Phrase rest) {
  return match(rest, "on exception") + match(rest, "on failure") + match(rest, "max exceptions") >
             0 ||
         // A reserved word, so the semicolon before it was forgotten.
         match(rest, "create") > 0;
}

}  // namespace

bool Cursor::starts_clause(Phrase rest) {
  if (rest.size() > 2 && rest[0].is("let") && rest[1].is_name() && rest[2].is("=")) return true;
  for (const char* words : {"for", "where", "check", "select", "by", "union", "group by",
                            "order by", "having", "limit", "join"}) {
    if (match(rest, words) > 0) return true;
  }
  return starts_ending(rest);
}

bool Cursor::sees(std::string_view words) const { return match(rest(), words) > 0; }

bool Cursor::accept(std::string_view words) {
  const size_t count = match(rest(), words);
  at_ += count;
  return count > 0;
}

void Cursor::expect(std::string_view words) {
  if (accept(words)) return;
  std::string shown(words);
  std::transform(shown.begin(), shown.end(), shown.begin(), ascii::to_upper);
  expected(ascii::is_letter(shown[0]) ? shown : in_quotes(shown));
}

void Cursor::expect_end() const {
  if (!done()) expected("a semicolon");
}

void Cursor::expected(std::string_view what) const {
  throw ProgramError(
      done() ? offset() + tokens_.back().text.size() : offset(),
      fmt::format("expected {}, but {}", what,
                  done() ? "the statement ends" : "found " + in_quotes(rest()[0].text)),
      std::string(usage_));
}

const Token& Cursor::name(std::string_view what) {
  if (done() || !tokens_[at_].is_name() || sees("from") || sees("as") || sees("select") ||
      sees("where")) {
    expected(what);
  }
  return tokens_[at_++];
}

Tokens Cursor::qualified_name(std::string_view what) {
  const size_t start = at_;
  name(what);
  if (accept(".")) name(what);
  return copy_of(tokens_.subspan(start, at_ - start));
}

Names Cursor::names(std::string_view what) {
  Names names;
  expect("(");
  do {
    names.push_back(name(what).value);
  } while (accept(","));
  expect(")");
  return names;
}

double Cursor::number(std::string_view what) {
  double number = 0;
  if (done()) expected(what);
  const std::string& text = tokens_[at_].value;
  const char* end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, number);
  if (tokens_[at_].is_name() || read.ptr != end || read.ec != std::errc() || !(number >= 0)) {
    expected(what);
  }
  ++at_;
  return number;
}

int Cursor::count(std::string_view what, int most) {
  const std::string wanted = fmt::format("{} from 1 to {}", what, most);
  const double count = number(wanted);
  if (count < 1 || count > most || count != static_cast<int>(count)) {
    --at_;
    expected(wanted);
  }
  return static_cast<int>(count);
}

Phrase Cursor::group() {
  if (!sees("(")) expected("\"(\"");
  const size_t length = find_outermost(rest(), [](size_t at) { return at > 0; });
  at_ += length;
  return tokens_.subspan(at_ - length + 1, length - 2);
}

Tokens Cursor::take(size_t count, std::string_view what) {
  if (count == 0) expected(what);
  at_ += count;
  return copy_of(tokens_.subspan(at_ - count, count));
}

Tokens Cursor::expression(std::string_view what, std::string_view stop) {
  const Phrase ahead = rest();
  const auto ends = [&](size_t at) {
    return ahead[at].is(",") || ahead[at].is(stop) || starts_clause(ahead.subspan(at));
  };
  return take(find_outermost(ahead, ends), what);
}

Tokens Cursor::query() {
  const Phrase ahead = rest();
  return take(find_outermost(ahead, [&](size_t at) { return starts_ending(ahead.subspan(at)); }),
              "a query");
}

}  // namespace rinse::flow
