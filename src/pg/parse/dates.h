#pragma once

#include "core/parse/date.h"
#include "pg/runtime/function.h"

namespace rinse::pg {

// The places of a function's arguments; 0 for one that it lacks.
struct DateArguments {
  int date_order = 0;
  int locale = 0;
  int first_year = 0;
  int serial = 0;
};

parse::DateOptions date_options(Args args, DateArguments places);

Datum date_datum(const parse::Date& date);

// Whether the server knows the zone that a timestamp names, if it names one.
bool knows_zone_of(const parse::Timestamp& timestamp);

}  // namespace rinse::pg
