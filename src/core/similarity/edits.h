#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// Edit distances in characters, by the bit-parallel method of Myers, with Hyyrö's swaps. `osa` is
// the optimal string alignment distance: a swap of two neighbours counts as one edit.
// A distance above `bound` comes back as bound + 1, and sooner.
namespace rinse::similarity {

constexpr size_t no_bound = SIZE_MAX / 4;

size_t levenshtein(std::string_view a, std::string_view b, size_t bound = no_bound);
size_t osa(std::string_view a, std::string_view b, size_t bound = no_bound);

// For each character, the places where it stands in a text of at most 64 characters.
class Places {
 public:
  static constexpr size_t max_length = 64;

  static uint64_t first(size_t count) {
    return count < max_length ? (uint64_t{1} << count) - 1 : ~uint64_t{0};
  }

  void assign(std::u32string_view text);
  void assign_ascii(std::string_view text);

  uint64_t of(char32_t c) const {
    if (c < ascii_.size()) return ascii_[c];
    return has_others_ ? others_[slot_of(c)].places : 0;
  }

 private:
  struct Other {
    char32_t character;
    uint64_t places;
  };

  size_t slot_of(char32_t c) const {
    size_t at = c % others_.size();
    while (others_[at].places != 0 && others_[at].character != c) at = (at + 1) % others_.size();
    return at;
  }

  // Not initialised until they are assigned, which for most texts the second never is.
  std::array<uint64_t, 128> ascii_;
  std::array<Other, 2 * max_length> others_;
  bool has_others_ = false;
};

// A text prepared for comparison with many others.
class Pattern {
 public:
  explicit Pattern(std::string_view text = {}) { assign(text); }
  void assign(std::string_view text);

  std::u32string_view characters() const { return characters_; }
  size_t length() const { return characters_.size(); }
  // Of the first 64 characters.
  const Places& places() const { return places_; }

  size_t levenshtein(std::string_view other, size_t bound = no_bound) const;
  size_t osa(std::string_view other, size_t bound = no_bound) const;

 private:
  template <bool swaps>
  size_t distance(std::string_view other, size_t bound) const;

  std::u32string characters_;
  Places places_;
};

}  // namespace rinse::similarity
