#pragma once

#include <optional>
#include <span>

#include "core/match/model.h"
#include "core/match/table.h"

namespace rinse::match {

// A column of the first table, and those of the second that hold the same thing.
struct ColumnMapping {
  std::string column;
  Names other_columns;
};

// What the user says beside the tables.
struct Options {
  // Without one, or for what it leaves open, the model is learned from the tables.
  std::optional<Model> model = {};
  // Overrides the model's.
  std::optional<double> threshold = {};
  // Whether the user named the columns, so that none is left out as bookkeeping.
  bool columns_chosen = false;
  std::span<const Verdict> verdicts = {};
  // For one table: the columns by which its owner says that a thing is known.
  Names identified_by = {};
  // For one table: the column that names each row's source, and the sources without duplicates.
  std::string source_column = {};
  Names distinct_sources = {};
  // For two tables.
  std::span<const ColumnMapping> mapping = {};
  Cardinality cardinality = Cardinality::automatic;
};

}  // namespace rinse::match
