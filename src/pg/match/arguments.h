#pragma once

#include <optional>

#include "core/match/model.h"
#include "pg/match/input.h"
#include "pg/runtime/function.h"

// The optional arguments of every verb that matches rows.
namespace rinse::pg {

std::optional<match::Model> model_argument(Args args, int index);

// The model of a scalar function's last call, which is nearly always that of the next.
struct LastModel {
  // Says whether it is another.
  bool read(Args args, int index);

  Vector<char> bytes;
  std::optional<match::Model> model;
};

std::optional<double> threshold_argument(Args args, int index);
// `source_column` at this index, and `distinct_sources` at the next.
Sources sources_argument(Args args, int index, const Source& source);

}  // namespace rinse::pg
