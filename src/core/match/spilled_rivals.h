#pragma once

#include "core/match/spilled_records.h"

// What rivals.h does between two tables, for links in a file.
namespace rinse::match {

// The result is sorted. A link that is certain stays so.
Spool<Link> weigh_rivals(const Model& model, const Spool<Link>& links, size_t room);

Cardinality infer_cardinality(const Spool<Link>& links, size_t room);

}  // namespace rinse::match
