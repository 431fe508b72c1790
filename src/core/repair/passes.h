#pragma once

#include "core/repair/draft.h"

// The passes of an examination, in the order in which they run, and what they share.
namespace rinse::repair {

// On the values of one text column.
void apply_replacements(Draft& draft, size_t column);
void clean_characters(Draft& draft, size_t column);
void clear_stand_ins(Draft& draft, size_t column);
void unify_units(Draft& draft, size_t column);
void unify_codings(Draft& draft, size_t column);
void unify_dates(Draft& draft, size_t column);
void unify_digits(Draft& draft, size_t column);

// On rows.
void move_misplaced_values(Draft& draft);
void find_several_values(Draft& draft, size_t column);
void find_illegal_values(Draft& draft, size_t column);
void find_broken_rules(Draft& draft);
// Returns, by column, whether its values are reports that were weighed.
std::vector<bool> weigh_sources(Draft& draft);
void follow_dependencies(Draft& draft, const std::vector<bool>& settled);

// On what other rows have not vouched for.
void unify_variants(Draft& draft, size_t column);
void correct_values(Draft& draft, size_t column);
void correct_words(Draft& draft, size_t column);
void find_rare_formats(Draft& draft, size_t column);
// Returns the keys that some rows repeat.
std::vector<std::vector<size_t>> check_apparent_rules(Draft& draft);
void check_references(Draft& draft);

// Whether the column parts the rows into groups that may have other values in common.
bool can_determine(const Draft& draft, size_t column);

inline bool is_on_calendar(const discover::Field& field) {
  using enum discover::Field::Axis;
  return field.axis == calendar || field.axis == instant;
}

// "Unknown" and "not stated" may be answers that somebody chose; "N/A" and "null" are not.
bool may_be_an_answer(std::string_view value);

// The stand-ins that mean something in this column: "-" beside "+", and "/" among paths.
std::vector<std::string_view> signs_in(const Dictionary& values);

// The chance that two rows have different values.
double variety(const Dictionary& values);

constexpr double share(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

// Whether `a` wins a tie against `b`, whatever the order of the rows.
inline bool is_commoner(const Dictionary& values, Code a, Code b) {
  if (values.count(a) != values.count(b)) return values.count(a) > values.count(b);
  return values.value(a) < values.value(b);
}

}  // namespace rinse::repair
