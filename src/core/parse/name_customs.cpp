#include "core/parse/name_customs.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/parse/lexicon.h"
#include "core/parse/name_affixes.h"
#include "core/text/fold.h"
#include "core/text/latin.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

namespace is = name_word;
using name_part::givenness;

constexpr std::string_view lists =
#include "core/parse/words/name_customs.txt.inc"
    ;

// In the order of NameOrder. Those that put the family name first are sections too.
constexpr auto order_names =
    std::to_array<std::string_view>({"", "two families", "many families", "chinese", "japanese",
                                     "vietnamese", "hungarian", "russian"});

constexpr uint32_t family_of(NameOrder order) { return 1U << static_cast<int>(order); }
enum : uint32_t {
  vietnamese_middle = 1 << 8,
  foreign_given = 1 << 9,
  iberian_title = 1 << 10,
  honorific = 1 << 11,
  legal_form_or_name = 1 << 12,
  legal_form = 1 << 13,
  russian_ending = 1 << 14,
  patronymic_ending = 1 << 15,
  also_given = 1 << 16,
};

bool is_listed(WordKey key, uint32_t trait) {
  static const WordTraits traits = [] {
    WordTraits table;
    for (const NameOrder order :
         {NameOrder::chinese, NameOrder::japanese, NameOrder::vietnamese, NameOrder::hungarian}) {
      add_trait(table, section(lists, order_names[static_cast<int>(order)]), family_of(order));
    }
    add_trait(table, section(lists, "vietnamese middle"), vietnamese_middle);
    add_trait(table, section(lists, "given"), foreign_given);
    add_trait(table, section(lists, "chinese or given"), also_given);
    add_trait(table, section(lists, "iberian title"), iberian_title);
    add_trait(table, section(lists, "honorific"), honorific);
    add_trait(table, section(lists, "legal form or name"), legal_form_or_name);
    add_trait(table, section(lists, "legal form"), legal_form);
    add_trait(table, section(lists, "russian ending"), russian_ending);
    add_trait(table, section(lists, "patronymic ending"), patronymic_ending);
    return table;
  }();
  return (traits.find(key) & trait) != 0;
}

bool has_ending(const Word& word, uint32_t trait) {
  constexpr size_t least_stem = 2;
  constexpr size_t longest_ending = 5;
  const std::u32string letters = utf8::decode(text::fold(word.text));
  WordKey key = 0;
  WordKey scale = 1;
  for (size_t size = 1; size <= longest_ending && size + least_stem <= letters.size(); ++size) {
    scale = extend_key(scale, 0);
    key += scale * letters[letters.size() - size];
    if (is_listed(key, trait)) return true;
  }
  return false;
}

char32_t first_character(std::string_view text) {
  size_t at = 0;
  return utf8::next(text, at);
}

bool is_hangul(char32_t c) { return c >= 0xAC00 && c <= 0xD7A3; }
bool is_han(char32_t c) { return (c >= 0x3400 && c < 0xA000) || c == U'々'; }
// Katakana is left out, since it also writes foreign names.
bool is_east_asian(char32_t c) { return (c >= 0x3041 && c < 0x30A0) || is_han(c) || is_hangul(c); }
bool is_cyrillic(const Word& word) { return first_character(word.text) >> 8 == 4; }

bool is_given(const Word& word) {
  return givenness(word) > 0 || is_listed(word.key, foreign_given);
}
// Rare as a family name, or better known as a given one.
bool may_be_given(const Word& word) { return is::as_family(word.traits) < 4 || is_given(word); }

// "Петров Олег", "Иванов Иван Иванович" and "Petrov Oleg"
bool is_russian_list_order(NameWords names, bool is_usual) {
  const Word& first = *names[0];
  const Word& second = *names[1];
  const bool is_native = is_cyrillic(first);
  if (first.is_initials() || is_given(first)) return false;
  const bool has_family_ending = has_ending(first, russian_ending);
  if (!is_native && !is_usual && !has_family_ending) return false;
  if (names.size() == 3 && has_ending(second, patronymic_ending)) return false;
  if (has_ending(*names.back(), patronymic_ending) && names.size() == 3) return true;
  if (second.is_initials() || is_listed(second.key, foreign_given)) return true;
  if (has_ending(*names.back(), russian_ending) && !is_given(*names.back())) return false;
  return is_usual || (has_family_ending && names.size() == 2 && (is_native || is_given(second)));
}

