#pragma once

#include "client/files/read.h"
#include "client/files/stream.h"

namespace rinse::client {

// Reads CSV, TSV and their kin from decoded text, in flat memory.
void read_delimited(Stream& text, FileOptions options, Sink& sink);

}  // namespace rinse::client
