#pragma once

#include <span>
#include <variant>

#include "core/align/conversion.h"

// Lining up two tables, so that they can be compared or become one.
//
// First, names and addresses that the tables cut in different places are split into their finest
// parts (wholes). The other columns are paired by their names and values (discover/column_pairs).
// Those pairs find some rows that are surely about the same thing (anchors), and these rows show
// what no column can by itself: that 0 is F, that one weight is in pounds, or that two columns with
// unlike names are equal (conversion). What they do not settle is reported, and never guessed.
namespace rinse::align {

// A standard applies to both fields, and a scaling to the second.
using Conversion = std::variant<std::monostate, parse::Standard, Recoding, Scaling>;

struct Correspondence : FieldPair {
  double confidence = 0;
  std::string why = {};
  Conversion conversion = {};
  // A recoding keeps the more telling codes, which may be the second field's.
  bool recodes_first = false;
  // Their values would mean different things in one column.
  bool stay_apart = false;
  // The tables differ in grain, as `why` says.
  bool differ_in_grain = false;
};

struct Alignment {
  // In the order of the columns.
  Fields fields;
  Fields other_fields;
  // In the order of `fields`. Each field is in at most one.
  std::vector<Correspondence> pairs;
};

struct Options {
  // Columns with the same name are paired at any confidence.
  double min_confidence = 0.5;
  // Rows that somebody has decided to be the same.
  std::span<const Anchor> decided = {};
  // By column of each table, if they are known: the units or currencies that were taken off.
  std::span<const std::string> units = {};
  std::span<const std::string> other_units = {};
};

// The columns must outlive the result.
Alignment align(std::span<const Column> columns, std::span<const Column> other_columns,
                const Options& options = {});

}  // namespace rinse::align
