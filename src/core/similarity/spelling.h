#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace rinse::similarity {

// The text in the capitals A to Z. Words keep a space between them if `spaced`.
std::string latin_capitals(std::string_view text, bool spaced = false);

// A place in such a text, for phonetic rules that look around it. Offsets count from that place,
// and all beyond either end reads as spaces.
class Spelling {
 public:
  explicit Spelling(std::string letters) : letters_(std::move(letters)) {}

  const std::string& letters() const { return letters_; }
  ptrdiff_t place() const { return place_; }
  bool is_first() const { return place_ == 0; }
  // The letters from here on.
  ptrdiff_t left() const { return std::ssize(letters_) - place_; }
  void advance(ptrdiff_t count) { place_ += count; }

  char operator[](ptrdiff_t offset) const {
    return place_ + offset >= 0 && offset < left() ? letters_[place_ + offset] : ' ';
  }
  bool is(ptrdiff_t offset, std::string_view one_of) const {
    return std::ranges::count(one_of, (*this)[offset]) > 0;
  }
  bool has(ptrdiff_t offset, std::initializer_list<std::string_view> one_of) const {
    return std::ranges::any_of(one_of, [&](std::string_view part) {
      ptrdiff_t at = offset;
      return std::ranges::all_of(part, [&](char c) { return (*this)[at++] == c; });
    });
  }
  bool starts_with(std::initializer_list<std::string_view> one_of) const {
    return has(-place_, one_of);
  }

 private:
  std::string letters_;
  ptrdiff_t place_ = 0;
};

}  // namespace rinse::similarity
