#include "core/parse/address_words.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace rinse::parse {
namespace {

constexpr std::string_view words =
#include "core/parse/words/address_words.txt.inc"
    ;
constexpr std::string_view states =
#include "core/parse/words/states.txt.inc"
    ;
constexpr std::string_view cities =
#include "core/parse/words/cities.txt.inc"
    ;

WordTraits load_traits() {
  using namespace address_word;
  WordTraits table;
  add_trait(table, section(words, "street type"), street_type);
  add_trait(table, section(words, "street type or name"), street_type_or_name);
  add_trait(table, section(words, "direction"), direction);
  add_trait(table, section(words, "route"), route);
  add_trait(table, section(words, "route owner"), route_owner);
  add_trait(table, section(words, "route branch"), route_branch);
  add_trait(table, section(words, "milepost"), milepost);
  add_trait(table, section(words, "cross street"), cross_street);
  add_trait(table, section(words, "unit"), unit);
  add_trait(table, section(words, "unit or name"), unit_or_name);
  add_trait(table, section(words, "lone unit"), lone_unit);
  add_trait(table, section(words, "box"), box);
  add_trait(table, section(words, "rural route"), rural_route);
  add_trait(table, section(words, "number"), number);
  add_trait(table, section(words, "ordinal"), ordinal);
  add_trait(table, section(words, "town start"), town_start);
  add_trait(table, section(words, "town end"), town_end);
  add_trait(table, section(words, "nation"), nation);
  add_trait(table, section(states, "state"), state);
  add_trait(table, cities, city);
  for (const std::string_view list : {section(states, "state"), section(words, "nation")}) {
    for_each_entry(list, [&](std::string_view name, std::string_view) {
      const size_t space = name.rfind(' ');
      if (space != std::string_view::npos) table[key_of(name.substr(space))] |= ends_long_name;
    });
  }
  return table;
}

struct ZipRange {
  int first;
  int last;
  std::string_view state;
};

// The ranges that reach into each prefix of three digits, the widest first.
const std::vector<ZipRange>& ranges_near(int zip) {
  static const auto by_prefix = [] {
    std::vector<std::vector<ZipRange>> table(1000);
    for_each_entry(
        section(states, "zip prefix"), [&](std::string_view text, std::string_view code) {
          const size_t dash = text.find('-');
          if (dash == std::string_view::npos) return;
          const int scale = dash == 3 ? 100 : 1;
          const ZipRange range = {std::stoi(std::string(text)) * scale,
                                  (std::stoi(std::string(text.substr(dash + 1))) + 1) * scale - 1,
                                  code};
          for (int prefix = range.first / 100; prefix <= range.last / 100; ++prefix) {
            table[prefix].insert(scale == 1 ? table[prefix].end() : table[prefix].begin(), range);
          }
        });
    return table;
  }();
  return by_prefix.at(zip / 100);
}

}  // namespace

const WordTraits& address_word::traits() {
  static const WordTraits table = load_traits();
  return table;
}

std::string_view address_word::standard_street_type(WordKey key) {
  static const StandardForms forms =
      standard_forms({section(words, "street type"), section(words, "street type or name")});
  return forms.find(key);
}

std::string_view address_word::standard_direction(WordKey key) {
  static const StandardForms forms = standard_forms({section(words, "direction")});
  return forms.find(key);
}

std::string_view address_word::standard_unit(WordKey key) {
  static const StandardForms forms =
      standard_forms({section(words, "unit"), section(words, "lone unit")});
  return forms.find(key);
}

std::string_view address_word::standard_ordinal(WordKey key) {
  static const StandardForms forms = standard_forms({section(words, "ordinal")});
  return forms.find(key);
}

std::string_view state_code(WordKey key) {
  static const StandardForms codes = standard_forms({section(states, "state")});
  return codes.find(key);
}

bool zip_is_in_state(int zip, std::string_view code) {
  const auto& ranges = ranges_near(zip);
  return std::any_of(ranges.begin(), ranges.end(), [&](const ZipRange& range) {
    return range.state == code && range.first <= zip && zip <= range.last;
  });
}

std::string_view state_of_zip(int zip) {
  std::string_view state;
  for (const ZipRange& range : ranges_near(zip)) {
    if (range.first <= zip && zip <= range.last) state = range.state;
  }
  return state;
}

}  // namespace rinse::parse
