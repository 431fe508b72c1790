#include "core/flow/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace rinse::flow {
namespace {

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

size_t characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_character);
}

// After a dot or AS, even a reserved word is a name.
bool is_label(Phrase phrase, size_t at) {
  return at > 0 && (phrase[at - 1].is(".") || phrase[at - 1].is("as"));
}

}  // namespace

Error ProgramError::located_in(std::string_view program) const {
  constexpr size_t reach = 70;
  const size_t at = std::min(offset_, program.size());
  const std::string_view before = program.substr(0, at);
  const size_t line_start = before.rfind('\n') + 1;
  size_t from = std::max(line_start, at - std::min(at, reach));
  size_t to = std::min({program.find_first_of("\r\n", at), at + reach, program.size()});
  while (from < at && !starts_character(program[from])) ++from;
  while (to < program.size() && !starts_character(program[to])) ++to;

  std::string line(program.substr(from, to - from));
  std::replace(line.begin(), line.end(), '\t', ' ');
  return {code(),
          fmt::format("line {}, column {}: {}", std::count(before.begin(), before.end(), '\n') + 1,
                      characters(before.substr(line_start)) + 1, what()),
          hint(),
          fmt::format("{}\n{}\n{}^", detail().empty() ? "The program says:" : detail(), line,
                      std::string(characters(before.substr(from)), ' '))};
}

void check_count(size_t count, size_t most, std::string_view holder, std::string_view things,
                 size_t offset) {
  if (count <= most) return;
  throw ProgramError(offset, fmt::format("a {} may have at most {} {}", holder, most, things),
                     fmt::format("Split it into two {}s, one reading the other.", holder),
                     sqlstate::program_limit_exceeded);
}

Token symbol(std::string_view text, size_t offset) {
  return {Token::Kind::symbol, std::string(text), std::string(text), offset, text != ")"};
}

Token name_token(std::string_view name, size_t offset) {
  return {Token::Kind::quoted_word, quote_name(name), std::string(name), offset};
}

Tokens cast(Phrase expression, std::string_view type) {
  const size_t offset = expression[0].offset;
  Tokens result = {symbol("(", offset)};
  result.insert(result.end(), expression.begin(), expression.end());
  result.insert(result.end(), {symbol(")", offset), symbol("::", offset), symbol(type, offset)});
  return result;
}

Tokens labelled(Phrase expression, std::string_view name) {
  const size_t offset = expression[0].offset;
  Tokens result = copy_of(expression);
  result.insert(result.end(), {symbol("as", offset), name_token(name, offset)});
  return result;
}

int nesting(Phrase phrase, size_t at) {
  const Token& token = phrase[at];
  if (token.is("(") || token.is("[")) return 1;
  if (token.is(")") || token.is("]")) return -1;
  if (is_label(phrase, at)) return 0;
  return token.is("case") ? 1 : token.is("end") ? -1 : 0;
}

size_t find_outermost(Phrase phrase, FunctionRef<bool(size_t)> test) {
  int depth = 0;
  for (size_t at = 0; at < phrase.size(); ++at) {
    if (depth == 0 && !(phrase[at].is_name() && is_label(phrase, at)) && test(at)) return at;
    depth += nesting(phrase, at);
  }
  return phrase.size();
}

std::vector<Phrase> split(Phrase phrase, std::string_view separator) {
  std::vector<Phrase> parts;
  if (phrase.empty()) return parts;
  size_t start = 0;
  bool in_between = false;
  find_outermost(phrase, [&](size_t at) {
    if (phrase[at].is("between")) {
      in_between = true;
    } else if (in_between && phrase[at].is("and")) {
      in_between = false;
    } else if (phrase[at].is(separator)) {
      parts.push_back(phrase.subspan(start, at - start));
      start = at + 1;
    }
    return false;
  });
  parts.push_back(phrase.subspan(start));
  return parts;
}

namespace {

bool is_one_group(Phrase phrase) {
  return phrase.size() >= 2 && phrase.front().is("(") &&
         find_outermost(phrase, [](size_t at) { return at > 0; }) == phrase.size();
}

}  // namespace

Phrase unwrapped(Phrase phrase) {
  while (is_one_group(phrase)) {
    const Phrase inner = phrase.subspan(1, phrase.size() - 2);
    const auto needs_them = [&](size_t at) {
      const Token& token = inner[at];
      return token.is("select") || token.is("values") || token.is("table") || token.is("union") ||
             token.is("except") || token.is("intersect") || token.is(",");
    };
    if (inner.empty() || find_outermost(inner, needs_them) < inner.size()) break;
    phrase = inner;
  }
  return phrase;
}

