#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/column/column.h"
#include "core/errors/words.h"
#include "core/format/review.h"
#include "core/repair/conventions.h"
#include "core/repair/model.h"
#include "core/repair/word_counts.h"
#include "core/semantics/info.h"

// What is known of a table besides its values. All of it is optional.
namespace rinse::repair {

struct ColumnSearches;

struct ColumnFacts {
  // A key is evidence about the other columns, but never a suspect.
  bool is_key = false;
  // It cannot be set freely, being generated or referred to, so its findings are all for review.
  bool is_fixed = false;
  format::Review review = {};
  // By row, or empty: an earlier repair wrote the cell, so it is not what its source reported.
  Vector<bool> repaired = {};

  // The rest is for a part of a large table (table_examination.h).

  // By code, or empty.
  Vector<uint32_t> rows_in_table = {};
  WordCounts words_in_table = {};
  // It is examined in another dealing of the table, or only compared with like rows there.
  bool is_only_evidence = false;
  bool is_compared_elsewhere = false;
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
  // Unless this is empty, it has only the rows whose first column has a value of these columns of
  // the examined rows.
  std::vector<size_t> excerpt_for = {};
};

// A column of a large table that refers to another of the same table.
struct OwnReference {
  size_t column;
  size_t referenced_column;
  double confidence;
  // The hashes of its values that lead nowhere, ascending.
  Vector<uint64_t> orphans;
};

struct Knowledge {
  std::string table_name = {};
  // As semantics::describe() gave it for these columns. Without it, they are described here.
  std::optional<semantics::TableInfo> description = {};
  // Nothing more is known of the columns past its end.
  std::vector<ColumnFacts> columns = {};
  std::vector<StatedDependency> dependencies = {};
  std::vector<BrokenRule> broken_rules = {};
  std::vector<OtherTable> other_tables = {};
  // The column that the user says names who reported each row.
  std::optional<size_t> reported_by = {};
  // The columns that the owner says identify a thing, so that no two rows should share them.
  std::optional<std::vector<size_t>> identified_by = {};
  // What the owner has accepted and rejected: one stage, on the values as they are read.
  Model decisions = {};
  // Without one, fewer misspellings are sure. It is needed only while the examination is made.
  errors::Lexicon* lexicon = nullptr;

  // The rest is for a part of a large table. These two are needed only while it is examined.
  Conventions* conventions = nullptr;
  std::vector<ColumnSearches>* searches = nullptr;
  // How many times as many rows the table has.
  double scale = 1;
  // The columns whose groups the part has whole, and by row, the exceptions to that.
  std::vector<size_t> dealt_by = {};
  Vector<bool> is_spread = {};
  std::vector<OwnReference> own_references = {};

  bool is_of_part() const { return conventions != nullptr; }
};

}  // namespace rinse::repair
