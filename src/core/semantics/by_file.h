#pragma once

#include <span>

#include "core/semantics/reading.h"

// Rows that came from several files need not write their dates and numbers in one way.
namespace rinse::semantics {

// Says so if some file has values, such as 04/11/2024 or 1,250, that need the date order or the
// decimal mark in `taken`, and nothing shows that this file has it. The file's values in the same
// column show it, or else those in other columns, or else the caller has `said` it. Three files
// that agree also speak for one that is silent, as long as no file differs.
//
// It gives nothing unless `table` has the column in which an import names each row's file.
std::optional<Doubt> doubt_between_files(std::span<const Column> table, size_t column,
                                         profile::Kind kind, const Conventions& taken,
                                         const ReadingOptions& said = {});

}  // namespace rinse::semantics
