#include "core/parse/name.h"

#include "core/base/host.h"
#include "core/parse/citation.h"
#include "core/parse/standardize.h"
#include "core/text/utf8.h"
#include "pg/parse/name_parts.h"
#include "pg/runtime/rows.h"

namespace rinse::pg {
namespace {

// LATIN1 has "ÿ" but not its capital; such a letter stays as it is. proper_case() changes a text
// character for character.
std::string keep_what_the_database_can_hold(std::string_view original, std::string_view changed) {
  std::string result;
  for (size_t at = 0, from = 0; at < changed.size(); check_interrupts()) {
    const char32_t before = utf8::next(original, from);
    std::string character;
    utf8::append(character, utf8::next(changed, at));
    if (database_can_hold(character)) {
      result += character;
    } else {
      utf8::append(result, before);
    }
  }
  return result;
}

}  // namespace

void refuse_to_parse(std::string_view value, parse::Check kind, std::string_view reason) {
  throw Error(ERRCODE_INVALID_TEXT_REPRESENTATION, parse::refusal(value, kind, reason),
              "Correct the value, or leave out strict.");
}

RINSE_FUNCTION(parse_name) {
  const parse::Locale* locale = args.count() > 2 ? locale_argument(args, 2) : nullptr;
  if (args.is_null(0) || args.is_null(1)) return {};
  const std::string_view value = args.text(0);
  const parse::Name name = locale == nullptr
                               ? parse::parse_name(value)
                               : parse::parse_name(value, parse::name_customs(locale->language()));
  if (!name.fault.empty()) {
    if (args.boolean(1)) refuse_to_parse(value, parse::Check::name, name.fault);
    return {};
  }
  return row(args, {part(name.title), part(name.given), part(name.middle), part(name.family),
                    part(name.suffix), part(name.nickname)});
}

RINSE_FUNCTION(split_names) {
  const std::string_view value = args.text(0);
  Rows rows(args);
  parse::split_names(value, [&](std::string_view name) { rows.add({name}); });
  return Rows::done();
}

RINSE_FUNCTION(proper_case) {
  const std::string_view value = args.text(0);
  const std::string proper = parse::proper_case(value);
  return database_can_hold(proper) ? proper : keep_what_the_database_can_hold(value, proper);
}

RINSE_FUNCTION(parse_citation) {
  const std::string_view value = args.text(0);
  const parse::Citation citation = parse::parse_citation(value);
  if (!citation.fault.empty()) {
    if (args.boolean(1)) refuse_to_parse(value, parse::Check::citation, citation.fault);
    return {};
  }
  return row(args,
             {part(citation.authors), part(citation.title), part(citation.venue), citation.year,
              part(citation.volume), part(citation.pages), part(citation.doi)});
}

RINSE_FUNCTION(standardize) {
  const std::string_view value = args.text(0);
  const auto standard = parse::standardize(value, args.choice<parse::Standard>(1));
  return !standard || database_can_hold(*standard) ? Value(standard) : Value(value);
}

}  // namespace rinse::pg