std::vector<Phrase> conjuncts(Phrase condition) {
  if (condition.empty()) return {};
  condition = unwrapped(condition);
  const std::vector<Phrase> parts = split(condition, "and");
  const bool broken = std::any_of(parts.begin(), parts.end(), [](Phrase p) { return p.empty(); });
  if (parts.size() == 1 || broken || split(condition, "or").size() > 1) return {condition};
  std::vector<Phrase> all;
  for (const Phrase part : parts) {
    for (const Phrase inner : conjuncts(part)) all.push_back(inner);
  }
  return all;
}

bool is_bare_name(Phrase phrase, size_t at) {
  if (!phrase[at].is_name() || is_label(phrase, at)) return false;
  if (at > 0 && phrase[at - 1].is("::")) return false;
  if (at > 1 && phrase[at - 2].is("extract") && phrase[at - 1].is("(")) return false;
  if (at + 1 == phrase.size()) return true;
  const Token& next = phrase[at + 1];
  return !next.is("(") && !next.is(".") && !next.is("=>") && next.kind != Token::Kind::string;
}

size_t count_conditions(Phrase phrase) {
  if (phrase.empty()) return 0;
  return 1 + std::count_if(phrase.begin(), phrase.end(),
                           [](const Token& t) { return t.is("and") || t.is("or"); });
}

bool same_tokens(Phrase a, Phrase b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Token& x, const Token& y) {
    return x.is_name() && y.is_name() ? x.value == y.value : x.text == y.text;
  });
}

std::optional<Call> as_call(Phrase phrase) {
  phrase = unwrapped(phrase);
  Call call;
  if (phrase.size() > 2 && phrase[0].is_name() && phrase[1].is(".")) {
    call.schema = phrase[0].value;
    phrase = phrase.subspan(2);
  }
  if (phrase.empty() || !phrase[0].is_name() || !is_one_group(phrase.subspan(1))) return {};
  call.name = phrase[0].value;
  call.arguments = split(phrase.subspan(2, phrase.size() - 3), ",");
  return call;
}

void Allowance::spend(Phrase phrase, size_t offset) {
  for (const Token& token : phrase) spent_ += token.text.size();
  if (spent_ <= 1 << 20) return;
  throw ProgramError(offset,
                     "this is over 1 MB once its parameters, flows or variables are written out",
                     "Move a part of it into a table, a function or an earlier step.",
                     sqlstate::program_limit_exceeded);
}

Tokens substituted(Phrase phrase, Allowance& allowance,
                   FunctionRef<const Tokens*(const std::string&)> meaning) {
  Tokens result;
  for (size_t at = 0; at < phrase.size(); ++at) {
    const Token& token = phrase[at];
    const Tokens* replacement = is_bare_name(phrase, at) ? meaning(token.value) : nullptr;
    if (replacement == nullptr) {
      result.push_back(token);
      continue;
    }
    allowance.spend(*replacement, token.offset);
    const bool is_column = replacement->size() == 3 && (*replacement)[1].is(".");
    const size_t first = result.size();
    if (!is_column) result.push_back(symbol("(", token.offset));
    result.insert(result.end(), replacement->begin(), replacement->end());
    if (!is_column) result.push_back(symbol(")", token.offset));
    result[first].after_space = token.after_space;
    result[first + 1].after_space = false;
  }
  return result;
}

std::string sql_of(Phrase phrase) {
  std::string sql;
  for (const Token& token : phrase) {
    if (token.after_space && !sql.empty()) sql += ' ';
    sql += '\0' + std::to_string(token.offset) + '\0' + token.text;
  }
  return sql;
}

Unmarked::Unmarked(std::string_view marked) {
  for (size_t mark = 0; (mark = marked.find('\0')) != std::string_view::npos;) {
    sql_ += marked.substr(0, mark);
    size_t offset = 0;
    const char* end = std::from_chars(&marked[mark + 1], &marked.back(), offset).ptr;
    origins_.emplace_back(sql_.size(), offset);
    marked.remove_prefix(end + 1 - marked.data());
  }
  sql_ += marked;
}

std::optional<size_t> Unmarked::origin(size_t byte) const {
  const auto after = std::partition_point(origins_.begin(), origins_.end(),
                                          [&](const auto& origin) { return origin.first <= byte; });
  if (after == origins_.begin()) return {};
  return std::prev(after)->second;
}

void append(std::string& list, std::string_view item, std::string_view separator) {
  if (!list.empty()) list += separator;
  list += item;
}

}  // namespace rinse::flow
