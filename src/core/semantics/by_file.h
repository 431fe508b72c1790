#pragma once

#include <span>

#include "core/parse/majority.h"
#include "core/semantics/reading.h"

// Rows that came from several files need not write their dates and numbers in one way.
namespace rinse::semantics {

// What the values of one file say about a convention.
struct FileVotes {
  uint64_t in_favour = 0;
  uint64_t against = 0;
  // A value that needs it.
  Code ambiguous = null_code;

  bool is_silent() const { return in_favour + against == 0; }
  bool agrees() const { return parse::is_clear_majority(in_favour, against); }
  bool differs() const { return !is_silent() && !agrees(); }
};

// The first file that needs a convention which it cannot be trusted to have, by the rules below.
// The caller may have said that convention, or another.
enum class Said : uint8_t { nothing, the_same, another };
std::optional<Code> doubtful_file(std::span<const FileVotes> votes, Said said);

// Says so if some file has values, such as 04/11/2024 or 1,250, that need the date order or the
// decimal mark in `taken`, and nothing shows that this file has it. The file's values in the same
// column show it, or else those in other columns, or else the caller has `said` it. Three files
// that agree also speak for one that is silent, as long as no file differs.
//
// It gives nothing unless `table` has the column in which an import names each row's file.
std::optional<Doubt> doubt_between_files(std::span<const Column> table, size_t column,
                                         profile::Kind kind, const Conventions& taken,
                                         const ReadingOptions& said = {});

}  // namespace rinse::semantics
