#pragma once

#include <string_view>

#include "core/base/memory.h"
#include "core/column/dictionary.h"
#include "core/parse/address.h"

namespace rinse::parse {

// A user's table of the cities that go with each ZIP code. A code may have several.
class ZipCities {
 public:
  // A row that has no such code or no city is ignored.
  void add(std::string_view zip, std::string_view city);

  // Fills in a missing state, and a missing or misspelt city where one alone fits. Returns what
  // is still wrong with the address; nothing is changed when the ZIP code is not in its state.
  std::string complete(Address& address) const;

 private:
  Dictionary cities_;
  Vector<Vector<Code>> by_zip_ = Vector<Vector<Code>>(100'000);
};

}  // namespace rinse::parse
