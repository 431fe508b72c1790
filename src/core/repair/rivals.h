#pragma once

#include <span>
#include <string>

#include "core/repair/vocabulary.h"
#include "core/semantics/info.h"

namespace rinse::repair {

// The search for sources knows only the common texts that are written nearly alike. But a slip may
// be for a rarer text, for one with another label, or for a name that the column happens to lack:
// "Mgill" is as near to "McGill" as to "Gill".
class Rivals {
 public:
  struct Verdict {
    // The chance that the miss has the right source, among all that are one slip away.
    double share = 1;
    // The likeliest of them.
    std::string rival = {};
  };

  // `rows` is by code, and `misses` are all that the vocabulary has found.
  Rivals(const Dictionary& texts, std::span<const uint32_t> rows, std::span<const NearMiss> misses,
         semantics::Holds holds, double rows_in_table)
      : texts_(texts), rows_(rows), misses_(misses), holds_(holds), rows_in_table_(rows_in_table) {}

  Verdict weigh(const NearMiss& miss) const;

 private:
  double rows_for(const NearMiss& miss, const std::string& text) const;
  double rows_by_census(std::string_view name) const;

  const Dictionary& texts_;
  std::span<const uint32_t> rows_;
  std::span<const NearMiss> misses_;
  semantics::Holds holds_;
  double rows_in_table_;
};

}  // namespace rinse::repair
