#pragma once

#include "client/files/read.h"
#include "client/files/stream.h"

namespace rinse::client {

// Whether a text starts as JSON does, and as no table of CSV is likely to.
bool starts_as_json(std::string_view head);

// Reads an array of objects, or objects one after another, from decoded text and in flat memory.
// A nested key is a column such as address.city, and a nested array stays JSON.
void read_json(Stream& written, const FileOptions& options, Sink& sink);

}  // namespace rinse::client
