#pragma once

#include "core/advise/plan.h"
#include "pg/flow/store.h"

// The parts of a plan that clean keeps in tables of its flow, beside the program. A table is made
// when it first has rows, and written only when they differ.
namespace rinse::pg::flows {

// Qualified and quoted.
std::string repairs_table_of(std::string_view flow_name);
// Those that are too many for the program.
void store_repairs(const Flow& flow, const advise::Mending& mending);

void store_questions(const Flow& flow, const advise::OpenQuestions& questions);
// Those about columns first, and then by key.
void for_each_question(const Flow& flow, FunctionRef<void(const advise::OpenQuestion&)> visit);

}  // namespace rinse::pg::flows
