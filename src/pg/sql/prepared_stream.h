#pragma once

#include "pg/sql/statement.h"

namespace rinse::pg {

// As stream(), for a SELECT that has parameters and runs many times. It is planned once, to use an
// index, and its names must be qualified, as for a Statement::Kind::lookup.
class PreparedStream {
 public:
  explicit PreparedStream(std::string text) : text_(std::move(text)) {}
  PreparedStream(const PreparedStream&) = delete;
  PreparedStream& operator=(const PreparedStream&) = delete;
  ~PreparedStream();

  // What `consume` allocates in the current memory context lasts for one row.
  void read(const sql::Parameters& parameters, RowConsumer consume);

 private:
  std::string text_;
  SPIPlanPtr plan_ = nullptr;
};

}  // namespace rinse::pg
