#pragma once

#include <map>
#include <string>

#include "core/semantics/reading_values.h"

// Counting how a column's numbers or dates are written, a value at a time and in bounded memory.
namespace rinse::semantics {

// Some rows, and an example of them that does not depend on their order.
struct Occurrences {
  void add(std::string_view value, uint64_t count = 1);
  explicit operator bool() const { return rows > 0; }

  uint64_t rows = 0;
  // The commonest, and then the shortest.
  std::string example;
  uint64_t example_rows = 0;
};

// Where a column's convention comes from.
enum class Basis : uint8_t { none, stated, values, argument, neighbours };

// A date order or a decimal mark, as each of those has it.
template <typename Convention>
struct Witnesses {
  Convention stated = Convention::unknown;
  Convention argument = Convention::unknown;
  Convention neighbours = Convention::unknown;
};

// What is common to dates and numbers: some values show a convention, and others need one.
template <typename Convention>
struct Ambiguity {
  struct Settled {
    Convention convention;
    Basis basis;
  };
  // By the order of authority. The neighbours have no say where the column disagrees with itself.
  Settled settle(const Witnesses<Convention>& witnesses) const {
    if (witnesses.stated != Convention::unknown) return {witnesses.stated, Basis::stated};
    if (shown != Convention::unknown) return {shown, Basis::values};
    if (witnesses.argument != Convention::unknown) return {witnesses.argument, Basis::argument};
    if (needs_neighbours() && witnesses.neighbours != Convention::unknown) {
      return {witnesses.neighbours, Basis::neighbours};
    }
    return {Convention::unknown, Basis::none};
  }
  bool needs_neighbours() const { return ambiguous && telling == 0; }

  // Whether more than a few slips speak against the expected convention, so that the ambiguous
  // values cannot be trusted to have it.
  bool is_contradicted() const {
    const uint64_t in_favour = telling - std::min(telling, against.rows);
    return ambiguous && against.rows * 3 > in_favour && against.rows * 20 > ambiguous.rows &&
           (against.rows > 1 || in_favour == 0);
  }

  // That of a clear majority of the values that can be read in one way only.
  Convention shown = Convention::unknown;
  uint64_t telling = 0;
  // Those of them that do not have the expected one.
  Occurrences against = {};
  Occurrences ambiguous = {};
};

class NumberForms {
 public:
  explicit NumberForms(parse::DecimalMark expected = parse::DecimalMark::unknown)
      : expected_(expected) {}

  // Says why the value is no number, if it is none.
  parse::Reason add(std::string_view value, uint64_t count = 1);

  Ambiguity<parse::DecimalMark> ambiguity() const;
  bool are_whole(parse::DecimalMark mark) const;
  // That of most numbers: "%", or the currency of most that have one. Else empty.
  std::string usual_unit() const;

  parse::DecimalMarkEvidence marks;
  Occurrences codes;
  Occurrences in_words;
  // 98E4
  Occurrences bare_exponents;
  Occurrences percentages;
  // Without a unit, and not zero.
  Occurrences bare;
  // By their usual names.
  std::map<std::string, Occurrences, std::less<>> currencies;
  Occurrences with_comma;
  uint64_t negatives = 0;
  // With cents or a unit, even if they are round.
  uint64_t fractions = 0;
  int whole_digits = 0;
  // Some have a fraction or a signed exponent.
  bool have_marks = false;

 private:
  void add_mark(std::string_view value, uint64_t count);
  void add_unit(std::string_view value, const parse::Number& number, uint64_t count);

  parse::DecimalMark expected_;
  Occurrences against_;
  Occurrences ambiguous_;
  bool ambiguous_have_point_ = false;
  bool ambiguous_have_comma_ = false;
};

class DateForms {
 public:
  explicit DateForms(parse::DateOrder expected = parse::DateOrder::unknown,
                     const parse::CalendarWords* words = nullptr)
      : expected_(expected), words_(words) {}

  // Says why the value is no date in any order, if it is none.
  parse::Reason add(std::string_view value, uint64_t count = 1);

  Ambiguity<parse::DateOrder> ambiguity() const;

  parse::DateOrderEvidence orders;
  Occurrences zoned;
  Occurrences unzoned;
  uint64_t with_time = 0;
  Occurrences short_years;

 private:
  parse::DateOrder expected_;
  const parse::CalendarWords* words_;
  Occurrences against_;
  Occurrences ambiguous_;
};

// Whether a value that is no number or date says something all the same, as a range, a bound, a
// list or a part of a date does. The others are impossible, or mistyped.
bool says_more_than_number(std::string_view value, parse::Reason reason);
bool says_more_than_date(std::string_view value, parse::Reason reason);

// `"25/03/2020" and 17 more do not have the date order mdy`
std::string contradiction(const Occurrences& against, parse::DateOrder order);
std::string contradiction(const Occurrences& against, parse::DecimalMark mark);

}  // namespace rinse::semantics
