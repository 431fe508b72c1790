#pragma once

#include <span>

#include "core/column/dictionary.h"
#include "core/match/normalize.h"
#include "core/match/priors.h"
#include "core/match/term_vectors.h"

namespace rinse::match {

// How alike two values are, and how unlikely that is by chance.
struct Agreement {
  static constexpr uint8_t missing = 255;
  static constexpr int steps_per_bit = 4;

  // From 0 to grade::equal.
  uint8_t similarity = missing;
  // Of the commoner value: minus the logarithm of its share, in steps.
  uint8_t rarity = 0;

  bool present() const { return similarity != missing; }
  bool reaches(uint8_t least) const { return present() && similarity >= least; }
  double share() const { return static_cast<double>(similarity) / grade::equal; }
};

// The distinct values of one part of a model, normalized and prepared for its method.
class Field {
 public:
  // A lenient one forgives much of what only the longer of two texts has.
  Field(Method method, bool lenient) : method_(method), lenient_(lenient) {}

  // Gives the code here of each value of a column, or null_code for one that is no evidence.
  Vector<Code> add(const Dictionary& column, Normalizer normalize);

  // How many records of each table hold each value.
  struct Counts {
    std::vector<Vector<uint32_t>> by_table;
    double records;
    double sampled;
  };
  // After the last add(), one of these. The last finds its own statistics.
  void prepare_for_keys(std::shared_ptr<const Statistics> counted) {
    statistics_ = std::move(counted);
  }
  void prepare(std::shared_ptr<const Statistics> statistics);
  void prepare(const Counts& counts, bool with_stems);

  Method method() const { return method_; }
  const std::shared_ptr<const Statistics>& statistics() const { return statistics_; }
  Code size() const { return values_.size(); }
  std::string_view value(Code code) const { return values_.value(code); }
  // Of a number or a date.
  double amount(Code code) const { return amounts_[code]; }
  uint64_t hash_of(Code code) const { return hashes_[code]; }
  // What chance gives for a second record to have a value that one has.
  double share_of(std::string_view value, uint64_t hash) const;
  // Whether it was counted in more records than share one slip.
  bool recurs(std::string_view value) const;
  // The distinct texts that were counted with this word, or 0 if it is rare.
  uint32_t texts_with(std::string_view word) const;

  Agreement compare(Code a, Code b) const {
    if (a == null_code || b == null_code) return {};
    return a == b ? Agreement{grade::equal, facts_[a].rarity} : compare_unequal(a, b);
  }
  // For a value that may have been entered in another field: equal, a slip away, or nothing.
  Agreement compare_across(Code a, const Field& other, Code b) const;
  // As "john sr" and "john jr" are.
  bool are_two_generations(Code a, Code b) const;
  // Whether they are streets with different house numbers.
  bool is_next_door(Code a, Code b) const;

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
    uint32_t length;
    uint8_t rarity;
    uint8_t generation;
    bool has_nicknames;
    bool has_several;
  };

  void find_terms(double mean_bytes);
  void count_terms(const Counts& counts, Statistics& statistics) const;
  void find_facts();
  uint8_t rarity_of(std::string_view value, uint64_t hash) const;

  size_t edits(Code a, const Field& other, Code b, size_t bound) const;
  Agreement compare_unequal(Code a, Code b) const;
  Agreement compare_alternatives(Code a, Code b) const;
  uint8_t compare_names(Code a, Code b) const;
  uint8_t compare_codes(Code a, Code b) const;
  uint8_t compare_dates(Code a, Code b) const;
  uint8_t compare_numbers(Code a, Code b) const;
  uint8_t compare_points(Code a, Code b) const;
  uint8_t compare_texts(Code a, Code b) const;
  uint8_t compare_codes_within(Code a, Code b) const;

  Method method_;
  bool lenient_;
  std::shared_ptr<const Statistics> statistics_;
  Dictionary values_;
  Vector<uint64_t> hashes_;
  Vector<Facts> facts_;
  // A number's amount, a date's day or a house's number, or NaN; for a point, its two degrees.
  Vector<double> amounts_;
  TermVectors vectors_;
};

}  // namespace rinse::match
