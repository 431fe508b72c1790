#pragma once

#include "pg/load/chunk.h"

namespace rinse::pg::load {

// Sets the `previewed` of these rows to what an INSERT of the `given` columns would store, and
// undoes all that the triggers do on the way. Volatile defaults stay NULL, so that no sequence
// moves. A row that a trigger skips or fails on has only its defaults.
void preview(const Table& target, std::span<const size_t> given, Chunk& chunk,
             std::span<const size_t> rows);

}  // namespace rinse::pg::load
