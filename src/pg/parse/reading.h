#pragma once

#include "core/parse/check.h"
#include "core/parse/locale.h"
#include "pg/runtime/function.h"

// What the readers' entry points share. Each takes the value first and `strict` last, and checks
// its other arguments even when the value is NULL.
namespace rinse::pg {

// Null for a NULL argument. It lasts until the next call.
const parse::Locale* locale_argument(Args args, int index);

parse::NumberOptions number_options(Args args, int locale_index);

// NULL, or with `strict` an error.
Value refuse(Args args, parse::Check kind, parse::Reason reason);

// NULL when the value has no such part.
inline Value part(std::string_view text) { return text.empty() ? Value() : Value(text); }

Value numeric(const parse::Number& number);

}  // namespace rinse::pg
