#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/discover/rule.h"
#include "core/flow/verdicts.h"
#include "core/format/review.h"
#include "core/repair/examination.h"
#include "core/semantics/reading.h"

// What a plan is made from.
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
  // The unit or currency that its values have lost, or empty.
  std::string unit = {};

  bool is_fixed() const { return is_key || stated.leave_alone; }
  bool is_stated() const { return !stated.reads_as.empty(); }
};

// One of the owner's rules on a source.
struct OwnRule {
  enum class Kind { check, unique, references, determines };

  std::string name;
  Kind kind;
  // Of a check: SQL on the source's columns, which a bad row makes false.
  std::string condition;
  std::string complaint;
  // Of DETERMINES, the last is the dependent one.
  std::vector<std::string> columns;
  // Of REFERENCES. The table's name is qualified and quoted.
  std::string other_table = {};
  std::vector<std::string> other_columns = {};
  // Why a flow cannot apply it, if it cannot.
  std::string obstacle = {};
};

// A table, with the models that have been fitted so far applied to it.
struct Sheet {
  std::string name;
  // The source's qualified name, and the last step that the plan has for it.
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
  flow::Verdicts verdicts = {};
  // The hashes of the keys of the rows that have been set aside.
  Vector<uint64_t> set_aside = {};
  // Its rows are only some of the source's.
  bool is_sample = false;
  // While its records are planned, this then shows them all, as they were read.
  using RowsVisitor = FunctionRef<void(std::span<const Column> columns, const Column& keys)>;
  std::function<void(RowsVisitor)> for_each_part = {};

  size_t rows() const { return keys.rows(); }
  bool is_text(size_t column) const { return facts[column].type == discover::Declared::Type::text; }
};

// A source of any size that has been examined for repairs.
class ExaminedSource {
 public:
  using PartVisitor = FunctionRef<void(std::vector<Column> columns, Column keys)>;

  struct Suspect {
    // Of its row, if the source is whole.
    uint64_t place;
    Cell key;
    size_t column;
    Cell value;
    const repair::Finding& finding;
    bool is_in_non_record;
  };

  virtual uint64_t rows() const = 0;
  // Of all its rows or of an even sample, which is the same whatever the memory.
  virtual const repair::Examination& examination() const = 0;
  virtual const Column& keys() const = 0;
  bool is_whole() const { return keys().rows() == rows(); }
  // These are about all its rows.
  virtual repair::Model model() const = 0;
  virtual void for_each_suspect(FunctionRef<void(const Suspect&)> visit) const = 0;
  // Unless it is whole. Each part is an even sample.
  virtual void for_each_part(PartVisitor visit) const = 0;
  // Then only rows() and for_each_part() are left.
  virtual void drop_examination() = 0;

 protected:
  ~ExaminedSource() = default;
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
  // Nothing but the owner's word changes what a value means, or merges rows.
  bool form_only = false;
  // Where the caller will store repairs that are too many for a program, if it can.
  std::string repairs_table = {};
};

using semantics::Doubt;

struct Suggestion {
  std::string program;
  std::vector<Doubt> doubts;
};

}  // namespace rinse::advise
