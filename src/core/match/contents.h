#pragma once

#include "core/match/model.h"
#include "core/match/table.h"

namespace rinse::match {

// What a column holds by its description, and how its values are written, from a sample of them.
struct Contents {
  Contents(const Column& values, const semantics::ColumnInfo& described);

  Method method() const;
  Input input(Method method) const;
  // Whether it describes the record and not the thing: its number, source or time of writing.
  bool is_bookkeeping() const;
  // The share of this column's rows in which the other has a value too.
  double share_beside(const Contents& other) const;

  const Column* column;
  const semantics::ColumnInfo* info;
  // The share of rows that have a value, and the distinct values for each such row.
  double present = 0;
  double variety = 0;
  // For each distinct value.
  double words = 0;
  double with_numbers = 0;
  double only_numbers = 0;
  double with_model_codes = 0;
  double with_at_sign = 0;
  double arrays = 0;
  double dates = 0;
  double points = 0;
  // Those with a fraction, a unit or a currency.
  double quantities = 0;
};

}  // namespace rinse::match
