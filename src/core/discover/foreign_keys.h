#pragma once

#include <string>
#include <vector>

#include "core/column/dictionary.h"
#include "core/discover/value_set.h"
#include "core/semantics/info.h"

namespace rinse::discover {

// What the search for foreign keys keeps of a column.
struct KeyColumn {
  // Only columns of one family can be joined. Text may hold anything, so it goes with all.
  enum class Family { text, number, date, uuid };

  KeyColumn(std::string name, Family family, const Dictionary& dictionary);
  void take(const semantics::ColumnInfo& info);

  std::string name;
  Family family;
  // These stay false until take() is told of the column.
  bool declared_key = false;
  // Its numbers are amounts, times or flags.
  bool is_measure = false;
  bool may_be_key_part = false;
  // Its owner says that it stands for something, or that it does not.
  bool stated_as_label = false;
  bool stated_as_quantity = false;
  // As they are written, except that 7.0 is 7.
  ValueSet values;
  // Those that say "none": blanks, stand-ins, 0 and -1.
  ValueSet nones;
  // Ascending; empty unless nearly all the values are integers.
  PagedList<int64_t> integers;
};

// As KeyColumn::values has it.
uint64_t hash_of_key_value(std::string_view value);

// Gathers the values of a table of any size.
class KeyColumnReader {
 public:
  enum class Kind : uint8_t { integer, none, word };

  explicit KeyColumnReader(size_t columns)
      : pending_(columns), room_(spill::room() / 2 / (columns + 1)) {}
  void add(size_t column, std::span<const Cell> cells);
  // Gives the columns their values, which lie on the tape.
  void finish(std::span<KeyColumn> columns, const std::shared_ptr<spill::Tape>& tape);

 private:
  struct Item {
    uint32_t column;
    Kind kind;
    // A hash, or an integer.
    uint64_t key;
    uint64_t rows;

    // A table has at most 1,664 columns.
    uint64_t number() const { return uint64_t{column} << 53 | key >> 11; }
    bool operator<(const Item& other) const {
      return std::tie(column, key) < std::tie(other.column, other.key);
    }
  };

  void sort_pending(uint32_t column);

  std::vector<Dictionary> pending_;
  size_t room_;
  std::vector<Code> codes_;
  Sorter<Item> values_;
  Sorter<Item> integers_;
};

struct KeyTable {
  std::string name;
  uint64_t rows;
  std::vector<KeyColumn> columns;
};

struct ForeignKey {
  size_t table;
  size_t column;
  size_t referenced_table;
  size_t referenced_column;
  double confidence;
  // The rows whose value, other than NULL, is not among the referenced ones.
  uint64_t orphans;
};

// The likeliest reference of each column that has one, in the order of tables and columns.
std::vector<ForeignKey> find_foreign_keys(const std::vector<KeyTable>& tables,
                                          double min_confidence = 0.5);

struct CompoundKey {
  size_t table;
  std::vector<size_t> columns;
};

// Columns that may together refer to a compound key, in the order of its parts.
struct CompoundReference {
  size_t table;
  std::vector<size_t> columns;
  // From the names, and from each column's values alone.
  double log_odds;

  // Once the rows have been compared.
  double confidence(uint64_t orphans, uint64_t rows) const;
};

// The few of each other table that are worth comparing with the key.
std::vector<CompoundReference> propose_references(const std::vector<KeyTable>& tables,
                                                  const CompoundKey& key);

}  // namespace rinse::discover
