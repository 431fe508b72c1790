#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/match/field.h"
#include "core/match/model.h"
#include "core/match/table.h"

// Choosing how to compare each column, from what it holds.
namespace rinse::match {

// A column of the first table, and those of the second that hold the same thing.
struct ColumnMapping {
  std::string column;
  std::vector<std::string> other_columns;
};

// Comparisons without weights. `chosen` says that the user named these columns, so that none is
// left out as bookkeeping.
std::vector<Comparison> design(const Table& table, bool chosen);

// The columns that `mapping` does not name are paired by their names and values.
std::vector<Comparison> design(const Table& table, const Table& other,
                               std::span<const ColumnMapping> mapping, bool chosen);

// The part that a comparison plays in saying what a row is.
enum class Role : uint8_t {
  title,  // what a thing is called
  title_codes,
  title_numbers,
  year,
  given,
  personal,   // what else relatives do not share: a date of birth, a personal number
  reference,  // a code that nearly every thing with a title has, such as its maker's
  detail,     // anything else about a thing with a title
  other,
};

std::vector<Role> roles_of(std::span<const Comparison> comparisons, std::span<const Field> fields);

// For a comparison whose method the user leaves open.
Method method_for(const Column& column);

}  // namespace rinse::match
