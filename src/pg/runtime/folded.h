#pragma once

#include <string>
#include <string_view>

namespace rinse::pg {

// text::fold for a result: a character whose folded form the database cannot hold stays as it is.
std::string fold_for_database(std::string_view value);

}  // namespace rinse::pg
