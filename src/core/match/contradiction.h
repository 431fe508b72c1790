#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/match/field.h"
#include "core/match/model.h"

// A model says which rows are likely the same. Before one of them is removed, there is a harder
// question: could the two, just as they are written, be different things?
namespace rinse::match {

bool share_an_identifier(const Model& model, std::span<const Agreement> agreements);

// If they could, a clause that says why.
std::optional<std::string> contradiction_in(const Model& model,
                                            std::span<const Agreement> agreements);

}  // namespace rinse::match
