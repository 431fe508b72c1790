#pragma once

#include <string>
#include <string_view>

#include "core/base/function_ref.h"

// Whether two values that are much alike differ as two real ones do, rather than as a value and a
// careless or shorter copy of it. Unless it says otherwise, each takes the result of to_words().
namespace rinse::match {

// A short word for a short word, another ideograph and a word that is much changed are no slips.
bool may_be_slip_in_word(std::string_view a, std::string_view b);

// Twins are given names like Mario and Maria, or Jayden and Kayden. A nickname, an initial, a
// missing second name and most typing errors make no other name.
bool may_be_two_given_names(std::string_view a, std::string_view b,
                            FunctionRef<bool(std::string_view)> is_known);
// As "john" and "john jr" do.
bool differ_in_generation(std::string_view a, std::string_view b);
// For names as they are written: they differ in an ideograph or a syllable, which Latin
// letters may hide.
bool have_other_characters(std::string_view a, std::string_view b);

// Whether two words are so common that neither is a slip for the other.
using AreBothWords = FunctionRef<bool(std::string_view, std::string_view)>;
// Each has a word that the other lacks, even mistyped or shortened.
bool have_other_words(std::string_view a, std::string_view b, AreBothWords are_both_words);
// Each has a number or a lone letter that the other lacks.
bool have_other_labels(std::string_view a, std::string_view b);
// For a text as it is written: its digits, and the signs that to_words() drops though they say
// something, as in "1.5", "-2", "$50" and "C++".
std::string digits_and_signs(std::string_view text);
// For two such results: they have the same digits, and other signs.
bool have_other_signs(std::string_view a, std::string_view b);
// As the logins of namesakes do.
bool differ_only_in_digits(std::string_view a, std::string_view b);

}  // namespace rinse::match
