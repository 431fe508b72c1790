#pragma once

#include "pg/flow/state.h"

namespace rinse::pg::flows {

// Those that a user has added to a published table, and that hold values of their own.
std::vector<SourceColumn> own_columns_of(const FlowState& state, const Source& table);

// The values in those columns stay with their record. While it is away, as when it is an exception
// for a night, they wait in rinse_own_values: for its row_id or, once the rows have been numbered
// anew (see core/flow/renumbering.h), for a row that has its digest.
struct OwnValues {
  // Before the table is written. `successors` is as in StagedRows.
  void put_away(const std::string& successors) const;
  // After that.
  void bring_back() const;

  const FlowState& state;
  // Of the step, or of its exceptions.
  std::string name;
  Source target;
  Source staged;
  Names telling_columns;
  bool renumbered;
  // A bigint[] of the row_ids that go to other records.
  Value displaced;

 private:
  void find_by_digest() const;
  void require_written(bool written, const SourceColumn& column) const;
};

}  // namespace rinse::pg::flows
