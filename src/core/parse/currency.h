#pragma once

#include <string_view>

namespace rinse::parse {

// The letters that some country writes for its own currency, by ICU and with their capitals: "Ft"
// for "ft". Empty for any other word. `word` is in its Plain form, without a last full stop.
std::string_view local_currency_symbol(std::string_view word);

}  // namespace rinse::parse