// In Latin letters, where people write their names either way round.
bool is_first_of(NameOrder order, NameWords names, bool is_usual) {
  const Word& first = *names[0];
  const Word& second = *names[1];
  const Word& last = *names.back();
  const bool first_is_listed = is_listed(first.key, family_of(order));
  const bool last_is_listed = is_listed(last.key, family_of(order));
  if (first.is_initials()) return false;
  if (is_usual) return first_is_listed || !(last_is_listed || (is_given(first) && !is_given(last)));
  if (!first_is_listed) return false;
  if (order == NameOrder::vietnamese && names.size() > 2) {
    if (is_listed(second.key, vietnamese_middle) || !ascii::only(second.text)) return true;
  }
  // Of two syllables, either may be the given name.
  if (names.size() == 2 &&
      (last_is_listed || (is_listed(first.key, also_given) && last.letters < 6)))
    return false;
  if (!first.is(is::given | is::particle) || givenness(first) < -3) {
    if (first.is(is::particle)) return false;
    return names.size() == 2
               ? may_be_given(second)
               : !second.is_initials() && last.letters <= 6 && is::as_family(last.traits) < 6;
  }
  // Kim and Lee are given names too, but not before "Jong-un" or "Min-jun".
  const size_t hyphen = second.text.find('-');
  return order == NameOrder::chinese && names.size() == 2 && hyphen <= 5 &&
         second.text.size() - hyphen <= 6 &&
         (second.capitals == 1 || !is_family_name(second.text.substr(hyphen)) ||
          !is_family_name(second.text.substr(0, hyphen)));
}

// The start of the name that ends before `end`, with its particles: "de la Cruz".
int start_of_unit(NameWords names, int end) {
  int start = end - 1;
  while (start > 1 && (names[start - 1]->is(is::small_particle) ||
                       names[start - 1]->key == "do"_key || names[start - 1]->key == "san"_key ||
                       (names[start - 1]->is_letter() && names[start - 1]->capitals == 0 &&
                        !names[start - 1]->has_period()))) {
    --start;
  }
  return start;
}

// The bytes of the family name at the start of an unspaced name, or 0.
size_t unspaced_family_size(std::string_view whole, NameOrder usual) {
  const std::u32string letters = utf8::decode(whole);
  if (letters.size() < 2 || letters.size() > 6 || !std::ranges::all_of(letters, is_east_asian))
    return 0;
  const auto size_of = [&](size_t count) { return utf8::prefix(whole, count).size(); };
  const bool is_japanese = usual == NameOrder::japanese;
  const uint32_t listed = (usual != NameOrder::chinese ? family_of(NameOrder::japanese) : 0) |
                          (is_japanese ? 0 : family_of(NameOrder::chinese));
  for (const size_t count : {3, 2}) {
    if (count <= letters.size() && is_listed(key_of(utf8::prefix(whole, count)), listed)) {
      return size_of(count);
    }
  }
  if (is_japanese) return letters.size() >= 4 && is_han(letters[1]) ? size_of(2) : 0;
  if (letters.size() > 3 || !(is_han(letters.back()) || is_hangul(letters.back()))) return 0;
  const bool is_sure =
      usual == NameOrder::chinese || (is_hangul(letters[0]) && letters.size() == 3);
  return is_sure || is_listed(key_of(utf8::prefix(whole, 1)), listed) ? size_of(1) : 0;
}

}  // namespace

const NameCustoms& name_customs(std::string_view language) {
  static const auto by_language = [] {
    std::map<std::string_view, NameCustoms> table;
    for_each_piece(lists, "[\n", [&](std::string_view line) {
      if (!take_suffix(line, "]") || line.size() != 2) return;
      NameCustoms& customs = table[line];
      for_each_labelled(section(lists, line), [&](std::string_view label, std::string_view word) {
        if (label == "titles") {
          customs.titles[key_of(word)] = is::title;
        } else {
          customs.order =
              static_cast<NameOrder>(std::ranges::find(order_names, word) - order_names.begin());
        }
      });
    });
    return table;
  }();
  static const NameCustoms none;
  const auto found = by_language.find(language);
  return found == by_language.end() ? none : found->second;
}

void add_local_titles(Phrase& phrase, const NameCustoms& customs) {
  const int last = phrase.size() - 1;
  for (int at = 0; at < last; ++at) {
    Word& word = phrase[at];
    // "D. Ruiz" has an initial, and "M. Dupont" a title.
    const bool has_room = !word.is_letter() || at + 1 < last || customs.order == NameOrder::unknown;
    const bool is_iberian =
        is_listed(word.key, iberian_title) &&
        (!ascii::only(word.text) || (at + 1 < last && phrase[last].is(is::paired_family)));
    if (is_iberian || (has_room && customs.titles.find(word.key) != 0)) word.traits |= is::title;
    if (!word.is(is::title)) break;
  }
  if (last > 0 && is_listed(phrase[last].key, honorific)) phrase[last].part = name_part::title;
}

