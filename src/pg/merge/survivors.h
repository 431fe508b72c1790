#pragma once

#include <string>
#include <vector>

#include "core/merge/clustered_rows.h"
#include "core/merge/golden.h"
#include "pg/sql/row_key.h"

// What `merge` and `purge` need to choose survivors, a batch of clusters at a time.
namespace rinse::pg {

struct LearnedHabits {
  merge::Habits habits;
  semantics::TableInfo info;
};

// From a sample that depends on the rows' keys alone.
LearnedHabits learn_habits(const Source& source, const RowKey& key);

// The plan of those habits, with the keys taken from the first row, and then with the wishes.
merge::Plan plan_for(const Source& source, const RowKey& key, merge::Plan plan,
                     std::span<const merge::Wish> wishes = {});

// For some rows with all the source's columns. The arguments must outlive it.
merge::Merger merger_for(const Source& source, const match::Table& table, const merge::Plan& plan,
                         const merge::Habits& habits);

// As ClusteredRows::join(), but raises an error.
void join_rows(const Source& source, merge::ClusteredRows& rows,
               FunctionRef<void(uint32_t cluster, merge::EntityId former)> visit);

}  // namespace rinse::pg
