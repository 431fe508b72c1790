#include "core/match/priors.h"

#include <algorithm>

namespace rinse::match {
namespace {

using namespace grade;

constexpr Grade exact_grades[] = {{0, 0.1, 0.99, "different"}, {equal, 0.9, 0.01, "equal"}};
constexpr Grade name_grades[] = {{0, 0.06, 0.98, "different"},
                                 {remote, 0.03, 0.01, "an initial, or a part of the other"},
                                 {similar, 0.06, 0.003, "similar"},
                                 {close, 0.15, 0.001, "a typing error, a nickname or a swap"},
                                 {equal, 0.7, 0.005, "equal"}};
constexpr Grade code_grades[] = {
    {0, 0.09, 0.99, "different"},
    {remote, 0.03, 0.005, "alike"},
    {similar, 0.04, 0.005, "two typing errors, or a part of the other"},
    {close, 0.12, 0.001, "one typing error"},
    {equal, 0.72, 0.001, "equal"}};
constexpr Grade date_grades[] = {{0, 0.07, 0.94, "different"},
                                 {remote, 0.03, 0.04, "about a year apart at most"},
                                 {similar, 0.04, 0.02, "two digits differ"},
                                 {close, 0.12, 0.002, "one digit, or the order of day and month"},
                                 {equal, 0.74, 0.0002, "equal"}};
constexpr Grade number_grades[] = {{0, 0.1, 0.75, "different"},
                                   {remote, 0.1, 0.17, "within 30%"},
                                   {similar, 0.1, 0.06, "within 10%"},
                                   {close, 0.1, 0.01, "within 1%"},
                                   {equal, 0.6, 0.01, "equal"}};
constexpr Grade point_grades[] = {{0, 0.04, 0.97, "far apart"},
                                  {remote, 0.06, 0.025, "within 30 km"},
                                  {similar, 0.15, 0.004, "within 3 km"},
                                  {close, 0.25, 5e-4, "within 200 m"},
                                  {equal, 0.5, 5e-4, "equal"}};
constexpr Grade text_grades[] = {{0, 0.02, 0.85, "nothing in common"},
                                 {10, 0.01, 0.1, ""},
                                 {20, 0.015, 0.03, ""},
                                 {40, 0.02, 0.01, ""},
                                 {60, 0.03, 3e-3, ""},
                                 {80, 0.04, 1e-3, ""},
                                 {100, 0.055, 4e-4, ""},
                                 {120, 0.07, 2e-4, ""},
                                 {140, 0.08, 1e-4, ""},
                                 {160, 0.08, 5e-5, ""},
                                 {reworded, 0.08, 2e-5, ""},
                                 {nearly_equal, 0.1, 1e-5, "a typing error, or another order"},
                                 {equal, 0.4, 1e-5, "equal"}};
constexpr Grade parts_grades[] = {{0, 0.06, 0.9, "different"}, {20, 0.02, 0.07, ""},
                                  {remote, 0.02, 0.025, ""},   {100, 0.04, 4e-3, ""},
                                  {130, 0.06, 5e-4, ""},       {close, 0.1, 1e-4, ""},
                                  {reworded, 0.2, 2e-5, ""},   {equal, 0.5, 1e-4, "equal"}};
constexpr Grade codes_within_grades[] = {
    {0, 0.04, 0.95, "in conflict"},
    {50, 0.03, 0.03, ""},
    {100, 0.04, 0.01, ""},
    {150, 0.06, 0.003, ""},
    {nearly_equal, 0.18, 0.002, "those of one are all in the other"},
    {equal, 0.65, 0.002, "equal"}};

// In the order of Method.
constexpr Comparator comparators[] = {
    {exact_grades, equal, equal},              // automatic
    {exact_grades, equal, equal},              // exact
    {name_grades, similar, close},             // name
    {name_grades, similar, close},             // given_name
    {code_grades, close, equal},               // code
    {code_grades, close, equal},               // phone
    {code_grades, close, equal},               // email
    {date_grades, close, equal},               // date
    {number_grades, close, equal},             // number
    {point_grades, similar, equal},            // point
    {text_grades, remote, nearly_equal},       // text
    {text_grades, similar, nearly_equal},      // address
    {text_grades, 10, equal},                  // list
    {codes_within_grades, 150, nearly_equal},  // codes_within
    {codes_within_grades, 150, nearly_equal},  // numbers_within
    {text_grades, similar, nearly_equal},      // edits
    {text_grades, close, nearly_equal},        // jaro_winkler
    {parts_grades, 130, reworded},             // parts
};

// In the order of Role. Two sources may word a title quite differently.
constexpr RolePrior role_priors[] = {
    {0, 0.3, 1},    // title
    {0, 0.1, 0.3},  // title_codes
    {0, 0.3, 1},    // title_numbers
    {0, 0.3, 0.3},  // given
    {0, 0.4, 1},    // family
    {0, 1, 1},      // birth
    {0, 1, 1},      // identifier
    {0.1, 1, 1},    // email
    {0.1, 1, 1},    // contact
    {0.1, 0.6, 1},  // place
    {0, 1, 1},      // year
    {0.25, 1, 1},   // detail
};

constexpr auto no = Sharing::none;
constexpr auto all = Sharing::all;
constexpr auto few = Sharing::seldom;
constexpr auto any = Sharing::learned;
constexpr auto near = Sharing::near_miss;
constexpr uint32_t people = role_set({Role::given});
constexpr uint32_t things = role_set({Role::title});
constexpr uint32_t homes = role_set({Role::place, Role::contact});
constexpr uint32_t placed = role_set({Role::place});
constexpr uint32_t numbered = role_set({Role::title_numbers});
constexpr uint32_t coded = role_set({Role::title_codes});

constexpr auto nil = Sharing::never;
constexpr uint32_t dated = role_set({Role::year});
constexpr uint32_t born = role_set({Role::birth});
constexpr uint32_t more = homes | born | role_set({Role::email});

// clang-format off
constexpr LookalikePrior kinds_of_lookalikes[] = {
  //                                    title codes nums given family birth id  email contact place year detail
  {"acquaintances",  people, people,   {nil,  any,  any,  no,  any,  no,  no,  any,  any,  any,  any, any}, 0.05},
  {"neighbours",     people, homes,    {nil,  any,  any,  all, no,  no,  no,  no,   no,   near, any, any}, 0.01},
  {"relatives",      people, homes,    {nil,  all,  all,  no,  all,  no,  no,  any,  all,  all,  any, any}, 0.05},
  {"twins",          people, homes,    {nil,  all,  all,  no,  all,  all, no,  few,  all,  all,  all, all}, 0.002, false},
  {"parent and child", people, born,   {nil,  all,  all,  all, all,  no,  no,  near, all,  all,  all, all}, 0.002, false},
  {"namesakes",      people, more,     {nil,  all,  all,  all, all,  no,  no,  near, no,   no,   no, no},  0.03},
  {"namesakes",      things, homes,    {all,  all,  all,  no,  nil,  no,  no,  no,   no,   no,   no, no},  0.01},
  {"branches",       things, placed,   {all,  all,  all,  no,  nil,  no,  no,  any,  all,  no,   any, any}, 0.01},
  {"related things", things, things,   {near, near, any,  any, nil,  any, any, any,  any,  any,  any, any}, 0, true, true},
  {"similar things", things, things,   {near, near, any,  any, nil,  any, any, any,  any,  any,  any, any}, 0.3},
  {"other sizes",    things, numbered, {any,  near, near, any, nil,  any, any, any,  any,  any,  any, any}, 0.05},
  {"other models",   things, coded,    {any,  near, any,  any, nil,  any, any, any,  any,  any,  any, any}, 0.05},
  {"other editions", things, dated,    {any,  any,  any,  any, nil,  any, any, any,  any,  any,  near, any}, 0.05},
};
// clang-format on

}  // namespace

std::string_view Comparator::meaning_of(uint8_t similarity) const {
  const auto found = std::ranges::find(grades, similarity, &Grade::similarity);
  return found == grades.end() ? "" : found->meaning;
}

const Comparator& comparator_of(Method method) { return comparators[static_cast<size_t>(method)]; }

uint8_t agrees_from(const Comparison& comparison) {
  const uint8_t least = comparator_of(comparison.method()).agrees_from;
  if (comparison.role == Role::year) return grade::equal;
  return comparison.role == Role::title ? std::max(least, grade::similar) : least;
}

const RolePrior& prior_of(Role role) { return role_priors[static_cast<size_t>(role)]; }

std::span<const LookalikePrior> lookalike_priors() { return kinds_of_lookalikes; }

}  // namespace rinse::match
