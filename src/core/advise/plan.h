#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/advise/sheet.h"
#include "core/flow/duplicates.h"
#include "core/flow/repair_table.h"
#include "core/merge/plan.h"
#include "core/semantics/reading_forms.h"

// What a cleaning flow is to do, with the fitted models and the evidence. The members of each
// struct are in the order of the steps.
namespace rinse::advise {

using Names = std::vector<std::string>;

struct Evidence : semantics::Occurrences {
  // 3 stand-ins, such as "N/A"
  std::string told(std::string_view noun) const;
};

struct NamedColumn {
  std::string name;
  std::string sql_type;
  bool is_text;
};

struct Renamed {
  std::string name;
  std::string new_name;
};

struct Mending {
  struct Cells {
    uint64_t count;
    std::string example;
  };

  // By column, and then by stage.
  Vector<flow::ListedRepair> repairs;
  // They are too many for the program, and go into Options::repairs_table.
  bool is_stored = false;
  // The cells that they change, by column and kind.
  std::map<std::pair<std::string, repair::Fault>, Cells> cells;
  uint64_t left_for_review = 0;
};

// Rows of one sort that are no records: those that have one of the values in the column, if there
// is a column, and nothing in the blank ones.
struct NonRecords {
  std::string column;
  Names values;
  // For the table of exceptions, and for the program's comment.
  std::string_view reason;
  std::string evidence;
  Names blank = {};
};

// The formats that a column's owner has marked as violating.
struct BadFormats {
  NamedColumn column;
  std::map<format::Style, Names> formats = {};
  uint64_t rows = 0;
};

struct Typing {
  // As it is before.
  NamedColumn column;
  semantics::Reading reading;
  Evidence misfits = {};
};

struct SourcePlan {
  // As in Sheet.
  std::string name;
  std::string source;
  std::string suffix;
  uint64_t rows;

  // The columns of a copy, if a flow cannot read the source itself.
  std::optional<std::vector<Renamed>> copy = {};
  Mending mending = {};
  // The rows that have a value in extra_column, if there is one.
  std::optional<uint64_t> misshapen = {};
  std::vector<NonRecords> non_records = {};
  std::vector<BadFormats> bad_formats = {};
  // The owner's rules on single rows, and those that compare rows.
  std::vector<OwnRule> checks = {};
  std::vector<OwnRule> comparisons = {};
  std::vector<Typing> types = {};
  std::vector<Doubt> doubts = {};

  bool tidies() const;
  bool converts() const;
  std::string last_step() const;
};

// Where a merged row gets some columns from. Several come from one member.
struct Survivor {
  std::vector<size_t> columns;
  merge::Keep keep;
  // The column that ranks the members, for Keep::latest.
  std::optional<size_t> by = {};
  // For several columns: a name that no column has.
  std::string variable = {};
};

struct Merging {
  // A CLUSTERING needs the name "cluster".
  std::optional<Renamed> renamed = {};
  std::vector<NamedColumn> columns = {};
  Names compared = {};
  // As JSON. It has the weights and keys, and a run counts its own rows' frequencies. Empty if
  // each run is to learn it.
  std::string model = {};
  // The user has said that rows which match are duplicates.
  bool takes_all = false;
  uint64_t rows = 0;
  flow::KnownDuplicates duplicates = {};
  std::vector<Survivor> survivors = {};
};

// A column of names or addresses, whose parts are added beside it.
struct Split {
  std::string column;
  std::string_view parser;
  std::string_view why;
  std::string variable;
  // Each part, with the name of its column.
  std::vector<Renamed> parts = {};
};

// What is left for a person: a cell, a whole row, or without a key a whole column.
struct OpenQuestion {
  Cell key;
  Cell column;
  Cell value;
  Cell suggestion;
  std::optional<double> confidence;
  std::string_view kind;
  std::string_view reason;
};

// They may go to a temporary file.
class OpenQuestions {
 public:
  // Copies the texts.
  void add(const OpenQuestion& question);
  // Drops those about the rows whose keys have these hashes.
  void withdraw(std::span<const uint64_t> hashes);
  void for_each(FunctionRef<void(const OpenQuestion&)> visit) const;

 private:
  Spool<spill::Entry> all_;
  // Sorted.
  Vector<uint64_t> withdrawn_;
};

struct Plan {
  std::vector<SourcePlan> sources;
  // Of all the rows that reach the merging: the name for messages, and the step that has them.
  std::string name;
  std::string input;
  // The step that puts several sources together.
  Suggestion together;
  std::optional<Merging> merging;
  // Why there is no merging, as a clause; and the rows that stay although they match.
  std::string why_unmerged;
  std::vector<Doubt> doubts;
  std::vector<Split> splits;
  // The sources are large enough for that to pay.
  bool keeps_views = false;
  OpenQuestions questions;
};

// Where the client's import marks a row that has too many or too few fields.
constexpr std::string_view extra_column = "rinse_extra";

}  // namespace rinse::advise
