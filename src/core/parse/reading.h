#pragma once

#include <cstdint>
#include <string_view>

// What every reader returns. Readers neither throw nor, once their word lists are built, allocate.
namespace rinse::parse {

enum class Reason : uint8_t {
  none,
  blank,
  stand_in,
  too_long,

  not_a_number,
  bad_grouping,
  wrong_decimal_mark,
  two_signs,
  credit_or_debit,
  number_out_of_range,
  endless_fraction,
  not_whole,
  unknown_unit,
  mixed_units,

  not_a_date,
  unknown_word,
  zero_date,
  ambiguous_date,
  no_year,
  no_day,
  bad_year,
  bad_month,
  bad_day,
  short_month,
  not_a_leap_year,
  wrong_weekday,
  bad_week,
  maybe_serial,
  bad_serial,
  not_a_time,
  bad_hour,
  bad_minute,
  bad_second,
  bad_offset,
  unknown_zone,
  ambiguous_zone,

  not_a_boolean,
  not_a_phone,
  no_region,
  bad_calling_code,
  too_few_digits,
  too_many_digits,
  no_area_code,
  no_at_sign,
  bad_mailbox,
  bad_domain,
  no_scheme,
  bad_port,
  bad_character,
  bad_length,
  bad_layout,
  bad_check_digit,
  unknown_country,
};

// The reason as a clause that follows the value in a message: "that year has no 29 February".
std::string_view explain(Reason reason);

template <typename T>
struct Reading {
  Reading(const T& read) : value(read) {}
  Reading(Reason why_not) : reason(why_not) {}

  explicit operator bool() const { return reason == Reason::none; }
  const T& operator*() const { return value; }
  const T* operator->() const { return &value; }

  T value;  // unset unless `reason` is none
  Reason reason = Reason::none;
};

}  // namespace rinse::parse
