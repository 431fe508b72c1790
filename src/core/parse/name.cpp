#include "core/parse/name.h"

#include <algorithm>
#include <array>

#include "core/base/ascii.h"
#include "core/parse/missing.h"
#include "core/parse/name_affixes.h"
#include "core/parse/name_customs.h"
#include "core/parse/phrase.h"
#include "core/parse/reading.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace {

namespace is = name_word;
using namespace name_part;

constexpr int max_name_words = 12;

struct Brackets {
  std::string_view open;
  std::string_view close;
};

constexpr auto nickname_brackets = std::to_array<Brackets>(
    {{"\"", "\""}, {"(", ")"}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"[", "]"}, {"«", "»"}});

// Moves the first bracketed or quoted words to `nickname`. Returns the rest, which may be kept in
// `storage`. An apostrophe counts as a quote only at the edge of a word.
std::string_view take_nickname(std::string_view value, std::string& nickname,
                               std::string& storage) {
  const auto may_open = [](char c) { return c == '"' || c == '(' || c == '\'' || c == '['; };
  if (ascii::only(value) && std::none_of(value.begin(), value.end(), may_open)) return value;
  for (const auto& [open, close] : nickname_brackets) {
    const bool apostrophe = close == "'" || close == "’";
    size_t start = value.find(open);
    while (apostrophe && start != value.npos && start > 0 && value[start - 1] != ' ') {
      start = value.find(open, start + 1);
    }
    if (start == value.npos) continue;
    size_t end = value.find(close, start + open.size() + 1);
    while (end != value.npos && end + close.size() < value.size() &&
           (value[end + close.size()] == '"' ||
            (apostrophe && ascii::is_letter(value[end + close.size()])))) {
      end = value.find(close, end + 1);
    }
    if (end == value.npos) continue;
    const std::string_view after = value.substr(end + close.size());
    const std::string_view inside = value.substr(start + open.size(), end - start - open.size());
    storage.assign(value.substr(0, start)).append(" ").append(after);
    if (key_of(storage) == 0) return inside;
    const uint32_t traits = is::traits().find(key_of(inside));
    if ((traits & (is::title | is::generation | is::degree)) != 0 && is::as_given(traits) == 0) {
      storage.insert(start, ' ' + std::string(inside));
    } else {
      nickname = text::tidy(inside);
      std::erase(nickname, '"');
    }
    return storage;
  }
  return value;
}

// "Ann Holm née Ek" is read as "Ann Holm (née Ek)".
void take_birth_name(Phrase& phrase, std::string& nickname) {
  for (int at = 1; at + 1 < phrase.size() && nickname.empty(); ++at) {
    const Word& word = phrase[at];
    const bool stands_out = word.has_period() || (word.capitals == 0 && phrase[0].capitals > 0);
    if (!word.is(is::before_birth_name) || !(stands_out || (at > 1 && word.key == "nee"_key)))
      continue;
    int end = at + 2;
    while (end < phrase.size() && !phrase[end - 1].comma) ++end;
    nickname = phrase.text(at, end);
    if (end == phrase.size()) return phrase.cut_at(at);
    // "Holm née Ek, Ann"
    phrase.mark(at, end, birth_name);
    phrase[at - 1].comma = true;
  }
}

// An emoji or a footnote's star.
bool is_ornament(const Word& word) {
  return word.letters == 0 && word.digits == 0 && (word.text[0] == '*' || !ascii::only(word.text));
}

// "Smith - Jones" is one word.
std::string with_closed_hyphens(std::string_view value) {
  std::string closed;
  for (const char c : text::tidy(value)) {
    if (c == '-' && closed.ends_with(' ')) closed.pop_back();
    if (c != ' ' || !closed.ends_with('-')) closed += c;
  }
  return closed;
}

// Shares the words that are neither title nor suffix among the other parts.
class NameParser {
 public:
  NameParser(Phrase& phrase, const NameCustoms& customs) : usual_(customs.order) {
    add_local_titles(phrase, customs);
    mark_titles_and_suffixes(phrase);
    for (int i = 0; i < phrase.size(); ++i) {
      Word& word = phrase[i];
      has_title_ |= word.part == title;
      if (word.part == unknown && !is_ornament(word)) names_[count_++] = &word;
      if (word.part == suffix && word.comma && count_ > 0) names_[count_ - 1]->comma = true;
    }
  }

