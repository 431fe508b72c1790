#pragma once

#include "core/parse/reading.h"

// Identifiers with a fixed layout or a check digit. Each check gives Reason::none for a good one,
// and allows the spaces and hyphens that the identifier is printed with.
namespace rinse::parse {

Reason check_uuid(std::string_view value);
Reason check_mac(std::string_view value);

Reason check_luhn(std::string_view value);
Reason check_card(std::string_view value);
Reason check_iban(std::string_view value);
Reason check_bic(std::string_view value);
Reason check_isin(std::string_view value);
Reason check_us_routing(std::string_view value);

Reason check_isbn(std::string_view value);
Reason check_issn(std::string_view value);
Reason check_ean(std::string_view value);

Reason check_us_ssn(std::string_view value);
Reason check_us_zip(std::string_view value);
Reason check_ca_postcode(std::string_view value);
Reason check_uk_postcode(std::string_view value);

}  // namespace rinse::parse
