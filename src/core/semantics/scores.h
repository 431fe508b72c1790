#pragma once

#include <array>
#include <cmath>
#include <string>

#include "core/semantics/kind_counts.h"
#include "core/semantics/name_evidence.h"

namespace rinse::semantics {

// How well each meaning accounts for a column, in log-odds.
class Scores {
 public:
  // By the values and the declaration alone.
  Scores(const KindCounts& counts, const Declared& declared);

  // These add only to meanings that the values allow.
  void weigh(const NameEvidence& name);
  void support(Holds holds, double weight, std::string_view why, Detail detail = Detail::none);

  Holds best() const;
  double of(Holds holds) const { return at(holds).score; }
  Detail detail_of(Holds holds) const { return at(holds).detail; }
  // Fills in the best meaning, with its confidence and the reasons.
  void conclude(ColumnInfo& info) const;

 private:
  struct Meaning {
    double score = -HUGE_VAL;
    std::string why = {};
    Detail detail = Detail::none;
    double from_name = 0;
  };

  Meaning& at(Holds holds) { return meanings_[static_cast<size_t>(holds)]; }
  const Meaning& at(Holds holds) const { return meanings_[static_cast<size_t>(holds)]; }
  void allow(Holds holds, double score, std::string why = {}, Detail detail = Detail::none);
  void allow_by_share(Holds holds, Trait trait, std::string_view what, double trust = 1);

  void score_dates();
  void score_times();
  void score_numbers();
  void score_whole_numbers();
  void score_numbers_as_times(bool of_one_width);
  void score_codes();
  void score_words();
  void score_proper_names();
  void score_declaration(const Declared& declared);

  const KindCounts& counts_;
  std::array<Meaning, holds_count> meanings_;
};

}  // namespace rinse::semantics
