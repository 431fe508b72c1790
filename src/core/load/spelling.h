#pragma once

#include <string>
#include <string_view>

#include "core/base/function_ref.h"
#include "core/parse/number.h"

// What the way that a name or a value is written tells a load.
namespace rinse::load {

// "Date of Birth" and date_of_birth have the same.
std::string bare_name(std::string_view name);

// What PostgreSQL prints for values that people do not write, and the readers do not know.
bool is_servers_spelling(std::string_view text);

bool is_blank(std::string_view text);

// "To be confirmed" and the like: the value is not absent, but owed.
bool is_promise(std::string_view text);

// An array, a range or an array of ranges as PostgreSQL writes it, with each element or bound
// replaced. What is not well formed stays so, for the type's input function to refuse.
std::string with_items_changed(std::string_view text,
                               FunctionRef<std::string(std::string_view)> change);

// The last place that is not zero: 2 for 1.250, and -1 for 120.
int places_needed(const parse::Number& number);

// Spreadsheets save a number of twelve digits or more as 1.23457E+15, so that different ids become
// one. The server writes a small "e".
bool is_cut_by_spreadsheet(std::string_view text, const parse::Number& number);

}  // namespace rinse::load
