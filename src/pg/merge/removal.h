#pragma once

#include <string>

#include "core/merge/clustered_rows.h"
#include "core/merge/recurrence.h"
#include "pg/merge/kept_model.h"

namespace rinse::pg {

// Finding is not removing. Rows that are about one thing may be its records, or else its orders,
// its variants or twins. Only records may be purged, unless the user says otherwise.
class Removal {
 public:
  // `info` describes all the columns of the table, in which `repeats` rows match an earlier one.
  Removal(const Source& table, const Matching& matching, const match::Model& model,
          const semantics::TableInfo& info, uint64_t repeats);

  // For each batch in turn. Raises an error if it is open what the rows of some cluster are.
  // Gives the clusters, with those that have twins divided.
  merge::Members judge(const merge::ClusterBatch& batch, const merge::KeyedVerdicts& verdicts);
  // After the last batch. Raises that error if the clusters as a whole may be events that recur.
  void conclude(uint64_t rows, uint64_t clusters) const;
  // Says how the rows are read. A matcher that has just learned its model has said its own part.
  void tell(bool model_is_kept) const;

  // About the clusters that judge() gave last.
  bool is_allowed(size_t cluster) const { return is_defined_ || fates_[cluster] != Fate::stays; }

 private:
  enum class Fate : uint8_t { stays, goes, goes_by_verdicts };

  // The clusters that stay for one reason.
  struct Spared {
    uint64_t clusters = 0;
    std::string example;
    std::string why;

    void add(std::string rows, std::string reason);
    void tell(std::string_view what, std::string_view hint) const;
  };

  bool are_events() const { return stated_.rows_are == semantics::RowsAre::events; }
  bool is_stated() const { return are_events() || are_things(); }
  bool are_things() const;
  std::vector<size_t> telltales() const;
  bool may_copies_be_meant(uint64_t repeats) const;
  merge::Members judge_compared(const merge::ClusterBatch& batch,
                                std::span<const match::Verdict> verdicts);
  void spare_events(const match::Table& table, const merge::Members& members);
  void note_differences(const match::Table& table, const merge::Members& members);
  std::string stating(std::string_view rows_are) const;
  [[noreturn]] void refuse(const std::string& rows, const match::Reading& reading) const;

  const Source& table_;
  // Whether the call says what a duplicate is.
  bool is_defined_;
  semantics::TableSetting stated_;
  const semantics::TableInfo& info_;
  const match::Model& model_;
  match::Reading reading_;
  match::Names compared_;
  bool may_copies_be_meant_;
  std::vector<size_t> telltales_;
  // Of the clusters that go; and by column, one of them that differs there.
  merge::DifferenceCounts differing_;
  std::vector<std::string> examples_;
  // By cluster of the last batch.
  Vector<Fate> fates_;
  bool some_go_unasked_ = false;
  Spared twins_;
  Spared events_;
};

}  // namespace rinse::pg
