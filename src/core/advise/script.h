#pragma once

#include <string>
#include <vector>

#include "core/advise/plan.h"
#include "core/base/sql_text.h"

namespace rinse::advise {

// A line of a step, below the evidence for it.
struct Line {
  std::string sql;
  std::string why = {};
};

struct Step {
  std::string name;
  std::string why;
  // LET and CHECK.
  std::vector<Line> clauses = {};
  std::vector<Line> select = {};
};

// The program in the making. Whatever a comment quotes, it stays a comment.
class Script {
 public:
  explicit Script(const Options& wishes) : options(wishes) {}

  std::string name(std::string_view column) const;
  std::string text(std::string_view value) const { return quote_text(value); }

  // Starts a paragraph.
  void say(std::string_view words);
  void comment(std::string_view words, size_t indent);
  void write(const Line& line, size_t indent = 0);
  void write_list(const std::vector<Line>& items, size_t indent, std::string_view end);
  // A MAPPING or MERGING. Returns its name.
  std::string write(std::string_view kind, const Step& step, std::string_view from);
  // Both a comment and a NOTICE.
  void doubt(std::string_view table, const Doubt& doubt);
  void doubt(const Sheet& sheet, std::string_view message, std::string hint) {
    doubt(sheet.name, {std::string(message), std::move(hint)});
  }
  // What another script has written.
  void append(const Suggestion& part);

  Suggestion finish() { return std::move(result_); }

  const Options& options;

 private:
  Suggestion result_;
};

// "1 row", "2 rows"
std::string counted(uint64_t count, std::string_view noun);
// Short, and in quotes.
std::string shown(Cell value);
// A list that is broken into lines, each after the first with this indent.
std::string wrapped(const std::vector<std::string>& items, size_t indent);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

}  // namespace rinse::advise
