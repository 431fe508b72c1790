#pragma once

#include <span>
#include <string_view>

#include "core/parse/name.h"
#include "core/parse/phrase.h"

// What the name parser knows of the customs of other languages: words/name_customs.txt.
namespace rinse::parse {

enum class NameOrder : uint8_t {
  unknown,
  // The father's and the mother's family name, or in Portuguese any number.
  two_families,
  many_families,
  // The family name is first. A Chinese or Korean given name may be two words, and a Vietnamese one
  // is last.
  chinese,
  japanese,
  vietnamese,
  hungarian,
  russian,
};

struct NameCustoms {
  NameOrder order = NameOrder::unknown;
  WordTraits titles;
};

using NameWords = std::span<Word* const>;

// Gives the trait of a title to first words that are one in this language or before this name.
void add_local_titles(Phrase& phrase, const NameCustoms& customs);

bool has_legal_form(const Phrase& phrase);

// One of the orders with the family name first, if the words or `usual` show it; else unknown.
NameOrder family_first_order(NameWords names, NameOrder usual);

// The first word of a Spanish or Portuguese name's family names.
int start_of_iberian_family(NameWords names, NameOrder order);

// Parts a Chinese, Japanese or Korean name that has no space in it, and so is all in `family`.
void split_unspaced(Name& name, NameOrder usual);

}  // namespace rinse::parse
