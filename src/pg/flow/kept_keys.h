#pragma once

#include "core/flow/packed_keys.h"
#include "pg/flow/workspace.h"
#include "pg/sql/statement.h"

// What a CLUSTERING BY duplicates remembers, to find the neighbours of changed rows: its model with
// the frequencies, and each row's blocking keys. The tables are unlogged, since losing them costs
// only a whole run.
namespace rinse::pg::flows {

inline std::string keys_kept_by(std::string_view step) { return "rinse_keys_" + std::string(step); }
inline std::string fit_kept_by(std::string_view step) { return "rinse_fit_" + std::string(step); }

struct KeptFit {
  // The hash of the input that it goes with.
  std::string input;
  // The rows that have changed since the frequencies were counted.
  uint64_t changed = 0;
  // As JSON.
  std::string model;
};

class KeptKeys {
 public:
  // `given` is the model as the program has it.
  KeptKeys(Workspace& workspace, Outcome& outcome, std::string_view given);

  // Nothing unless it was kept for this model and this input.
  std::optional<KeptFit> fit(const std::string& input) const;
  void for_each_chunk(FunctionRef<void(std::string_view)> visit) const;

  // Has publishing keep what `pack` adds, in place of the rows with these sorted row_ids.
  void keep(const KeptFit& fit, std::span<const flow::RowId> gone,
            FunctionRef<void(flow::KeyPacker&)> pack) const;

 private:
  void read(FunctionRef<void(int64_t number, std::string_view)> visit) const;

  Workspace& workspace_;
  Outcome& outcome_;
  std::string given_;
};

}  // namespace rinse::pg::flows
