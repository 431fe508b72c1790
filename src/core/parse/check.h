#pragma once

#include <array>
#include <string>

#include "core/base/choice.h"
#include "core/parse/date.h"
#include "core/parse/number.h"

// Whether a value is of a kind, and why not, for every reader, parser and validator.
namespace rinse::parse {

enum class Check : uint8_t {
  date,
  time,
  timestamp,
  number,
  integer,
  quantity,
  boolean,
  phone,
  name,
  address,
  citation,
  email,
  url,
  domain,
  ip,
  ipv4,
  ipv6,
  mac,
  uuid,
  luhn,
  credit_card,
  iban,
  bic,
  isin,
  us_routing,
  isbn,
  issn,
  ean,
  us_ssn,
  us_zip,
  ca_postcode,
  uk_postcode,
  postal_code,
  vat,
};

struct CheckOptions {
  DateOptions dates = {};
  NumberOptions numbers = {};
  std::string_view region = {};
};

// Why the kind's reader gives nothing, as a clause; empty for a good value.
std::string why_not(std::string_view value, Check kind, const CheckOptions& options = {});

// The whole sentence: "31 June" is not a date: that month does not have so many days.
std::string refusal(std::string_view value, Check kind, std::string_view clause);
std::string refusal(std::string_view value, Check kind, Reason reason);

}  // namespace rinse::parse

template <>
struct rinse::Choices<rinse::parse::Check> {
  static constexpr std::string_view argument = "kind";
  static constexpr std::array<std::string_view, 34> names = {
      "date",   "time",   "timestamp",   "number",      "integer",     "quantity", "boolean",
      "phone",  "name",   "address",     "citation",    "email",       "url",      "domain",
      "ip",     "ipv4",   "ipv6",        "mac",         "uuid",        "luhn",     "credit_card",
      "iban",   "bic",    "isin",        "us_routing",  "isbn",        "issn",     "ean",
      "us_ssn", "us_zip", "ca_postcode", "uk_postcode", "postal_code", "vat"};
};