  // Returns the fault, if there is one.
  std::string_view parse() {
    if (const std::string_view fault = find_fault(); !fault.empty()) return fault;

    const int comma = comma_among_names();
    const int leading = count_in_capitals(true);
    if (comma > 0 && !is_stray(comma)) {
      mark(0, comma, family);
      mark_given_and_middle(comma, count_);
    } else if (comma > 0) {
      mark_given_first(comma);
      mark(comma, count_, middle);
    } else if (leading > 1) {
      mark(0, leading, family);
      mark_given_and_middle(leading, count_);
    } else if (const int last = count_in_capitals(false); last > 1) {
      mark(count_ - last, count_, family);
      mark_given_and_middle(0, count_ - last);
    } else if (const NameOrder order = family_first_order(names(count_), usual_);
               order != NameOrder::unknown) {
      mark_family_first(order);
    } else if (leading == 1 || is_family_first()) {
      mark(0, 1, family);
      mark_given_and_middle(1, count_);
    } else if (count_ == 3 && name(2).is_letter() && givenness(name(1)) < 0) {
      mark_given_first(2);
      mark(2, 3, middle);
    } else {
      mark_given_first(count_);
    }
    return {};
  }

 private:
  std::string_view find_fault() const {
    if (count_ > max_name_words) return "it has too many words for a name";
    int letters = 0;
    int commas = 0;
    for (int i = 0; i < count_; ++i) {
      const Word& word = name(i);
      if (word.is(is::organization)) return "it names an organization";
      if (word.text.find('@') != std::string_view::npos) return "it holds an e-mail address";
      if (word.digits > word.letters) return "it holds a number";
      const bool inside = i > 0 && i + 1 < count_;
      commas += inside && word.comma ? 1 : 0;
      if ((inside && (joins(word) || joins_given_names(i))) || commas > 1)
        return "it names several people";
      letters += word.letters;
    }
    return letters == 0 ? "it has no letters" : "";
  }

  // "Juan y María García"
  bool joins_given_names(int at) const {
    return at == 1 && may_join(name(1)) && name(0).capitals > 0 && !name(0).comma &&
           givenness(name(0)) > 0 && givenness(name(2)) > 0;
  }

  // How many words at the start, or else at the end, are in capitals while the others are not. So a
  // register marks the family name: "DE LUCA Giovanni".
  int count_in_capitals(bool at_start) const {
    const auto word = [&](int i) -> const Word& { return name(at_start ? i : count_ - 1 - i); };
    int count = 0;
    bool has_name = false;
    for (; count < count_ && word(count).capitals == word(count).letters; ++count) {
      const Word& one = word(count);
      if (one.is_initials() || (one.letters < 3 && !one.is(is::particle | is::family))) return 0;
      has_name |= one.letters > 3 || one.is(is::family);
    }
    bool has_small_letters = false;
    for (int i = count; i < count_; ++i) {
      if (word(i).capitals == 0 || (word(i).capitals == word(i).letters && !word(i).is_initials()))
        return 0;
      // "JOSé" was put in capitals too, by a program that knew no accents.
      has_small_letters |= !word(i).is_initials() && word(i).capitals * 2 <= word(i).letters;
    }
    // "MARY ANN Smith"
    const bool are_given = givenness(name(0)) > 0 && givenness(name(count_ - 1)) < 0;
    return has_name && has_small_letters && !(at_start && are_given) ? count : 0;
  }

  const Word& name(int index) const { return *names_[index]; }

  NameWords names(int end) const { return {names_.data(), static_cast<size_t>(end)}; }

  void mark(int begin, int end, Part part) {
    for (int i = begin; i < end; ++i) names_[i]->part = part;
  }

  int comma_among_names() const {
    for (int i = 1; i < count_; ++i) {
      if (name(i - 1).comma) return i;
    }
    return 0;
  }

  // "Joseph Holm, B": a whole name, then its middle initial.
  bool is_stray(int comma) const {
    return comma == 2 && count_ == 3 && name(2).is_letter() && givenness(name(0)) > 2;
  }

  // Without a comma, it takes last initials, capitals or the census to show that the
  // family name is first.
  bool is_family_first() const {
    if (count_ < 2 || count_ > 3 || has_title_ || name(0).is_initials()) return false;
    const Word& first = name(0);
    const Word& second = name(1);
    if (name(count_ - 1).is_initials()) {
      if (count_ == 2 || second.is_initials()) return givenness(first) < 0;
      return givenness(second) >= givenness(first);
    }
    const auto is_capitals = [](const Word& word) { return word.capitals == word.letters; };
    if (first.letters > 3 && is_capitals(first) && second.capitals == 1 && !second.is_initials()) {
      return true;
    }
    // "Smith JA", as bibliographies have it, but not "Jack MA".
    if (count_ == 2 && second.letters <= 3 && is_capitals(second) && !is_capitals(first) &&
        first.capitals > 0 && givenness(first) <= 0 && !second.is(is::family)) {
      return true;
    }
    if (first.is(is::title_or_name) || givenness(name(count_ - 1)) < 2) return false;
    if (first.is(is::given) && givenness(first) > -6) return false;
    return givenness(second) >= (first.is(is::family) ? 3 : 6);
  }

