#pragma once

#include "core/base/spill.h"

namespace rinse::pg {

// One of the server's, so that temp_file_limit, temp_tablespaces and log_temp_files apply, and a
// restart removes what a crash has left.
std::unique_ptr<spill::TemporaryFile> open_temporary_file();

}  // namespace rinse::pg
