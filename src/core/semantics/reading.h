#pragma once

#include <string>
#include <vector>

#include "core/profile/inferred_type.h"
#include "core/semantics/describe.h"
#include "core/semantics/reading_values.h"

// How a column is read: its type, and the conventions that settle values such as 03/04/45 and
// 1,234.
//
// One pass over the values counts how they are written (reading_forms). A convention comes from the
// owner, else from the values that can be read in one way only, else from the columns beside it.
// The column gets the type that most of its values have, unless that would lose something: a
// leading zero, a second currency, or the row of a value such as "1968-69". The result is a Reader
// (reading_values), which refuses in a later delivery what would have kept the column as text.
namespace rinse::semantics {

// What a call adds to a column's description.
struct ReadingOptions {
  // These outrank the owner's setting, but settle only what the column's values leave open.
  parse::DateOrder date_order = parse::DateOrder::unknown;
  parse::DecimalMark decimal_mark = parse::DecimalMark::unknown;
  // Nobody was born after it.
  std::optional<int> this_year = {};
};

// What the data cannot settle, and how its owner can.
struct Doubt {
  std::string message;
  std::string hint;
};

struct Reading {
  // As a cast names it.
  std::string sql_type = "text";
  // Whether that is another type than the column has.
  bool converts = false;
  // What the reader gives. Where that is not `sql_type`, a cast follows.
  ReadsAs type = ReadsAs::text;
  Reader reader = {};
  // For a profile: the kind and the conventions, without the counts.
  profile::InferredType inferred = {};

  // A date order or a decimal mark that later deliveries must not contradict, or empty.
  std::string to_confirm = {};
  // Some of the stand-ins among its numbers or dates.
  std::vector<std::string> stand_ins = {};
  // The evidence, or why the column stays text.
  std::vector<std::string> remarks = {};
  std::vector<Doubt> doubts = {};

  // For people: "dates as dmy; years from 1927; missing: NA".
  std::string convention() const;
  // Why a column that looks like numbers or dates has no such type; empty for any other.
  std::string objection() const;
};

Reading reading_of(const Dictionary& values, const ColumnInfo& info,
                   const ReadingOptions& options = {});
// From a settled summary. Of a sketch, only a sample shows units, ranges and the like.
Reading reading_of(const profile::Summary& summary, const ColumnInfo& info,
                   const ReadingOptions& options = {});
// By the values alone.
Reading reading_of(const profile::Summary& summary);

// The kind that its values have if they fit several, as five digits do.
std::optional<profile::Kind> expected_kind(const ColumnInfo& info);

// What most of its values look like, whatever type it would be given.
profile::InferredType infer_type(const Column& column);

// Whether the owner has said that its digits are labels, lists or other text.
bool is_no_number(const Setting& setting);

// Where the century of a year of two digits starts.
int first_year_of(const ColumnInfo& info, std::optional<int> this_year);
Doubt doubt_about_century(std::string_view example, int first_year);

// The words that stand for a missing value in this column, even if it stays text.
std::vector<std::string> stand_ins_of(const ColumnInfo& info);

// Whether runs of spaces inside its values belong to them, as in a code of fixed width.
bool is_padded(const Dictionary& values, const ColumnInfo& info);

}  // namespace rinse::semantics
