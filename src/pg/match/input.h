#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/match/matcher.h"
#include "pg/runtime/override.h"
#include "pg/sql/reader.h"
#include "pg/store/verdicts.h"

namespace rinse::match {
class KeyMakers;
class SpilledTable;
}  // namespace rinse::match

namespace rinse::pg {

// While it lives, these are the verdicts on a table, or on its link with another that has the same
// key. For passing copies of other tables' rows.
class LentVerdicts {
 public:
  LentVerdicts(Oid table, store::StoredVerdicts verdicts, Oid other = InvalidOid)
      : table_(table), other_(other), verdicts_(std::move(verdicts)) {}

  // Those lent, or else those stored.
  static store::StoredVerdicts on(const Source& source) {
    return are_lent(source.oid(), InvalidOid) ? latest->verdicts_ : store::read_verdicts(source);
  }
  static store::LinkVerdicts on(const Source& source, const Source& other) {
    if (!are_lent(source.oid(), other.oid())) return store::read_verdicts(source, other);
    return {latest->verdicts_, latest->verdicts_.key};
  }

 private:
  static bool are_lent(Oid table, Oid other) {
    return latest != nullptr && latest->table_ == table && latest->other_ == other;
  }

  static inline const LentVerdicts* latest = nullptr;

  Oid table_;
  Oid other_;
  store::StoredVerdicts verdicts_;
  Override<const LentVerdicts*> lent_{latest, this};
};

// The column that names each row's source, and the sources that have no duplicates of their own.
struct Sources {
  std::string column = {};
  std::vector<std::string> distinct = {};
};

// A table read for matching, with its description and the verdicts on it.
class MatchInput {
 public:
  // The verdicts on a link are about two tables; link_verdicts() has them.
  enum class Role { only_table, first_of_two, second_of_two };

  // The columns are those named, or those of the model's comparisons, or all but the keys. Raises
  // an error unless the key identifies each row. Once `most_used` bytes of memory are in use, it
  // spills.
  MatchInput(const Source& source, const std::optional<std::vector<std::string>>& columns,
             std::optional<std::string_view> key, std::optional<match::Model> model = {},
             Role role = Role::only_table, Sources sources = {}, const std::string& from = {},
             size_t most_used = SIZE_MAX);

  uint64_t rows() const;
  bool is_spilled() const { return spilled_ != nullptr; }
  // Unless it is spilled.
  match::Table table() const { return {columns_, keys_, info_ ? &*info_ : nullptr}; }
  // Moves the rows to a temporary file, which gives them other numbers.
  match::SpilledTable& spill();
  match::Options options() const;

  // By the code of each key: its row. Raises an error for a key that no row has.
  Vector<match::Row> rows_of(const Dictionary& keys) const;
  // For each of these keys, in the given column or else the composite primary key, its row if any.
  std::vector<std::optional<match::Row>> rows_by(const Source& source,
                                                 const std::optional<std::string>& column,
                                                 std::span<const std::string> keys) const;

 private:
  void read(const Source& source, std::span<const SourceColumn> columns, Role role,
            const std::string& from, size_t most_used);
  // `add_whole` may decline a group, whose batches then go to `add`.
  void scan_rows(const Source& source, const std::string& fields, const std::string& from,
                 FunctionRef<bool(const RowGroup&)> add_whole, BatchConsumer add);
  // Says what matching needs if the body passes rinse.memory_limit.
  void within_limit(FunctionRef<void()> body) const;
  void move_to_file();
  void require_unique_keys() const;
  void describe_columns(const Source& source);
  void locate_verdicts();
  Vector<std::optional<match::Row>> find(const Dictionary& keys) const;

  std::string source_name_;
  std::string key_sql_;
  Sources sources_;
  std::optional<semantics::TableInfo> info_;
  std::vector<std::string> identified_by_;
  std::optional<match::Model> model_;
  bool columns_chosen_;
  std::vector<Column> columns_;
  Column keys_;
  std::shared_ptr<match::SpilledTable> spilled_;
  std::shared_ptr<match::KeyMakers> shards_;
  store::StoredVerdicts stored_;
  // If the verdicts use another key: for each that they name, its row's own.
  std::optional<std::map<std::string, std::optional<std::string>, std::less<>>> own_keys_;
  std::vector<match::Verdict> verdicts_;
};

// The verdicts on the rows that have these unique keys. A verdict outlives its rows: what was the
// same as a deleted row takes its place.
std::vector<match::Verdict> locate_verdicts(const store::StoredVerdicts& stored,
                                            const Column& keys);

// Those decided from either side, with the row of `first` first.
std::vector<match::Verdict> link_verdicts(const Source& source, const MatchInput& first,
                                          const Source& other, const MatchInput& second);

// Sends the matcher's notices.
void tell(const match::Matcher& matcher);

}  // namespace rinse::pg