  void mark_family_first(NameOrder order) {
    // A Hungarian wife may put her husband's name before her own: "Kissné Nagy Éva".
    const bool has_two =
        order == NameOrder::hungarian && count_ > 2 && name(0).text.ends_with("né");
    const int start = has_two ? 2 : 1;
    mark(0, start, family);
    if (order == NameOrder::vietnamese) {
      mark(start, count_ - 1, middle);
      mark(count_ - 1, count_, given);
    } else if (order == NameOrder::chinese) {
      mark(start, count_, given);
    } else {
      mark_given_and_middle(start, count_);
    }
  }

  bool is_compound_given(int at) const {
    const WordKey first = name(at).key;
    const WordKey second = name(at + 1).key;
    if (first == "jo"_key) return second == "ann"_key || second == "anne"_key;
    return (first == "la"_key || first == "de"_key) && !name(at + 1).is_initials();
  }

  void mark_given_and_middle(int begin, int end) {
    const int given_end = begin + (end - begin > 1 && is_compound_given(begin) ? 2 : 1);
    mark(begin, given_end, given);
    mark(given_end, end, middle);
  }

  bool begins_family(int at) const {
    const Word& word = name(at);
    if (word.key == "o"_key && !word.has_period()) {
      const uint32_t joined = is::traits().find(key_of("o" + std::string(name(at + 1).text)));
      return word.text.size() > 1 || is::as_family(joined) > is::as_family(name(at + 1).traits);
    }
    if (!word.is(is::particle)) return false;
    if (!word.is(is::particle_or_name) || word.capitals == 0) return true;
    return is::as_given(word.traits) < 5 && !name(at + 1).is_initials();
  }

  int start_of_family(int end) const {
    if (usual_ == NameOrder::two_families || usual_ == NameOrder::many_families) {
      return start_of_iberian_family(names(end), usual_);
    }
    // Without a locale, it takes a family name that is common in Spanish or Portuguese.
    if (end > 2 && name(end - 1).is(is::paired_family) && usual_ == NameOrder::unknown &&
        (name(end - 2).is(is::paired_family) || name(end - 2).is(is::small_particle))) {
      return start_of_iberian_family(names(end), NameOrder::two_families);
    }
    int start = end - 1;
    for (int i = 1; i < start; ++i) {
      if (name(i + 1).key == "y"_key && name(i + 1).capitals == 0 && i + 2 < end) return i;
      const bool is_article =
          name(i + 1).text.starts_with('\'') || name(i + 1).text.starts_with("’");  // van 't Hoff
      if (begins_family(i) && (is_article || !name(i + 1).is_initials())) return i;
    }
    if (start < 2 || name(start - 1).is_initials()) return start;
    const Word& before = name(start - 1);
    if (before.is(is::paired_family)
            ? givenness(before) < 0 && is::as_family(name(start).traits) < 4
            : name(start).is(is::paired_family) && !before.is(is::given) && before.is(is::family)) {
      return start - 1;
    }
    // After a middle name, one more that is no given name belongs to the family name.
    const bool has_middle = start >= 3 && !is_compound_given(0) && !name(0).is_initials();
    return has_middle && givenness(before) < 0 ? start - 1 : start;
  }

  void mark_given_first(int end) {
    const Word& first = name(0);
    if (end == 1) return mark(0, 1, !has_title_ && givenness(first) > 0 ? given : family);
    const bool all_family = first.is(is::particle) && !first.is(is::particle_or_name) &&
                            (end == 2 ? has_title_ || first.capitals < name(1).capitals
                                      : end == 3 && name(1).is(is::small_particle));
    const int start = all_family ? 0 : start_of_family(end);
    mark(start, end, family);
    if (start > 0) mark_given_and_middle(0, start);
  }

  NameOrder usual_;
  bool has_title_ = false;
  std::array<Word*, Phrase::max_words> names_;
  int count_ = 0;
};

}  // namespace

Name parse_name(std::string_view value) {
  static const NameCustoms& none = name_customs("");
  return parse_name(value, none);
}

Name parse_name(std::string_view value, const NameCustoms& customs) {
  Name name;
  std::string storage;
  value = take_nickname(value, name.nickname, storage);
  if (value.find("- ") != value.npos) value = storage = with_closed_hyphens(value);
  Phrase phrase(value, is::traits());
  if (phrase.too_long()) {
    name.fault = "it is too long for a name";
  } else if ((phrase.size() < 2 || !phrase[0].is(is::given)) && is_missing(value)) {
    name.fault = explain(phrase.size() == 0 ? Reason::blank : Reason::stand_in);
  } else if (has_legal_form(phrase)) {
    name.fault = "it names an organization";
  } else {
    take_birth_name(phrase, name.nickname);
    name.fault = NameParser(phrase, customs).parse();
  }
  if (name.fault.empty()) {
    std::string taken;
    phrase.gather({&name.title, &name.given, &name.middle, &name.family, &name.suffix, &taken});
    split_unspaced(name, customs.order);
  } else {
    name.nickname.clear();
  }
  return name;
}

}  // namespace rinse::parse
