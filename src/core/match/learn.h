#pragma once

#include "core/match/model.h"
#include "core/match/records.h"
#include "core/match/sample.h"

namespace rinse::match {

// Fits the weights of a model's comparisons, its prior and its lookalikes, with no labels. Between
// two tables it also settles an automatic cardinality.
void learn(const Records& records, const Sample& sample, Model& model);

}  // namespace rinse::match
