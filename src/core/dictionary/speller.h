#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/column/dictionary.h"

namespace rinse::dictionary {

// Corrects to the one nearest word of a list. Near is what the operator %~ calls near: one edit,
// or two when both words have six characters, and none below three.
class Speller {
 public:
  // Longer words are neither corrected nor offered.
  static constexpr size_t max_length = 64;

  // Add all words before the first correction.
  void add(std::string_view word);

  // Corrects the value as a whole if it is near a phrase of the list, or else word by word. A word
  // stays if it is listed, has a digit, or is equally near to two.
  std::string correct(std::string_view value, size_t max_edits = 2);

 private:
  struct Nearest;
  struct OfLength {
    Vector<uint64_t> signatures;
    Vector<Code> codes;
  };

  std::optional<std::string> corrected(std::string_view word, size_t max_edits);
  Code search(std::string_view folded, size_t max_edits);
  void index_deletions();

  Dictionary folded_;
  Vector<std::string_view> spellings_;
  Arena arena_;
  bool has_phrases_ = false;

  // For one edit: each word under its own hash, and under those it has with a character left out.
  Vector<uint32_t> bucket_starts_;
  Vector<Code> buckets_;
  // For two, which are rarer: the words of each length, with a bit for each letter they have.
  std::array<OfLength, max_length + 1> by_length_;

  // Misspellings repeat.
  Dictionary searched_;
  Vector<Code> found_;
  size_t searched_edits_ = 0;
};

}  // namespace rinse::dictionary
