#pragma once

#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/match/records.h"

// Blocking: only rows that share a key are compared.
namespace rinse::match {

// Fills in the learned keys of a model, from a sample of its records. `rows` is how many the keys
// must tell apart.
void choose_keys(const Records& sample, double rows, Model& model);

// How a model makes keys. They depend on the model and the row alone, so they may be stored, or be
// made on another server. The lowest bit is set in the user's own keys, whose blocks may be larger.
class KeyRecipes {
 public:
  // No key comes from two passes, so each can be sorted by itself.
  size_t passes() const { return combinations_.size() + (texts_.empty() ? 0 : 1); }

  // A block with more pairs than so many rows make is crowded. Its rows are then sorted by
  // order_in(), ties by their records, and each is compared with the window() - 1 after it.
  // `firsts` of its records are of the first table.
  static bool is_crowded(uint64_t key, size_t largest_block, bool two_tables, size_t firsts,
                         size_t records) {
    const size_t most = (key & 1) != 0 ? 1000 : largest_block;
    return (two_tables ? 2 * firsts * (records - firsts) : records * (records - 1)) > most * most;
  }
  size_t largest_block() const { return largest_block_; }
  static size_t window(uint64_t key) { return (key & 1) != 0 ? 20 : 6; }

 protected:
  KeyRecipes(const Model& model, FunctionRef<std::optional<size_t>(std::string_view)> find_field);

  // `values` gives a row's fields.
  template <typename Values>
  void add_keys(size_t pass, const Values& values, std::vector<uint64_t>& keys) const;

 private:
  struct Term {
    size_t field;
    Cut cut;
  };
  struct Combination {
    std::vector<Term> terms;
    uint64_t seed;
    bool is_users;
  };

  void add_words(std::string_view words, const Statistics& counted,
                 std::vector<uint64_t>& keys) const;

  std::vector<Combination> combinations_;
  std::vector<size_t> texts_;
  double rare_word_;
  size_t largest_block_;
};

// The keys of records in memory.
class Keys : public KeyRecipes {
 public:
  Keys(const Records& records, const Model& model);

  void add(size_t pass, Record record, std::vector<uint64_t>& keys) const;
  // Of all passes. A key may come twice.
  std::vector<uint64_t> of(Record record) const;
  std::string order_in(uint64_t key, Record record) const;

 private:
  const Records& records_;
};

// The same for rows that come one at a time. Each thread needs its own.
class RowKeys : public KeyRecipes {
 public:
  // The rows are of the model's first table or its second, and have a cell for each of `columns`.
  RowKeys(const Model& model, size_t table, const Names& columns);
  RowKeys(const RowKeys&) = delete;
  RowKeys& operator=(const RowKeys&) = delete;

  // The rest is about this row.
  void read(std::span<const Cell> row);
  uint64_t hash_of_record() const;
  // They last until the next call.
  std::span<const uint64_t> keys();
  std::string order_in(uint64_t key) const;
  // For a sorted neighborhood. Nothing if the row lacks its first field.
  std::optional<std::string> order_by(const Blocking::Key& key) const;

  // Gives a row's digest, its record's hash and its keys, in eight bytes each.
  void pack(std::span<const Cell> row, std::string& packed);
  // Whether that was made from these very values.
  bool is_packed_from(std::span<const Cell> row, std::string_view packed) const;

 private:
  struct Values;
  // A field is read by the first of its readers that finds a value.
  struct Reader {
    size_t field;
    std::vector<size_t> columns;
    Normalizer normalize;
  };

  RowKeys(const Model& model, std::vector<Part> parts, size_t table, const Names& columns);
  uint64_t digest_of(std::span<const Cell> row) const;

  std::vector<Part> parts_;
  std::vector<Reader> readers_;
  // By field; empty if the row has none.
  std::vector<std::string_view> values_;
  std::vector<uint64_t> hashes_;
  std::string joined_;
  std::vector<uint64_t> keys_;
};

// As much of a model as the keys of one of its tables need, with that table as the first.
Model model_for_keys(const Model& model, size_t table);

// Sorts records by these fields, with missing values last.
std::string neighborhood_order(const Records& records, std::span<const size_t> fields,
                               Record record);

// The hash of that much of a value.
uint64_t hash_of_cut(const Field& field, Code code, Cut cut);

}  // namespace rinse::match
