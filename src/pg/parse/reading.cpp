#include "pg/parse/reading.h"

#include <map>

extern "C" {
#include <utils/numeric.h>
}

namespace rinse::pg {

const parse::Locale* locale_argument(Args args, int index) {
  if (args.is_null(index)) return nullptr;
  constexpr size_t max_kept = 256;
  static std::map<std::string, parse::Locale, std::less<>> kept;
  const std::string_view name = args.text(index);
  if (const auto found = kept.find(name); found != kept.end()) return &found->second;
  if (kept.size() == max_kept) kept.clear();
  return &kept.try_emplace(std::string(name), name).first->second;
}

parse::NumberOptions number_options(Args args, int locale_index) {
  const parse::Locale* locale = locale_argument(args, locale_index);
  return locale != nullptr ? locale->numbers() : parse::NumberOptions();
}

Value refuse(Args args, parse::Check kind, parse::Reason reason) {
  if (!args.boolean(args.count() - 1)) return {};
  throw Error(kind <= parse::Check::timestamp ? ERRCODE_INVALID_DATETIME_FORMAT
                                              : ERRCODE_INVALID_TEXT_REPRESENTATION,
              parse::refusal(args.text(0), kind, reason),
              "Correct the value, or leave out strict to get NULL.");
}

Value numeric(const parse::Number& number) {
  // Room for the three digits by which the server may have to shift it.
  constexpr size_t max_fast_digits = 15;
  if (number.digit_count > max_fast_digits || number.exponent > 0) {
    return parsed(number.to_string(), NUMERICOID);
  }
  int64_t unscaled = 0;
  for (const char digit : number.digits()) unscaled = unscaled * 10 + (digit - '0');
  if (number.negative) unscaled = -unscaled;
  return {
      call([&] { return NumericGetDatum(int64_div_fast_to_numeric(unscaled, number.scale())); }),
      NUMERICOID};
}

}  // namespace rinse::pg
