#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/base/choice.h"
#include "core/column/dictionary.h"

// Users' own words, and what is done with them.
namespace rinse::dictionary {

constexpr size_t max_phrase_bytes = 500;
constexpr size_t max_phrase_tokens = 32;

// What a phrase is known by: its words and symbols, folded, with one space between. Empty when it
// has none. Throws for one that is past the limits above.
std::string key_of(std::string_view phrase);

// Where in a value phrases are dropped.
enum class Place : uint8_t { anywhere, start, end, edges };

// Phrases of one or more words, each with or without a replacement. They are found as whole words,
// whatever their case, accents and dots, and the longest wins.
class Phrases {
 public:
  void add(std::string_view phrase, Cell replacement = {});

  std::string translate(std::string_view value) const;
  std::string drop(std::string_view value, Place place) const;

 private:
  struct Entry {
    bool is_phrase = false;  // otherwise it is only the start of one
    bool goes_on = false;
    Cell replacement;
  };
  struct Match {
    size_t end;
    Cell replacement;
  };

  std::optional<Match> match_at(std::string_view value, size_t start) const;
  size_t start_of_kept(std::string_view value) const;
  size_t end_of_kept(std::string_view value) const;
  template <typename Replace>
  std::string rewrite(std::string_view value, const Replace& replace) const;

  Dictionary keys_;
  Vector<Entry> entries_;
  Arena replacements_;
};

}  // namespace rinse::dictionary

template <>
struct rinse::Choices<rinse::dictionary::Place> {
  static constexpr std::string_view argument = "place";
  static constexpr std::array<std::string_view, 4> names = {"anywhere", "start", "end", "edges"};
};
