#pragma once

#include <map>

#include "pg/load/writer.h"

namespace rinse::pg::load {

// Writes corrections over the rows that their exceptions were copied from, which each record's
// basis shows. Such a row is found by its primary key or, without one, by all its values. Rows that
// are equal in all of them can stand in for each other.
class Overwrite {
 public:
  Overwrite(const Table& target, std::span<const size_t> given, Writer& writer)
      : target_(target), layout_(target), given_(given), writer_(writer) {}

  void write(Chunk& chunk);

 private:
  void find(const Json& basis, Match& match, bool by_key);
  void claim(Chunk& chunk, size_t row);

  const Table& target_;
  Layout layout_;
  std::span<const size_t> given_;
  Writer& writer_;
  std::vector<SourceColumn> key_ = target_.primary_key();
  std::map<std::string, Statement> lookups_;
};

}  // namespace rinse::pg::load
