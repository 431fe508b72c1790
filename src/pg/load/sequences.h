#pragma once

#include "pg/load/chunk.h"

namespace rinse::pg::load {

// Keeps the sequences of serial and identity columns ahead of the ids that are loaded into them.
class Sequences {
 public:
  Sequences(const Table& target, std::span<const size_t> given);

  void pass(Chunk& chunk) const;

 private:
  struct Counter {
    size_t column;
    Oid sequence;
    std::string sql_name;
    bool ascends;
    // It will never give an id outside these.
    int64_t least;
    int64_t greatest;
  };

  Oid owner_;
  std::vector<Counter> counters_;
};

}  // namespace rinse::pg::load
