#pragma once

#include <utility>

namespace rinse::pg {

// Gives a variable another value while this object lives. For the variable behind a setting, that
// is cheap enough for each row, and is allowed in a parallel worker.
template <typename T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), former_(std::exchange(variable, value)) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = former_; }

 private:
  T& variable_;
  T former_;
};

}  // namespace rinse::pg
