#pragma once

#include "core/column/parts.h"
#include "core/discover/dependence.h"
#include "core/repair/draft.h"
#include "core/repair/priors.h"

// The detectors, in the order in which they run, and what they share. They only propose.
// Most that take a column run under Draft::for_each_column, and keep to its rules.
namespace rinse::repair {

// On the values of one column.
void apply_replacements(Draft& draft, size_t column);
void find_broken_encoding(Draft& draft, size_t column);
void find_entities(Draft& draft, size_t column);
void find_escapes(Draft& draft, size_t column);
void find_stray_spaces(Draft& draft, size_t column);
void find_stand_ins(Draft& draft, size_t column);

// These two propose nothing, but protect cells from the rest.
void vouch_by_references(Draft& draft);
void vouch_by_country(Draft& draft, size_t column);

void find_mixed_units(Draft& draft, size_t column);
void find_mixed_codings(Draft& draft, size_t column);
void find_mixed_dates(Draft& draft, size_t column);
void find_mixed_digits(Draft& draft, size_t column);
void find_mixed_case(Draft& draft, size_t column);

// On rows.
void find_exchanged_values(Draft& draft);
void find_merged_values(Draft& draft, size_t column);
void find_several_values(Draft& draft, size_t column);
void find_lost_zeros(Draft& draft, size_t column);
void find_illegal_values(Draft& draft, size_t column);
void find_broken_rules(Draft& draft);
// Returns, by column, whether its values are reports that were weighed.
std::vector<bool> weigh_sources(Draft& draft);

// The column that names who reported each row, if there is one.
std::optional<size_t> source_column(const Draft& draft);

// On groups of like rows.
struct Dependencies;
void find_misspellings(Draft& draft, const Dependencies& dependencies, size_t column,
                       ColumnSearches& searches);
void find_exceptions(Draft& draft, const Dependencies& dependencies, size_t column);

// On what is left.
void find_foreign_values(Draft& draft);
void find_junk_suffixes(Draft& draft, size_t column);
void find_stray_characters(Draft& draft, size_t column);
void find_rare_formats(Draft& draft, size_t column);
// Returns the apparent keys.
std::vector<std::vector<size_t>> check_apparent_rules(Draft& draft);
void check_references(Draft& draft);
// For a table in parts, of which the draft is a sample.
std::vector<OwnReference> find_own_references(const Draft& sample, const Parts& table);

// Whether the column parts the rows into groups that may have other values in common.
bool can_determine(const Draft& draft, size_t column);

inline bool is_on_calendar(const discover::Field& field) {
  using enum discover::Field::Axis;
  return field.axis == calendar || field.axis == instant;
}

// The meaning of a value under a coding, such as that of the US states; nothing if it has none.
using Coding = std::optional<std::string> (*)(std::string_view);
// The one under which nearly all the column has a meaning, or null.
Coding coding_of(const Draft& draft, size_t column);

// Paths, and ids in base 62 such as "001Dn0aBcD", may differ in one letter or its case.
bool has_cased_codes(const Dictionary& values);

// "Unknown" and "not stated" may be answers that somebody chose; "N/A" and "null" are not.
bool may_be_an_answer(std::string_view value);

// The stand-ins that mean something in this column: "-" beside "+", and "/" among paths.
std::vector<std::string_view> signs_in(const Dictionary& values);

using discover::variety;
// The share of the rows whose value no other row has: Good and Turing's estimate of how often a
// value is new.
double novelty(const Dictionary& values);

constexpr double share(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

// Whether `a` wins a tie against `b`, whatever the order of the rows.
inline bool is_commoner(const Dictionary& values, Code a, Code b) {
  if (values.count(a) != values.count(b)) return values.count(a) > values.count(b);
  return values.value(a) < values.value(b);
}

}  // namespace rinse::repair
