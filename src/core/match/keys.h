#pragma once

#include <string>
#include <vector>

#include "core/match/records.h"

// Blocking: only rows that share a key are compared.
namespace rinse::match {

// Fills in the learned keys of a model, from a sample of its records. `rows` is how many the keys
// must tell apart.
void choose_keys(const Records& sample, double rows, Model& model);

// The keys of records. They depend on the model and the row alone, so they may be stored. The
// lowest bit is set in the user's own keys, whose blocks may be larger.
class Keys {
 public:
  Keys(const Records& records, const Model& model);

  // No key comes from two passes, so each can be sorted by itself.
  size_t passes() const { return combinations_.size() + (texts_.empty() ? 0 : 1); }
  void add(size_t pass, Record record, std::vector<uint64_t>& keys) const;
  // Of all passes. A key may come twice.
  std::vector<uint64_t> of(Record record) const;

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
  std::string order_in(uint64_t key, Record record) const;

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

  void add_words(size_t field, Record record, std::vector<uint64_t>& keys) const;

  const Records& records_;
  std::vector<Combination> combinations_;
  std::vector<size_t> texts_;
  double rare_word_;
  size_t largest_block_;
};

// Sorts records by these fields, with missing values last.
std::string neighborhood_order(const Records& records, std::span<const size_t> fields,
                               Record record);

// The hash of that much of a value.
uint64_t hash_of_cut(const Field& field, Code code, Cut cut);

}  // namespace rinse::match
