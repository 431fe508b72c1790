#pragma once

#include "core/repair/draft.h"

namespace rinse::repair {

// Everything that seems wrong with a table. Making one does the work.
class Examination {
 public:
  explicit Examination(std::vector<Column> columns, Knowledge knowledge = {});

  // The table as it would be after all the replacements.
  std::span<const Column> repaired() const { return draft_.columns(); }
  // Those of one column, in the order of the rows.
  void for_each_suspect(size_t column, FunctionRef<void(const Suspect&)> visit) const {
    draft_.for_each_suspect(column, visit);
  }

  // The gravest first. Near-duplicates are looked for, by the matcher, only when given the rows'
  // keys.
  std::vector<Problem> problems(const Column* keys = nullptr) const;

  // A column that has no suspects and identifies each row, as a primary key would.
  std::optional<size_t> natural_key() const;

 private:
  Draft draft_;
  std::vector<std::vector<size_t>> repeated_keys_;
};

}  // namespace rinse::repair
