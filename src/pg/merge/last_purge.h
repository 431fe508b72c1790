#pragma once

#include <string>

#include "core/merge/kept_apart.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// What a purge leaves for the next one with the same arguments: a digest of the whole table, which
// saves the work if nothing has changed, and the notes of merge::KeptApart, in a side table.
class LastPurge {
 public:
  // `arguments` are those that decide what is a duplicate, as text.
  LastPurge(const Source& table, std::string arguments);

  // Whether the table's rows, its verdicts and its settings are as record() saw them.
  bool still_holds() const;
  void record() const;

  // Whether any purge of the table has left notes.
  bool has_notes() const { return notes_.has_value(); }
  void recall_notes(merge::KeptApart& apart) const;
  void save_notes(const merge::KeptApart& apart, int64_t run_id);

 private:
  int64_t digest() const;

  const Source& table_;
  std::string arguments_;
  // A digest of the arguments and of what set_table says. Notes hold only under the same.
  int64_t terms_;
  std::optional<Source> notes_;
};

}  // namespace rinse::pg
