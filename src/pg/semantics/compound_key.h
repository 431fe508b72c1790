#pragma once

#include "core/semantics/compound_key.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// The primary key if it has several columns, and otherwise the likeliest that the rows show. Its
// columns, like the parts', are places in source.columns().
std::vector<size_t> compound_key_of(const Source& source, std::vector<semantics::KeyPart> parts,
                                    uint64_t rows, double max_repeats);

}  // namespace rinse::pg
