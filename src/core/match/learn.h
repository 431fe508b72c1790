#pragma once

#include <string>
#include <vector>

#include "core/match/sample.h"

namespace rinse::match {

// Fits the weights of a model's comparisons, its prior and its lookalikes, with no labels, and
// settles an automatic cardinality. If most pairs that looked like matches were turned down for
// differing in some comparisons, it returns their names.
std::vector<std::string> learn(const Records& records, const Sample& sample, Model& model);

}  // namespace rinse::match
