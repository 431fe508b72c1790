#pragma once

#include <span>

#include "core/column/dictionary.h"
#include "core/match/model.h"
#include "core/match/term_vectors.h"

namespace rinse::match {

// How alike two values are, and how unlikely that is by chance.
struct Agreement {
  static constexpr uint8_t equal = 200;
  static constexpr uint8_t missing = 255;
  static constexpr int steps_per_bit = 4;

  // From 0 to `equal`.
  uint8_t similarity = missing;
  // Of the commoner value: minus the logarithm of its share, in steps.
  uint8_t rarity = 0;

  bool present() const { return similarity != missing; }
  double share() const { return static_cast<double>(similarity) / equal; }
};

// A similarity that a method can give, with what is assumed of it before any data is seen.
struct Grade {
  uint8_t similarity;
  double among_matches;
  double among_strangers;
  std::string_view meaning;
};

// By rising similarity. The text methods also give similarities between their grades.
std::span<const Grade> grades_of(Method method);

// The distinct values that one comparison sees, normalized and prepared for its method.
class Field {
 public:
  Field(Method method, bool two_tables) : method_(method), two_tables_(two_tables) {}

  // Gives the code here of each value of a column, or null_code for one that is no evidence.
  Vector<Code> add(const Dictionary& column);
  // `counts` has the number of records that hold each value.
  void prepare(std::span<const uint32_t> counts, size_t records);

  Method method() const { return method_; }
  Code size() const { return values_.size(); }
  std::string_view value(Code code) const { return values_.value(code); }
  uint32_t count(Code code) const { return facts_[code].count; }
  // The chance that two records are equal here, when both have a value.
  double collision_rate() const { return collision_rate_; }
  // The number of records that have a value.
  double present() const { return present_; }
  double mean_length() const { return mean_length_; }

  Agreement compare(Code a, Code b) const;
  // For a value that may have been entered in another field: equal, a slip away, or nothing.
  Agreement compare_across(Code a, const Field& other, Code b) const;
  // Start to load what compare() reads of a value: where it lies and, once that has come, itself.
  void prefetch_place(Code code) const {
    memory::prefetch(&facts_[code]);
    values_.prefetch(code);
    vectors_.prefetch_place(code);
  }
  void prefetch_contents(Code code) const {
    memory::prefetch(value(code).data());
    vectors_.prefetch_terms(code);
  }

 private:
  // Enough to dismiss most pairs of values without reading them.
  struct Facts {
    uint64_t letters;
    uint32_t count;
    uint16_t length;
    uint8_t rarity;
    bool has_nicknames;
  };

  size_t edits(Code a, const Field& other, Code b, size_t bound) const;
  uint8_t similarity(Code a, Code b) const;
  uint8_t compare_names(Code a, Code b) const;
  uint8_t compare_codes(Code a, Code b) const;
  uint8_t compare_dates(Code a, Code b) const;
  uint8_t compare_numbers(Code a, Code b) const;
  uint8_t compare_texts(Code a, Code b) const;
  uint8_t compare_codes_within(Code a, Code b) const;

  Method method_;
  bool two_tables_;
  Dictionary values_;
  Vector<Facts> facts_;
  Vector<double> amounts_;
  TermVectors vectors_;
  double present_ = 0;
  double collision_rate_ = 0;
  double mean_length_ = 0;
};

}  // namespace rinse::match
