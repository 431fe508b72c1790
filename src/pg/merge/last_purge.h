#pragma once

#include <string>

#include "pg/sql/source.h"

namespace rinse::pg {

// Even by one model, two survivors may match once the rows that kept their clusters apart are gone.
// So a table is not purged again while its rows, its verdicts and the arguments stay the same.
class LastPurge {
 public:
  // `arguments` are those that decide what is a duplicate, as text.
  LastPurge(const Source& table, std::string arguments)
      : table_(table), arguments_(std::move(arguments)) {}

  bool still_holds() const;
  void record() const;

 private:
  int64_t digest() const;

  const Source& table_;
  std::string arguments_;
};

}  // namespace rinse::pg
