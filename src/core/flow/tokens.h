#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/function_ref.h"
#include "core/base/sql_text.h"

// Runs of SQL tokens. A flow's expressions are PostgreSQL's, so they are never parsed here: they
// are cut at commas and keywords, and written out again.
namespace rinse::flow {

struct Token {
  enum class Kind { word, quoted_word, string, constant, symbol };

  Kind kind = Kind::symbol;
  // As it goes into SQL.
  std::string text;
  // A name after case folding, or a string without its quotes. Otherwise the text.
  std::string value;
  // In bytes from the start of the program.
  size_t offset = 0;
  bool after_space = true;
  // Came in through a parameter, so it means what it meant to the caller.
  bool from_argument = false;

  bool is_name() const { return kind == Kind::word || kind == Kind::quoted_word; }
  // Whether it is this keyword, given in lower case, or this symbol.
  bool is(std::string_view keyword) const {
    return (kind == Kind::word || kind == Kind::symbol) && value == keyword;
  }
};

using Tokens = std::vector<Token>;
using Phrase = std::span<const Token>;

constexpr int syntax_error = sqlstate::pack("42601");

// An error that belongs to a place in the program.
class ProgramError : public Error {
 public:
  ProgramError(size_t offset, const Error& error) : Error(error), offset_(offset) {}
  ProgramError(size_t offset, std::string message, std::string hint, int code = syntax_error)
      : Error(code, std::move(message), std::move(hint)), offset_(offset) {}

  size_t offset() const { return offset_; }
  // With the line and column in the message, and that line in the detail.
  Error located_in(std::string_view program) const;

 private:
  size_t offset_;
};

// Raises a ProgramError if there are more `things` than `holder` may have.
void check_count(size_t count, size_t most, std::string_view holder, std::string_view things,
                 size_t offset);

Token symbol(std::string_view text, size_t offset);
Token name_token(std::string_view name, size_t offset);
// These take an expression, which is not empty.
Tokens cast(Phrase expression, std::string_view type);
Tokens labelled(Phrase expression, std::string_view name);
inline Tokens copy_of(Phrase phrase) { return {phrase.begin(), phrase.end()}; }

// +1 for an opening bracket or CASE, -1 for a closing one or END.
int nesting(Phrase phrase, size_t at);
// The first token outside all brackets that passes the test, or the phrase's size.
size_t find_outermost(Phrase phrase, FunctionRef<bool(size_t)> test);
// Cuts at a comma, AND or OR outside all brackets.
std::vector<Phrase> split(Phrase phrase, std::string_view separator);
// Without the parentheses that enclose all of it, unless they belong to a subquery.
Phrase unwrapped(Phrase phrase);
// The conditions that must all hold.
std::vector<Phrase> conjuncts(Phrase condition);
// Whether the token could be a column or variable: not a field, function, type or label.
bool is_bare_name(Phrase phrase, size_t at);
// Those that AND and OR join, at any depth.
size_t count_conditions(Phrase phrase);
bool same_tokens(Phrase a, Phrase b);

struct Call {
  std::string schema;
  std::string name;
  std::vector<Phrase> arguments;
};
// When the whole phrase is one function call.
std::optional<Call> as_call(Phrase phrase);

// Bounds what grows as names are replaced by what they stand for, which can double at each level.
class Allowance {
 public:
  // Raises a ProgramError once the phrases add up to over 1 MB.
  void spend(Phrase phrase, size_t offset);

 private:
  size_t spent_ = 0;
};

// Puts the phrase that `meaning` gives, as one operand, for each bare name that has one.
Tokens substituted(Phrase phrase, Allowance& allowance,
                   FunctionRef<const Tokens*(const std::string&)> meaning);

// SQL in which each token is marked with its place in the program, so that PostgreSQL's errors
// can point there. Marks hold NUL bytes, which no text of a user can.
std::string sql_of(Phrase phrase);

// Marked SQL, taken apart.
class Unmarked {
 public:
  explicit Unmarked(std::string_view marked);

  const std::string& sql() const { return sql_; }
  // The place in the program of the last token that starts at or before this byte of the SQL.
  std::optional<size_t> origin(size_t byte) const;

 private:
  std::string sql_;
  std::vector<std::pair<size_t, size_t>> origins_;
};

inline std::string text_of(Phrase phrase) { return Unmarked(sql_of(phrase)).sql(); }

// Adds an item to a list in the making.
void append(std::string& list, std::string_view item, std::string_view separator = ", ");

}  // namespace rinse::flow
