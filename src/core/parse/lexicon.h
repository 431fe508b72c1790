#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "core/parse/plain.h"
#include "core/parse/word_list.h"

namespace rinse::parse {

// A WordTable for words whose punctuation counts, as "n/a" is not "na". They are kept, and must be
// sought, in their Plain form.
template <typename Meaning>
class Lexicon {
 public:
  // The word's meaning, which is Meaning{} when the word is new.
  Meaning& operator[](std::string_view word) {
    const Plain plain(word);
    longest_ = std::max(longest_, plain.text().size());
    std::optional<Meaning>& meaning = table_[key_of_bytes(plain.text())];
    if (!meaning) meaning = Meaning{};
    return *meaning;
  }

  const Meaning* find(std::string_view word) const {
    if (word.size() > longest_) return nullptr;
    const std::optional<Meaning>& meaning = table_.find(key_of_bytes(word));
    return meaning ? &*meaning : nullptr;
  }

 private:
  static WordKey key_of_bytes(std::string_view word) {
    WordKey key = 1;  // 0 marks a free slot
    for (const char c : word) key = extend_key(key, static_cast<unsigned char>(c));
    return key;
  }

  WordTable<std::optional<Meaning>> table_;
  size_t longest_ = 0;
};

// Reads a word list whose lines are "label: word, word, ...".
template <typename Visit>
void for_each_labelled(std::string_view list, const Visit& visit) {
  for_each_piece(list, "\n", [&](std::string_view line) {
    const size_t colon = line.find(": ");
    for_each_piece(line.substr(colon + 1), ",",
                   [&](std::string_view word) { visit(line.substr(0, colon), trimmed(word)); });
  });
}

}  // namespace rinse::parse
