#pragma once

#include "core/match/design.h"
#include "core/match/mixture.h"

// What the training pairs say about the design, and about what the rows are.
namespace rinse::match {

// The text columns whose words are often found in each other's place.
Names find_mingled_columns(const Records& records, const TrainingPairs& training,
                           const Model& model);

// How the supposed matches differ. Records of one thing differ by slips: typing errors, gaps and
// other ways to write a value. Events and variants differ by clean contradictions.
class Differences {
 public:
  Differences(const Table& table, const Records& records, const TrainingPairs& training,
              const Mixture& mixture, const Model& model, const Design& design);

  // The columns in which they agree no more than other pairs do.
  Names unrelated() const;
  // Whether the columns that the model has left out as unrelated may be what parts things.
  bool may_be_parted_by_unrelated() const { return charged_columns() > 0 || code_of_variants(); }
  Reading read() const;

 private:
  // Counts of pairs.
  struct Counts {
    double compared = 0;
    double agreeing = 0;
    double equal = 0;
    double by_chance = 0;
    double contradicting = 0;
  };

  void add(const Table& table, const Records& records, Pair pair,
           std::span<const Agreement> agreements);
  bool show_errors() const { return slips_ + gaps_ > pairs_ / 20; }
  bool may_be_kin() const;
  double charged_columns() const;
  std::optional<size_t> code_of_variants() const;
  Names most_contradicted() const;

  const Model& model_;
  const Design& design_;
  double pairs_ = 0;
  double gaps_ = 0;
  double slips_ = 0;
  // Pairs in which two values agree that each help to identify.
  double confirmed_ = 0;
  std::vector<Counts> counts_;
};

// With nothing but a name to go by, no mixture can tell a duplicate from a thing with a like name.
// This gives such a model its weights, by how freely the table repeats and rewords its names.
void weigh_names_alone(const Records& records, const TrainingPairs& training, Model& model);

}  // namespace rinse::match
