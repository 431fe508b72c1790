#pragma once

#include "core/repair/finding.h"

// How two values differ.
namespace rinse::repair {

// Longer texts are prose, in which nothing is compared.
constexpr size_t max_compared_bytes = 1000;

// How `value` could be another way of writing `usual`. Nothing for a different thing, which a
// different number always is.
std::optional<Fault> variation(std::string_view value, std::string_view usual);

// Slips leave most of each word that they touch, where "North Brewing" and "Apex Brewing" only
// share one.
bool is_misspelling(std::string_view a, std::string_view b);
// An acronym, or the same words with some cut short: "Intl." or "Ave", but not "Indeed" for
// "Independence".
bool is_abbreviation(std::string_view a, std::string_view b);
// A letter in place of a digit is a slip. One number in place of another is not.
bool differ_in_numbers(std::string_view a, std::string_view b);
// As "50 mg" and "50 mcg" do, or "8 GB" and "8 Gb".
bool differ_in_unit(std::string_view a, std::string_view b);
// As "Grade A" and "Grade B" do, "Type II" and "Type III", or "C" and "C#".
bool differ_in_label(std::string_view a, std::string_view b);
// Whether the little that tells them apart is apt to be meant: a prefix, as in "increase" and
// "decrease", a letter of a short code, or an ideograph. Being rare then says too little.
bool may_contrast(std::string_view a, std::string_view b);
// As "Rome to Berlin" and "Paris - London" have.
bool has_direction(std::string_view folded);

// The same for folded texts that differ only in commas and the order of words.
std::string sorted_words(std::string_view folded);
// How two such texts differ.
Fault rearrangement(std::string_view folded, std::string_view usual);

std::string digits_of(std::string_view text);
// The compact format.
std::string shape_of(std::string_view text);

}  // namespace rinse::repair
