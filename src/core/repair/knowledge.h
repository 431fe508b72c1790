#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/column/column.h"
#include "core/discover/fields.h"
#include "core/format/review.h"

// What is known of a table besides its values. All of it is optional.
namespace rinse::repair {

struct ColumnFacts {
  discover::Declared declared = {};
  // A key is evidence about the other columns, but never a suspect.
  bool is_key = false;
  // It cannot be set freely, being generated or referred to, so its findings are all for review.
  bool is_fixed = false;
  format::Review review = {};
  // By row, or empty: an earlier repair wrote the cell, so it is not what its source reported.
  Vector<bool> repaired = {};
};

struct StatedDependency {
  std::vector<size_t> determinant;
  size_t dependent;
};

// The rows that fail one of the owner's rules.
struct BrokenRule {
  std::string name;
  std::vector<size_t> columns;
  // It says which cell is wrong, so that other rows may put that right.
  bool blames_one_cell = false;
  Vector<discover::Row> rows = {};
};

// A table that this one may refer to.
struct OtherTable {
  std::string name;
  std::vector<Column> columns;
  std::optional<size_t> primary_key = {};

  // A foreign key of one column, from the examined table to this one.
  struct Reference {
    size_t column;
    size_t referenced_column;
    // Then there are no orphans, however the values are written.
    bool is_validated;
  };
  std::vector<Reference> declared = {};
};

struct Knowledge {
  std::string table_name = {};
  // Columns past its end are plain text.
  std::vector<ColumnFacts> columns = {};
  std::vector<StatedDependency> dependencies = {};
  std::vector<BrokenRule> broken_rules = {};
  std::vector<OtherTable> other_tables = {};
  // The column that says who reported each row. Without it, one is looked for by its name.
  std::optional<size_t> reported_by = {};
};

// Whether a column of this name would be taken for that.
bool names_sources(std::string_view column_name);

}  // namespace rinse::repair
