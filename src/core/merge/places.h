#pragma once

#include <string_view>

#include "core/base/function_ref.h"
#include "core/match/model.h"
#include "core/merge/entities.h"

namespace rinse::merge {

// Shows where each row stands in each of the model's sorted neighborhoods, as bytes that sort as
// the pass does. Equal rows have one place, and a row that the pass leaves out has none.
void for_each_place(const match::Table& table, const match::Model& model,
                    FunctionRef<void(Row, size_t pass, std::string_view place)> visit);

}  // namespace rinse::merge
