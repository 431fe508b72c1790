#pragma once

#include "core/flow/graph.h"

// What can be told of a step without a server.
namespace rinse::flow {

// Hands over a SELECT, marked, of each expression and query in the program.
void for_each_select(const Program& program, FunctionRef<void(const std::string&)> take);

// Raises a ProgramError for a clause that does not go with the method, or an item named row_id.
void check_clauses(const Step& step);

// Raises a ProgramError if the step's SQL returns sets, or has levels that aggregate, where its
// kind allows none.
void check_shape(const Step& step, bool returns_sets, int summaries);

// The hint of an error in a step, or one that explains the language where the server has none.
std::string hint_for(const Error& error);

// Whether a string in it would mean the present time if it were read as a date.
bool may_name_the_present(Phrase text);

// Raises an error when the step has more exceptions than it allows.
void enforce_exception_limit(const Step& step, const StepState& done, std::string_view example);

// Raises an error if a parameter has neither an argument nor a default.
void require_arguments(const Program& program, std::string_view flow_name);

}  // namespace rinse::flow
