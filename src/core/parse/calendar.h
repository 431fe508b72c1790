#pragma once

#include "core/parse/date.h"
#include "core/parse/date_parts.h"

// The second half of reading a date: which day its parts name.
namespace rinse::parse {

Reading<Date> make_date(int year, int month, int day);

Reading<Date> date_of(const DateParts& parts, const DateOptions& options);

// The one order in which a date of numbers can be read; unknown when it has none or several, or
// starts with a year of four digits.
DateOrder only_order_of(const DateParts& parts);

}  // namespace rinse::parse
