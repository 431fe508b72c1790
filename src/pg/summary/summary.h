#pragma once

#include <string>

#include "core/profile/summary.h"
#include "pg/runtime/function.h"
#include "pg/sql/declared.h"
#include "pg/sql/reader.h"

namespace rinse::pg {

// Between the core's summary and the SQL type, or the bytea of an aggregate's state.
profile::Summary summary_from(std::string_view stored);
Value stored(profile::Summary& summary, Oid type);
Oid summary_type();
// From the type's text to its stored form, in the current memory context.
std::string_view from_hexadecimal(std::string_view digits);

// "timestamp" and the like for a column of text that is read so; any other type as it is named.
std::string short_name_of(const std::string& type, const profile::Summary& summary);

// An argument that bounds a summary's size.
size_t max_bytes_argument(Args args, int index);

// A summary of each selected column, from one scan. They share half of the free memory.
std::vector<profile::Summary> summarize_here(const Source& source, const Selection& selection,
                                             size_t max_bytes = SIZE_MAX);

// The same, by the source's shards if it has any. Theirs turn to sketches sooner.
std::vector<profile::Summary> summarize_columns(const Source& source, const Selection& selection,
                                                size_t max_bytes = SIZE_MAX);

}  // namespace rinse::pg
