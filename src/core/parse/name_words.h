#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/parse/word_list.h"

// What is known of a word in a person's name. Letter case, marks and punctuation do not matter.
namespace rinse::parse {

namespace name_word {

// The low byte holds two commonness figures.
enum : uint32_t {
  given = 0x0F,
  family = 0xF0,
  title = 1 << 8,
  title_or_name = 1 << 9,
  generation = 1 << 10,
  degree = 1 << 11,
  suffix_or_name = 1 << 12,
  particle = 1 << 13,
  small_particle = 1 << 14,
  particle_or_name = 1 << 15,
  conjunction = 1 << 16,
  organization = 1 << 17,
  paired_family = 1 << 18,
  small_word = 1 << 19,
  before_birth_name = 1 << 20,
  conjunction_or_particle = 1 << 21,
};

// 0 for an unknown name, then one more each time that the share of people who bear it doubles.
constexpr int as_given(uint32_t traits) { return static_cast<int>(traits & given); }
constexpr int as_family(uint32_t traits) { return static_cast<int>((traits & family) >> 4); }

const WordTraits& traits();

// "MacLeod" or "PhD", where no rule gives the capitals; otherwise empty.
std::string_view spelling(WordKey key);

}  // namespace name_word

bool is_given_name(std::string_view word);
bool is_family_name(std::string_view word);
void for_each_census_name(FunctionRef<void(std::string_view)> visit);

// The formal names that a given name may stand for: Robert for "bob" and for "robert", Patricia
// and Patrick for "pat". Empty for a name that is not in the list of nicknames.
std::span<const std::string_view> formal_names(std::string_view given);

// Whether two given names may stand for one formal name, as Bob and Robbie do.
bool share_formal_name(std::string_view a, std::string_view b);

}  // namespace rinse::parse
