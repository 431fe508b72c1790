#pragma once

#include <string_view>

#include "client/files/zip.h"

namespace rinse::client {

// These throw a Failure that names the format, if it is a known one that cannot be read.
void refuse_other_bytes(std::string_view head);
void refuse_other_text(std::string_view head);
void refuse_other_zip(const Zip& zip);

}  // namespace rinse::client
