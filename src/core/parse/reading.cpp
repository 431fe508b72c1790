#include "core/parse/reading.h"

namespace rinse::parse {

std::string_view explain(Reason reason) {
  switch (reason) {
    case Reason::none: return "";
    case Reason::blank: return "it is blank";
    case Reason::stand_in: return "it stands for a missing value";
    case Reason::too_long: return "it is too long";

    case Reason::not_a_number: return "it is not written as a number";
    case Reason::bad_grouping: return "its digits are grouped in no usual way";
    case Reason::wrong_decimal_mark: return "its decimal mark is not the expected one";
    case Reason::two_signs: return "it has more than one sign";
    case Reason::credit_or_debit:
      return "books differ on whether CR or DR is negative; replace that one by a minus sign";
    case Reason::number_out_of_range: return "it has too many digits, or too large an exponent";
    case Reason::endless_fraction: return "the fraction has no exact decimal form";
    case Reason::not_whole: return "it has a fraction";
    case Reason::mixed_units: return "its units do not go from larger to smaller of one kind";
    case Reason::unknown_unit: return "its unit is not known";

    case Reason::not_a_date: return "it is not written as a date";
    case Reason::unknown_word: return "it has a word that is no month, weekday or time zone";
    case Reason::zero_date: return "a date of zeros stands for a missing one";
    case Reason::ambiguous_date: return "day and month could be in either order; give date_order";
    case Reason::no_year: return "it has no year";
    case Reason::no_day: return "it has no day";
    case Reason::bad_year: return "the year needs two digits, or four from 0001";
    case Reason::bad_month: return "the month is not from 1 to 12";
    case Reason::bad_day: return "the day is not from 1 to 31";
    case Reason::short_month: return "that month does not have so many days";
    case Reason::not_a_leap_year: return "that year has no 29 February";
    case Reason::wrong_weekday: return "that date falls on another weekday";
    case Reason::bad_week: return "that year has no such week or day";
    case Reason::maybe_serial:
      return "it is a bare number; give serial if it counts days or seconds";
    case Reason::bad_serial: return "no day has that serial number";
    case Reason::not_a_time: return "it is not written as a time of day";
    case Reason::bad_hour: return "the hour is not on the clock";
    case Reason::bad_minute: return "the minute is not from 0 to 59";
    case Reason::bad_second: return "the second is not from 0 to 60";
    case Reason::bad_offset: return "no place has that offset from UTC";
    case Reason::unknown_zone: return "its time zone is not known";
    case Reason::ambiguous_zone: return "several time zones share that abbreviation";

    case Reason::not_a_boolean: return "it is no word for yes or no";
    case Reason::not_a_phone: return "it is not written as a phone number";
    case Reason::no_region: return "it has no country code; give region";
    case Reason::bad_calling_code: return "no country has that calling code";
    case Reason::too_few_digits: return "it has too few digits";
    case Reason::too_many_digits: return "it has too many digits";
    case Reason::no_area_code: return "it has no area code";
    case Reason::no_at_sign: return "it has no @";
    case Reason::bad_mailbox: return "the part before the @ is malformed";
    case Reason::bad_domain: return "its domain is malformed";
    case Reason::no_scheme: return "it does not start with a scheme such as https://";
    case Reason::bad_port: return "its port is not from 0 to 65535";
    case Reason::bad_character: return "it has a character that does not belong";
    case Reason::bad_length: return "it has the wrong length";
    case Reason::bad_layout: return "its parts are not laid out as they should be";
    case Reason::bad_check_digit: return "its check digit is wrong";
    case Reason::unknown_country: return "its country code is not known";
  }
  return "";
}

}  // namespace rinse::parse
