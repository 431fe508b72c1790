#pragma once

#include "core/base/memory.h"
#include "pg/write/closing.h"

// The exception of a flagged or swept row is a copy of a row that is in the table. Nothing tells
// pg_rinse when an unguarded table is edited, so whether it is still true has to be looked up.
namespace rinse::pg::rules {

// The ids of open exceptions that are no longer true, but for those that a user has edited.
struct OutdatedFlags {
  // The row has gone, or has changed and now passes.
  Vector<Value> resolved;
  // A newer exception is about the same row.
  Vector<Value> superseded;
};

// It reads as the caller, and finds none unless that can read all of the table. A row is found by
// its primary key or, without one, by `key` and the values that its rules read.
OutdatedFlags outdated_flags(const Table& table, const Source& exceptions,
                             const std::vector<SourceColumn>& key = {});

// Finds them as the table's owner, and closes them.
void close_outdated_flags(ExceptionCloser& closer, const Table& table, const Source& exceptions,
                          const std::vector<SourceColumn>& key = {});

}  // namespace rinse::pg::rules
