#pragma once

#include <string>

#include "core/parse/reading.h"

// Each check takes the value exactly as it stands, and gives Reason::none for a good one.
namespace rinse::parse {

Reason check_email(std::string_view value);
Reason check_url(std::string_view value);
Reason check_domain(std::string_view value);
Reason check_ipv4(std::string_view value);
Reason check_ipv6(std::string_view value);

// The address in "Ann <ann@Example.org>" or "mailto:ann@example.org", its domain in lower case.
Reading<std::string> read_email(std::string_view value);

}  // namespace rinse::parse
