#pragma once

#include "core/column/dictionary.h"

namespace rinse::repair {

// The rows that a table has with some words of one of its parts.
class WordCounts {
 public:
  // In the order of hash_of_word().
  void add(uint32_t hash, uint32_t rows) { counts_.emplace_back(hash, rows); }
  // By code. A word that was not added has only its rows here.
  Vector<uint32_t> rows_of(const Dictionary& words) const;

 private:
  Vector<std::pair<uint32_t, uint32_t>> counts_;
};

}  // namespace rinse::repair
