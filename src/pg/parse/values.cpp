#include "core/parse/boolean.h"
#include "core/parse/internet.h"
#include "core/parse/missing.h"
#include "core/parse/phone.h"
#include "pg/parse/dates.h"
#include "pg/parse/reading.h"
#include "pg/runtime/rows.h"

namespace rinse::pg {
namespace {

using parse::Check;

std::string_view region_argument(Args args, int index) {
  return args.optional_text(index).value_or("");
}

// For why_not and is_valid, which take the same arguments.
std::string fault_of(Args args, Check kind) {
  const parse::CheckOptions options{
      date_options(args, {.date_order = 2, .locale = 3, .first_year = 5, .serial = 6}),
      number_options(args, 3), region_argument(args, 4)};
  if (args.is_null(0)) return {};
  const std::string_view value = args.text(0);
  if (kind == Check::timestamp) {
    const auto timestamp = parse::read_timestamp(value, options.dates);
    if (timestamp) {
      return knows_zone_of(*timestamp) ? "" : std::string(explain(parse::Reason::unknown_zone));
    }
  }
  return parse::why_not(value, kind, options);
}

}  // namespace

RINSE_FUNCTION(read_boolean) {
  if (args.is_null(0)) return {};
  const auto answer = parse::read_boolean(args.text(0));
  return answer ? Value(*answer) : refuse(args, Check::boolean, answer.reason);
}

RINSE_FUNCTION(read_email) {
  if (args.is_null(0)) return {};
  const auto email = parse::read_email(args.text(0));
  return email ? Value(*email) : refuse(args, Check::email, email.reason);
}

RINSE_FUNCTION(read_phone) {
  if (args.is_null(0)) return {};
  const auto phone = parse::read_phone(args.text(0), region_argument(args, 1));
  return phone ? Value(phone->e164) : refuse(args, Check::phone, phone.reason);
}

RINSE_FUNCTION(parse_phone) {
  if (args.is_null(0)) return {};
  const auto phone =
      parse::read_phone(args.text(0), region_argument(args, 1), parse::PhoneDetail::full);
  if (!phone) return refuse(args, Check::phone, phone.reason);
  return row(args, {phone->e164, part(phone->extension), phone->country_code, part(phone->region),
                    phone->national, part(phone->line_type), phone->in_use});
}

RINSE_FUNCTION(why_not) {
  const auto kind = args.choice<Check>(1);
  const std::string fault = fault_of(args, kind);
  return fault.empty() ? Value() : parse::refusal(args.text(0), kind, fault);
}

RINSE_FUNCTION(is_valid) {
  const auto kind = args.choice<Check>(1);
  const bool readable = fault_of(args, kind).empty();
  if (args.is_null(0)) return {};
  // read_email also finds the address in "Ann <ann@example.org>", which is not itself one.
  return readable &&
         (kind != Check::email || parse::check_email(args.text(0)) == parse::Reason::none);
}

RINSE_FUNCTION(null_if_missing) {
  const parse::Missing found = parse::missing(args.text(0));
  const bool kept =
      found == parse::Missing::no || (found == parse::Missing::doubtful && !args.boolean(1));
  return kept ? Value(args.datum(0), TEXTOID) : Value();
}

}  // namespace rinse::pg
