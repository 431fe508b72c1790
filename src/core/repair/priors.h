#pragma once

// What is assumed before a table has shown anything. Those about typing are in errors/typing.
namespace rinse::repair::prior {

// A column is taken to have one error of each kind more than it shows, in so many cells more.
constexpr double errors_in_a_column = 1;
constexpr double cells_in_a_column = 100;

// A value in so many rows is part of its column's vocabulary, and others may be slips for it.
constexpr unsigned established = 3;

// The share of a column that must be some way for the column to be called so, despite its errors;
// and the share that suffices where true exceptions are to be expected too.
constexpr double nearly_all = 0.9;
constexpr double most = 0.8;

// How many of a column's values it takes to count as much as the prior of how crowded they are.
constexpr double weight_of_crowding = 30;
// How many times as crowded as other values these are.
constexpr double crowding_of_names = 10;
constexpr double crowding_of_codes = 5;  // and of towns
constexpr double crowding_of_short_codes = 30;
constexpr double crowding_of_words = 4;

// The chance that a slip makes a listed word.
constexpr double slip_is_listed = 0.02;
// That a true word is not listed, in a language that the lists have; and at the least.
constexpr double word_is_unlisted = 0.1;
constexpr double word_is_unlisted_at_least = 0.02;
// With more unlisted words than this, a column is not in the lists' language.
constexpr double word_is_unlisted_at_most = 0.25;
// How much less a word in running text says, when only its being rare speaks against it.
constexpr double rare_word_is_misspelt = 0.2;
// Evidence of this many to one makes a typo a table's habit, or a word one that nobody would say.
constexpr double decisive = 10;

// The chance that a true value shares a group with one that is spelt nearly alike, and that a slip
// is parted from its group by an error in another cell.
constexpr double sibling_shares_group = 0.02;
constexpr double slip_leaves_group = 0.03;
// That slips fill nearly all the rows with some value of another column.
constexpr double slip_has_a_cause = 0.0001;

// The true exceptions that any dependency has, and the lone ones for each that several rows share.
constexpr double true_exceptions = 0.1;
constexpr double lone_for_each_faction = 2;
// The share of its exceptions that are true, however firm it looks.
constexpr double exception_is_true = 0.2;
constexpr double rows_of_half_a_majority = 3;
// With so few groups, half of its exceptions are true; and all are when they are this common.
constexpr double groups_of_a_tendency = 5;
constexpr double exceptions_of_a_tendency = 0.15;
// How many times as often an amount, or what changes with time, truly differs from like rows.
constexpr double freedom_to_differ = 5;

// The chance that a row has two given cells exchanged.
constexpr double exchange = 0.001;
// The rows in which a column truly has a given value of another column.
constexpr double value_of_another_column = 0.05;

// Odds, for the detectors whose evidence has no finer measure.
constexpr double plain = 200;
constexpr double likely = 5;
constexpr double even = 1;
constexpr double unlikely = 0.4;

}  // namespace rinse::repair::prior
