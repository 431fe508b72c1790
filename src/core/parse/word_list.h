#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/function_ref.h"

// The compiled-in word lists. A line holds entries with commas between, and "[name]" begins a
// section. Where a list gives standard forms, the first entry of a line is that of the whole line.
namespace rinse::parse {

// A hash of the folded letters and digits alone, so that "N.Y.", "n y" and "NY" are one word.
// It is 0 when there are none.
using WordKey = uint64_t;

constexpr WordKey extend_key(WordKey key, char32_t lower_case) {
  return (key + lower_case) * 0x9E3779B97F4A7C15;
}

WordKey key_of(std::string_view text);

// The key of lower-case ASCII letters, for comparing with a word that the code names.
consteval WordKey operator""_key(const char* letters, size_t size) {
  WordKey key = 0;
  for (size_t i = 0; i < size; ++i) key = extend_key(key, letters[i]);
  return key;
}

// Empty when the list has no such section.
std::string_view section(std::string_view list, std::string_view name);

void for_each_entry(std::string_view list,
                    FunctionRef<void(std::string_view entry, std::string_view first)> visit);

// Keys are hashes already, so the table is little more than an array. An absent word has T{}.
template <typename T>
class WordTable {
 public:
  const T& find(WordKey key) const { return slots_[place_of(key)].value; }

  T& operator[](WordKey key) {
    if (2 * ++used_ > slots_.size()) grow();
    Slot& slot = slots_[place_of(key)];
    if (slot.key == key) --used_;
    slot.key = key;
    return slot.value;
  }

 private:
  struct Slot {
    WordKey key = 0;
    T value = {};
  };

  size_t place_of(WordKey key) const {
    const size_t mask = slots_.size() - 1;
    size_t place = (key >> 40) & mask;
    while (slots_[place].key != key && slots_[place].key != 0) place = (place + 1) & mask;
    return place;
  }

  void grow() {
    for (Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.key != 0) slots_[place_of(slot.key)] = std::move(slot);
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  size_t used_ = 0;
};

// A bit for each list that holds a word.
using WordTraits = WordTable<uint32_t>;
void add_trait(WordTraits& table, std::string_view list, uint32_t trait);

// The first entry of the first line that holds a word.
using StandardForms = WordTable<std::string_view>;
StandardForms standard_forms(std::initializer_list<std::string_view> lists);

}  // namespace rinse::parse
