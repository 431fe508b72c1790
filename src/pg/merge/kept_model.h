#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/merge/value_drift.h"
#include "pg/match/matches.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// What a call says about which rows match.
struct Matching {
  std::optional<std::vector<std::string>> columns;
  std::optional<std::string> key;
  std::optional<double> threshold;
  std::optional<match::Model> model;
  Sources sources;
  bool relearn;
};

// What set_table and set_column say about matching, as a text that only a change of that alters.
// Empty if they say nothing.
std::string settings_of(const Source& source);
// The part that set_table says.
std::string table_settings_of(const Source& source);

// The model of a verb's first run, in a side table. One learned anew each night would move old rows
// among clusters, and one learned from a purged table would have seen no duplicates.
class KeptModel {
 public:
  // The model of `source` lies beside `holder`, which the caller has locked. If it cannot serve
  // this call, a notice says why. With no `purpose` for its table, none is read or stored.
  KeptModel(const Source& holder, std::string purpose, const Source& source,
            const Matching& matching);

  // For matching by the kept model, or else as the call says.
  MatchRequest request() const;
  // Takes the model that has been learned by that request, if none is kept.
  void observe(const Matches& matches);
  // Once there is a model: each row of the source with all its columns, and merge::digest_of()
  // them.
  void see(int64_t digest, std::span<const Cell> cells) {
    if (draw_) draw_->add(digest, cells);
  }
  // After that. Says if the kept model is out of date for those rows, and so many verdicts.
  void check(uint64_t rows, uint64_t verdicts) const;
  // Stores what has been learned, if anything.
  void save() const;

  bool is_in_use() const { return kept_.has_value(); }
  // The kept or the learned one, without the call's threshold. Null if there is neither.
  const match::Model* model() const { return kept_ ? &*kept_ : learned_ ? &*learned_ : nullptr; }

 private:
  // What a model was learned from.
  struct Basis {
    std::vector<std::string> columns;
    uint64_t rows = 0;
    uint64_t verdicts = 0;
    merge::ValueShares shares = {};
  };

  void read(const Source& table);
  // A clause, or empty.
  std::string why_unusable() const;
  std::string why_out_of_date(const Basis& now) const;

  const Source& holder_;
  std::string purpose_;
  const Source& source_;
  const Matching& matching_;
  int64_t arguments_;
  int64_t settings_;
  std::optional<match::Model> kept_;
  Basis basis_;
  std::optional<match::Model> learned_;
  std::optional<merge::ValueDraw> draw_;
};

}  // namespace rinse::pg