bool has_legal_form(const Phrase& phrase) {
  const int size = phrase.size();
  if (size == 0) return false;
  if (const std::string_view all = phrase.text(0, size); !ascii::only(all)) {
    static const std::string_view forms = section(lists, "legal form inside");
    bool is_inside = false;
    for_each_entry(forms, [&](std::string_view form, std::string_view) {
      is_inside |= all.find(form) != all.npos;
    });
    if (is_inside) return true;
  }
  if (size < 2) return false;
  const Word& last = phrase[size - 1];
  for (int start = std::max(1, size - 5); start < size && last.letters <= 7; ++start) {
    if (is_listed(key_of(phrase.text(start, size)), legal_form)) return true;
  }
  if (!is_listed(last.key, legal_form_or_name)) return false;
  const Word& before = phrase[size - 2];
  if (last.text.find('/') != last.text.npos || before.text == "&") return true;
  if (phrase[0].is(is::title) || before.is(is::small_particle) || before.is_initials())
    return false;
  // "Ana Sá" and "Ana Lim Co" are people, and so are "Holm AB" and "Van Dam, S.A.".
  if (!last.has_period() && !last.is_dotted() && (last.capitals < 2 || before.capitals > 1)) {
    return !is_given(phrase[0]) && !is_given(before) && size > 2 && ascii::only(last.text) &&
           !(phrase[0].is(is::family) && before.is(is::family)) && !phrase[0].comma;
  }
  if (last.capitals < last.letters && !before.comma && last.capitals > 0) return true;
  if (size == 2) return !before.comma && !before.is(is::family | is::given);
  if (phrase.has_comma_within(0, size - 1) || phrase[0].is(is::particle)) return false;
  if (before.comma) return !phrase[0].is(is::family) || !before.is(is::family);
  return !is_given(before);
}

NameOrder family_first_order(NameWords names, NameOrder usual) {
  if (names.size() < 2 || names.size() > (usual == NameOrder::hungarian ? 5 : 4))
    return NameOrder::unknown;
  if (is_east_asian(first_character(names[0]->text))) return NameOrder::chinese;
  if (usual >= NameOrder::chinese && usual != NameOrder::russian) {
    return is_first_of(usual, names, true) ? usual : NameOrder::unknown;
  }
  if (names.size() <= 3 && is_russian_list_order(names, usual == NameOrder::russian)) {
    return NameOrder::russian;
  }
  if (usual != NameOrder::unknown) return NameOrder::unknown;
  for (const NameOrder order :
       {NameOrder::vietnamese, NameOrder::chinese, NameOrder::japanese, NameOrder::hungarian}) {
    if ((names.size() <= 3 || order == NameOrder::vietnamese) && is_first_of(order, names, false)) {
      return order;
    }
  }
  return NameOrder::unknown;
}

int start_of_iberian_family(NameWords names, NameOrder order) {
  int start = start_of_unit(names, static_cast<int>(names.size()));
  for (int count = 1; start > 1 && (count < 2 || order == NameOrder::many_families); ++count) {
    const Word& word = *names[start - 1];
    const int before = start_of_unit(names, start);
    // A third name is a family name unless it is hardly ever one.
    const bool is_given_here = before > 1 && order == NameOrder::two_families
                                   ? is_given(word) && !word.is(is::family)
                                   : is_given(word);
    if (word.is_initials() || (is_given_here && !word.is(is::paired_family))) break;
    start = before;
  }
  return start;
}

void split_unspaced(Name& name, NameOrder usual) {
  std::string& whole = name.given.empty() ? name.family : name.given;
  if (whole.empty() || !is_east_asian(first_character(whole))) return;
  for (const size_t bytes : {6, 3}) {
    if (name.title.empty() && whole.size() > bytes &&
        is_listed(key_of(std::string_view(whole).substr(whole.size() - bytes)), honorific)) {
      name.title = whole.substr(whole.size() - bytes);
      whole.erase(whole.size() - bytes);
    }
  }
  if (!name.given.empty()) return;
  if (const size_t size = unspaced_family_size(name.family, usual); size > 0) {
    name.given = name.family.substr(size);
    name.family.erase(size);
  }
}

std::string name_in_latin_letters(std::string_view value) {
  if (!text::has_other_script(value)) return std::string(value);
  static const StandardForms romanized = standard_forms({section(lists, "romanized")});
  const auto in_latin = [](std::string_view part) {
    const std::string_view usual = romanized.find(key_of(part));
    return usual.empty() ? text::in_latin_letters(part) : std::string(usual);
  };
  if (!is_east_asian(first_character(value))) return text::in_latin_letters(value);
  const Name name = parse_name(value);
  if (name.given.empty() || name.family.empty()) return in_latin(value);
  return text::in_latin_letters(name.given) + ' ' + in_latin(name.family);
}

}  // namespace rinse::parse
