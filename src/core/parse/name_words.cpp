#include "core/parse/name_words.h"

#include <algorithm>
#include <string>
#include <vector>

namespace rinse::parse {
namespace {

constexpr std::string_view words =
#include "core/parse/words/name_words.txt.inc"
    ;
const char* const given_names =
#include "core/parse/words/census_given.txt.inc"
    ;
const char* const family_names =
#include "core/parse/words/census_family.txt.inc"
    ;
constexpr std::string_view nicknames =
#include "core/parse/words/nicknames.txt.inc"
    ;

WordTraits load_traits() {
  using namespace name_word;
  WordTraits table;
  for (uint32_t commonness = 1; commonness <= given; ++commonness) {
    add_trait(table, section(given_names, std::to_string(commonness)), commonness);
    add_trait(table, section(family_names, std::to_string(commonness)), commonness << 4);
  }
  for_each_entry(nicknames, [&](std::string_view name, std::string_view) {
    uint32_t& traits = table[key_of(name)];
    if (as_given(traits) == 0) traits |= 1;
  });
  add_trait(table, section(words, "title"), title);
  add_trait(table, section(words, "title or name"), title_or_name);
  add_trait(table, section(words, "generation"), generation);
  add_trait(table, section(words, "degree"), degree);
  add_trait(table, section(words, "suffix or name"), suffix_or_name);
  add_trait(table, section(words, "particle"), particle);
  add_trait(table, section(words, "small particle"), small_particle);
  add_trait(table, section(words, "particle or name"), particle_or_name);
  add_trait(table, section(words, "conjunction"), conjunction);
  add_trait(table, section(words, "organization"), organization);
  add_trait(table, section(words, "paired family name"), paired_family);
  add_trait(table, section(words, "small word"), small_word);
  add_trait(table, section(words, "before birth name"), before_birth_name);
  add_trait(table, section(words, "conjunction or particle"), conjunction_or_particle);
  return table;
}

}  // namespace

const WordTraits& name_word::traits() {
  static const WordTraits table = load_traits();
  return table;
}

std::string_view name_word::spelling(WordKey key) {
  static const StandardForms spellings = [] {
    StandardForms table;
    for_each_entry(section(words, "spelling"),
                   [&](std::string_view word, std::string_view) { table[key_of(word)] = word; });
    return table;
  }();
  return spellings.find(key);
}

void for_each_census_name(FunctionRef<void(std::string_view)> visit) {
  for (const std::string_view list : {given_names, family_names}) {
    for (uint32_t commonness = 1; commonness <= name_word::given; ++commonness) {
      for_each_entry(section(list, std::to_string(commonness)),
                     [&](std::string_view name, std::string_view) { visit(name); });
    }
  }
}

bool is_given_name(std::string_view word) {
  return name_word::as_given(name_word::traits().find(key_of(word))) > 0;
}

bool is_family_name(std::string_view word) {
  return name_word::as_family(name_word::traits().find(key_of(word))) > 0;
}

std::span<const std::string_view> formal_names(std::string_view given) {
  static const auto table = [] {
    WordTable<std::vector<std::string_view>> names;
    for_each_entry(nicknames, [&](std::string_view name, std::string_view formal) {
      names[key_of(name)].push_back(formal);
    });
    return names;
  }();
  return table.find(key_of(given));
}

bool share_formal_name(std::string_view a, std::string_view b) {
  const auto of_a = formal_names(a);
  const auto of_b = formal_names(b);
  return std::find_first_of(of_a.begin(), of_a.end(), of_b.begin(), of_b.end()) != of_a.end();
}

}  // namespace rinse::parse
