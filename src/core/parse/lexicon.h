#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/parse/plain.h"

namespace rinse::parse {

// What each of a few thousand short words means: built once, then searched without allocating.
// Words are kept, and must be sought, in their Plain form.
template <typename Meaning>
class Lexicon {
 public:
  // The word's meaning, which is Meaning{} when the word is new.
  Meaning& operator[](std::string_view word) {
    const Plain plain(word);
    if (4 * entries_.size() >= slots_.size()) grow();
    uint32_t& slot = slots_[slot_of(plain.text())];
    if (slot == 0) {
      entries_.push_back({std::string(plain.text()), Meaning{}});
      slot = static_cast<uint32_t>(entries_.size());
      longest_ = std::max(longest_, plain.text().size());
    }
    return entries_[slot - 1].meaning;
  }

  const Meaning* find(std::string_view word) const {
    if (word.size() > longest_) return nullptr;
    const uint32_t slot = slots_[slot_of(word)];
    return slot == 0 ? nullptr : &entries_[slot - 1].meaning;
  }

 private:
  struct Entry {
    std::string word;
    Meaning meaning;
  };

  size_t slot_of(std::string_view word) const {
    uint32_t hash = 2166136261;  // FNV-1a, which suits words of a few bytes
    for (const char c : word) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
    const size_t mask = slots_.size() - 1;
    size_t at = (hash ^ hash >> 16) & mask;
    while (slots_[at] != 0 && entries_[slots_[at] - 1].word != word) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (uint32_t i = 0; i < entries_.size(); ++i) slots_[slot_of(entries_[i].word)] = i + 1;
  }

  std::vector<Entry> entries_;
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(64);  // an entry's place plus one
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
