#include "core/parse/phone.h"

#include "core/base/error.h"

#ifdef RINSE_WITH_PHONENUMBER

#include <phonenumbers/phonenumberutil.h>

#include <algorithm>

#include "core/parse/date.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"

namespace rinse::parse {
namespace {

using i18n::phonenumbers::PhoneNumber;
using Library = i18n::phonenumbers::PhoneNumberUtil;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view no_region = "ZZ";

const Library& library() { return *Library::GetInstance(); }

std::string region_code(std::string_view region) {
  if (region.empty()) return std::string(no_region);
  std::string code(trimmed(region));
  for (char& c : code) c = ascii::to_upper(c);
  if (code == "UK") code = "GB";
  if (library().GetCountryCodeForRegion(code) == 0) {
    throw Error(sqlstate::invalid_parameter_value, "unknown region " + in_quotes(region),
                "Give a country's two-letter code, such as US or DE.");
  }
  return code;
}

Reason parse(std::string_view text, const std::string& region, PhoneNumber& number) {
  switch (library().Parse(std::string(text), region, &number)) {
    case Library::NO_PARSING_ERROR: break;
    case Library::INVALID_COUNTRY_CODE_ERROR:
      return region == no_region && text.find('+') == std::string_view::npos
                 ? Reason::no_region
                 : Reason::bad_calling_code;
    case Library::TOO_SHORT_AFTER_IDD:
    case Library::TOO_SHORT_NSN: return Reason::too_few_digits;
    case Library::TOO_LONG_NSN: return Reason::too_many_digits;
    default: return Reason::not_a_phone;
  }
  switch (library().IsPossibleNumberWithReason(number)) {
    case Library::IS_POSSIBLE: return Reason::none;
    case Library::IS_POSSIBLE_LOCAL_ONLY: return Reason::no_area_code;
    case Library::INVALID_COUNTRY_CODE: return Reason::bad_calling_code;
    case Library::TOO_SHORT: return Reason::too_few_digits;
    case Library::TOO_LONG: return Reason::too_many_digits;
    default: return Reason::bad_length;
  }
}

// The library dials letters, so "030 23125 fax" would gain three digits. Words after the last
// digit are first taken as a note, and as digits (1-800-FLOWERS) only if that gives a number in
// use.
Reason parse_with_words(std::string_view text, const std::string& region, PhoneNumber& number) {
  const size_t end = text.find_last_of(digits) + 1;
  if (end == 0) return Reason::not_a_phone;
  const Reason reason = parse(text.substr(0, end), region, number);
  const std::string_view from_digit = text.substr(text.find_first_of(digits));
  if (std::count_if(from_digit.begin(), from_digit.end(), ascii::is_letter) < 3) return reason;
  const bool words_inside =
      std::count_if(from_digit.begin(), text.begin() + end, ascii::is_letter) >= 3;
  const bool joined = end < text.size() && (text[end] == '-' || ascii::is_letter(text[end]));
  if (reason == Reason::none && !joined && (!words_inside || number.has_extension())) return reason;
  PhoneNumber dialled;
  if (parse(text, region, dialled) == Reason::none && library().IsValidNumber(dialled)) {
    number = dialled;
    return Reason::none;
  }
  return reason == Reason::none && words_inside ? Reason::not_a_phone : reason;
}

// A date, or a number whose last digits a spreadsheet has traded for an exponent.
bool is_other_value(std::string_view text) {
  if (text.size() == 10 && text[4] == '-' && text[0] != '0' && read_date(text)) return true;
  return text.find("e+") < text.size() && text[1] == '.';
}

// In "030 123456 / 123457" the slash follows more than an area code. The library would join the
// two where a country's numbers vary in length.
bool lists_another(std::string_view text, const std::string& region, const PhoneNumber& whole) {
  constexpr uint64_t least_of_seven_digits = 1'000'000;
  const size_t slash = text.rfind('/');
  PhoneNumber first;
  return slash != std::string_view::npos &&
         parse(text.substr(0, slash), region, first) == Reason::none &&
         first.national_number() >= least_of_seven_digits &&
         first.national_number() != whole.national_number();
}

// The library takes what follows a comma or a semicolon for an extension, however long it is.
bool has_another_as_extension(std::string_view text, const PhoneNumber& number) {
  constexpr size_t longest_extension = 5;
  const size_t mark = text.find_last_of(",;");
  return number.extension().size() > longest_extension && mark != std::string_view::npos &&
         std::none_of(text.begin() + mark, text.end(), ascii::is_letter);
}

std::string in_the_librarys_terms(std::string_view plain) {
  std::string text(plain);
  // A spreadsheet has taken it for a number.
  if (text.ends_with(".0") && text.find_first_not_of("+0123456789") == text.size() - 2) {
    text.resize(text.size() - 2);
  }
  for (const std::string_view word :
       {"poste", "durchwahl", "ramal", "interno", "toestel", "wew", "内線", "分机"}) {
    if (const size_t at = text.find(word); at != std::string::npos) {
      return text.substr(0, at).append(" ext").append(text, at + word.size());
    }
  }
  return text;
}

std::string_view line_type_of(const PhoneNumber& number) {
  switch (library().GetNumberType(number)) {
    case Library::FIXED_LINE: return "fixed";
    case Library::MOBILE: return "mobile";
    case Library::FIXED_LINE_OR_MOBILE: return "fixed_or_mobile";
    case Library::TOLL_FREE: return "toll_free";
    case Library::PREMIUM_RATE: return "premium";
    case Library::VOIP: return "voip";
    case Library::UNKNOWN: return {};
    default: return "other";
  }
}

}  // namespace

Reading<Phone> read_phone(std::string_view value, std::string_view region, PhoneDetail detail) {
  const std::string code = region_code(region);
  const Plain plain(value);
  if (plain.too_long()) return Reason::too_long;
  if (is_missing(value)) return Reason::stand_in;
  if (is_other_value(plain.text())) return Reason::not_a_phone;
  const std::string text = in_the_librarys_terms(plain.text());
  PhoneNumber number;
  const Reason reason = parse_with_words(text, code, number);
  // 00 leads abroad in most of the world, so it is tried where the region has no use for it.
  if (reason != Reason::none &&
      !(text.starts_with("00") &&
        parse_with_words("+" + text.substr(2), code, number) == Reason::none)) {
    return reason;
  }
  if (lists_another(text, code, number) || has_another_as_extension(text, number)) {
    return Reason::too_many_digits;
  }
  Phone phone;
  library().Format(number, Library::E164, &phone.e164);
  phone.extension = number.extension();
  phone.country_code = number.country_code();
  if (detail == PhoneDetail::full) {
    number.clear_extension();
    library().Format(number, Library::NATIONAL, &phone.national);
    library().GetRegionCodeForNumber(number, &phone.region);
    if (phone.region == no_region || phone.region.size() != 2) phone.region.clear();
    phone.line_type = line_type_of(number);
    phone.in_use = !phone.line_type.empty();
  }
  return phone;
}

}  // namespace rinse::parse

#else

rinse::parse::Reading<rinse::parse::Phone> rinse::parse::read_phone(std::string_view,
                                                                    std::string_view, PhoneDetail) {
  throw Error(sqlstate::pack("0A000"), "this build of pg_rinse cannot read phone numbers",
              "Install the development files of libphonenumber, and build pg_rinse again.");
}

#endif
