#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/memory.h"

namespace rinse::errors {

// The runs of letters, in lower case.
std::vector<std::string> words_in(std::string_view text);

// The words of some languages.
class Lexicon {
 public:
  // For a word in lower case.
  virtual bool knows(std::string_view word) = 0;
  // Gets ready for several threads to ask at once, and says whether they may.
  virtual bool open_to_threads() { return false; }

 protected:
  ~Lexicon() = default;
};

// A set of words, in which case and accents do not matter. It keeps only hashes, so once in a long
// while it takes another word for one of its own.
class WordList {
 public:
  void add(std::string_view word);
  bool has(std::string_view word);
  // After this, has() only reads.
  void sort();

 private:
  Vector<uint32_t> hashes_;
  bool is_sorted_ = true;
};

// The logarithm of the chance of a word's letters, each after the two before it, against that of an
// ordinary word of its length. It is learned from the names of the census, which come from many
// languages. Only a word of ASCII letters has one; that of any other is 0.
double ordinariness(std::string_view word);

}  // namespace rinse::errors
