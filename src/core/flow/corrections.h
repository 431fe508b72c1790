#pragma once

#include "core/flow/graph.h"

// A correction belongs to one value of one record, and stores enough to know both again.
//
// The value is stored as text. The record is known by its key, unless that is a mere number that a
// sequence or an import handed out: tomorrow's file has another record on line 2. So a correction
// also stores a digest of the record's other values, and a token for the numbering, which changes
// when the table is emptied or made anew. Under the same numbering the key decides. Under another
// the digest does, also if the record has moved.
namespace rinse::flow {

// The source records behind the rows of a table.
struct Records {
  // A SELECT of each row's key and the digest, `record`. Empty when the keys alone will do.
  std::string select = {};
  std::string numbering = {};
  // A hash of all those sources.
  std::string contents = {};
};

// `schema` holds the steps' ids.
Records records_of(const StepState& step, std::string_view schema, FindMaker maker,
                   FunctionRef<Records(const Edge&)> of_source);

// A column of a source or of a step, as corrections see it.
struct CorrectedColumn {
  static CorrectedColumn of_source(const std::string& identity, std::string_view table,
                                   std::string_view key, const std::string& name, Records records);
  // `rows` stands in for the step's table, if it is given.
  static CorrectedColumn of_step(const StepState& step, std::string_view schema,
                                 const std::string& name, Records records,
                                 const std::string& rows = {});

  // A SELECT of those that apply, as rows of rinse_applicable.
  std::string applicable(std::string_view corrections) const;
  // A statement that stores a correction of the row `target`, in the place of any that it has, with
  // the SQL `value` and by the role $2. A step's row must not have been given the value yet.
  std::string insertion(std::string_view corrections, std::string_view target,
                        std::string_view value) const;

  // Empty for a source.
  std::string step;
  std::string identity;
  std::string name;
  // A SELECT of the `key` under which a correction is stored, the key of the row that it changes,
  // `target`, and that row's `value`. The keys differ for a merged row, whose correction follows
  // its first member into whichever cluster that comes to be in.
  std::string cells;
  Records records;

 private:
  std::string condition() const;
  std::string cells_with_records() const;
};

// Statements that make the table rinse_applicable, of the corrections that apply: their `place` in
// the table `corrections`, `column_name` and `new_value`, their cell, `record` and `numbering`.
std::string list_applicable(const std::vector<CorrectedColumn>& columns,
                            std::string_view corrections);
// These bring the corrections up to date with that. `scope` is a condition for those looked at.
std::string mark_ceased(std::string_view corrections, std::string_view scope);
std::string mark_applicable(std::string_view corrections);

}  // namespace rinse::flow
