#include "core/parse/check.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/parse/address.h"
#include "core/parse/boolean.h"
#include "core/parse/citation.h"
#include "core/parse/codes.h"
#include "core/parse/internet.h"
#include "core/parse/missing.h"
#include "core/parse/name.h"
#include "core/parse/phone.h"
#include "core/parse/postal_code.h"
#include "core/parse/quantity.h"
#include "core/parse/standardize.h"
#include "core/parse/vat.h"

namespace rinse::parse {
namespace {

Reason check_ip(std::string_view value) {
  return value.find(':') == std::string_view::npos ? check_ipv4(value) : check_ipv6(value);
}

struct Description {
  std::string_view noun;
  Reason (*validator)(std::string_view) = nullptr;
};

// In the order of Check.
constexpr std::array<Description, Choices<Check>::names.size()> descriptions = {{
    {"a date"},
    {"a time"},
    {"a timestamp"},
    {"a number"},
    {"an integer"},
    {"a quantity"},
    {"a boolean"},
    {"a phone number"},
    {"a name"},
    {"an address"},
    {"a citation"},
    {"an e-mail address"},
    {"a URL", check_url},
    {"a domain name", check_domain},
    {"an IP address", check_ip},
    {"an IPv4 address", check_ipv4},
    {"an IPv6 address", check_ipv6},
    {"a MAC address", check_mac},
    {"a UUID", check_uuid},
    {"a Luhn number", check_luhn},
    {"a card number", check_card},
    {"an IBAN", check_iban},
    {"a BIC", check_bic},
    {"an ISIN", check_isin},
    {"a routing number", check_us_routing},
    {"an ISBN", check_isbn},
    {"an ISSN", check_issn},
    {"an EAN or UPC", check_ean},
    {"a Social Security number", check_us_ssn},
    {"a ZIP code", check_us_zip},
    {"a Canadian postal code", check_ca_postcode},
    {"a UK postcode", check_uk_postcode},
    {"a postal code"},
    {"a VAT number"},
}};

Reason check_integer(std::string_view value, NumberOptions options) {
  const auto number = read_number(value, options);
  if (!number) return number.reason;
  const bool whole =
      number->digits().find_first_not_of('0', number->whole_digits()) == std::string_view::npos;
  return whole ? Reason::none : Reason::not_whole;
}

Reason reason_of(std::string_view value, Check kind, const CheckOptions& options) {
  switch (kind) {
    case Check::date: return read_date(value, options.dates).reason;
    case Check::time: return read_time(value, options.dates).reason;
    case Check::timestamp: return read_timestamp(value, options.dates).reason;
    case Check::number: return read_number(value, options.numbers).reason;
    case Check::integer: return check_integer(value, options.numbers);
    case Check::quantity: return read_quantity(value, options.numbers).reason;
    case Check::boolean: return read_boolean(value).reason;
    case Check::phone: return read_phone(value, options.region).reason;
    case Check::email: return read_email(value).reason;
    case Check::postal_code: return check_postal_code(value, country_named(options.region));
    case Check::vat: return check_vat(value, country_named(options.region));
    default: return descriptions[static_cast<size_t>(kind)].validator(value);
  }
}

}  // namespace

std::string why_not(std::string_view value, Check kind, const CheckOptions& options) {
  if (kind == Check::name) return std::string(parse_name(value).fault);
  if (kind == Check::address) {
    return address_problem(parse_address(value, country_named(options.region)));
  }
  if (kind == Check::citation) return std::string(parse_citation(value).fault);
  const Reason reason = reason_of(value, kind, options);
  return reason == Reason::none ? "" : std::string(explain(unless_missing(value, reason)));
}

std::string refusal(std::string_view value, Check kind, std::string_view clause) {
  const std::string_view noun = descriptions[static_cast<size_t>(kind)].noun;
  // "is not a date: it is not written as a date" would say it twice.
  if (clause.starts_with("it is not written as")) {
    return fmt::format("{} is not written as {}", in_quotes(value), noun);
  }
  return fmt::format("{} is not {}: {}", in_quotes(value), noun, clause);
}

std::string refusal(std::string_view value, Check kind, Reason reason) {
  return refusal(value, kind, explain(unless_missing(value, reason)));
}

}  // namespace rinse::parse
