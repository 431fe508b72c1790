#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/discover/rule.h"
#include "core/format/review.h"
#include "core/semantics/reading.h"

// Writing a cleaning flow from the data.
namespace rinse::advise {

struct Facts {
  discover::Declared::Type type = discover::Declared::Type::text;
  // As a cast names it.
  std::string sql_type = "text";
  // It is part of the primary key, and so stays as it is.
  bool is_key = false;
  format::Review review = {};
  // Of the source's column.
  semantics::Declared declared = {};
  semantics::Setting stated = {};

  bool is_fixed() const { return is_key || stated.leave_alone; }
  bool is_stated() const { return !stated.reads_as.empty(); }
};

// One of the owner's rules on a source.
struct OwnRule {
  std::string name;
  // SQL on the source's columns, which a bad row makes false.
  std::string condition;
  std::string complaint;
  std::vector<std::string> columns;
  // Why a flow cannot apply it, if it cannot.
  std::string obstacle = {};
};

// A table, as the steps written so far would leave it.
struct Sheet {
  std::string name;
  // The source's qualified name, and what the next step reads: at first the same.
  std::string source;
  std::string input;
  std::vector<Column> columns = {};
  // By column.
  std::vector<Facts> facts = {};
  // Each row has its own.
  Column keys = {};
  // Ends the names of its steps, to tell them from another source's.
  std::string suffix = {};
  std::vector<OwnRule> rules = {};
  semantics::TableSetting stated = {};

  size_t rows() const { return keys.rows(); }
  bool is_text(size_t column) const { return facts[column].type == discover::Declared::Type::text; }
};

struct Options {
  // Qualified and quoted.
  std::string target;

  // Nobody was born after it.
  int this_year;
  // These settle only what a column leaves open.
  parse::DateOrder date_order = parse::DateOrder::unknown;
  parse::DecimalMark decimal_mark = parse::DecimalMark::unknown;
  // Overrides the judgement of whether rows that match are duplicates.
  std::optional<bool> merge = {};
};

using semantics::Doubt;

struct Suggestion {
  std::string program;
  std::vector<Doubt> doubts;
};

Suggestion suggest_flow(std::vector<Sheet> sources, const Options& options);

// Whether the program is just as suggest_flow wrote it.
bool is_unedited(std::string_view program);

}  // namespace rinse::advise
