#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/match/matcher.h"
#include "pg/runtime/override.h"
#include "pg/sql/source.h"
#include "pg/store/verdicts.h"

namespace rinse::pg {

// While it lives, these are the verdicts on a table. For a passing copy of another table's rows.
class LentVerdicts {
 public:
  LentVerdicts(Oid table, store::StoredVerdicts verdicts)
      : table_(table), verdicts_(std::move(verdicts)) {}

  // Those lent, or else those stored.
  static store::StoredVerdicts on(const Source& source) {
    return latest != nullptr && latest->table_ == source.oid() ? latest->verdicts_
                                                               : store::read_verdicts(source);
  }

 private:
  static inline const LentVerdicts* latest = nullptr;

  Oid table_;
  store::StoredVerdicts verdicts_;
  Override<const LentVerdicts*> lent_{latest, this};
};

// A table read for matching, with the verdicts on it.
class MatchInput {
 public:
  // Verdicts are about rows of one table, so they have no part in a link.
  enum class Role { only_table, first_of_two, second_of_two };

  // The columns are those named, or those of the model's comparisons, or all but the keys. Raises
  // an error unless the key identifies each row.
  MatchInput(const Source& source, const std::optional<std::vector<std::string>>& columns,
             std::optional<std::string_view> key, std::optional<match::Model> model = {},
             Role role = Role::only_table);

  match::Table table() const { return {columns_, keys_}; }
  match::Options options() const;
  // Raises an error for a key that no row has.
  match::Row row_of(std::string_view key) const;

 private:
  std::string source_name_;
  std::optional<match::Model> model_;
  bool columns_chosen_;
  std::vector<Column> columns_;
  Column keys_;
  std::vector<match::Verdict> verdicts_;
};

// Sends the matcher's notices.
void tell(const match::Matcher& matcher);

}  // namespace rinse::pg
