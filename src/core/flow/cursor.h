#pragma once

#include "core/flow/program.h"

namespace rinse::flow {

// Reads one statement from left to right. `usage` is the hint of its syntax errors.
class Cursor {
 public:
  Cursor(Phrase statement, std::string_view usage) : tokens_(statement), usage_(usage) {}

  void set_usage(std::string_view usage) { usage_ = usage; }
  Phrase statement() const { return tokens_; }
  Phrase rest() const { return tokens_.subspan(at_); }
  bool done() const { return at_ == tokens_.size(); }
  size_t offset() const { return tokens_[std::min(at_, tokens_.size() - 1)].offset; }

  // `words` are keywords or symbols with spaces between.
  bool sees(std::string_view words) const;
  bool accept(std::string_view words);
  void expect(std::string_view words);
  void expect_end() const;
  [[noreturn]] void expected(std::string_view what) const;

  const Token& name(std::string_view what);
  Tokens qualified_name(std::string_view what);
  // In parentheses.
  Names names(std::string_view what);
  double number(std::string_view what);
  int count(std::string_view what, int most);
  // What a pair of parentheses holds.
  Phrase group();
  // Up to the next clause, or to `stop`.
  Tokens expression(std::string_view what, std::string_view stop = {});
  // Up to the clauses that may end any step.
  Tokens query();
  bool sees_clause() const { return starts_clause(rest()); }

 private:
  static bool starts_clause(Phrase rest);
  Tokens take(size_t count, std::string_view what);

  Phrase tokens_;
  std::string_view usage_;
  size_t at_ = 0;
};

// A CREATE of one of the five kinds, ADD TO DICTIONARY, LOAD or PUBLISH.
Step parse_step(Cursor& cursor);

}  // namespace rinse::flow
