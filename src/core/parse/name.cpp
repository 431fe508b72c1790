#include "core/parse/name.h"

#include <algorithm>
#include <array>

#include "core/base/ascii.h"
#include "core/parse/missing.h"
#include "core/parse/name_words.h"
#include "core/parse/phrase.h"
#include "core/parse/reading.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace {

namespace is = name_word;

enum Part : uint8_t { unknown, title, given, middle, family, suffix };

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

// "Smith - Jones" is one word.
std::string with_closed_hyphens(std::string_view value) {
  std::string closed;
  for (const char c : text::tidy(value)) {
    if (c == '-' && closed.ends_with(' ')) closed.pop_back();
    if (c != ' ' || !closed.ends_with('-')) closed += c;
  }
  return closed;
}

// How much likelier the word is to be a given name than a family name, in doublings.
int givenness(const Word& word) { return is::as_given(word.traits) - is::as_family(word.traits); }

// Marks titles and suffixes, then shares the words that are left among the other parts.
class NameParser {
 public:
  explicit NameParser(Phrase& phrase) : phrase_(phrase), left_(phrase.size()) {}

  std::string_view parse() {
    mark_titles(0);
    mark_suffixes(phrase_.size());
    if (const int comma = first_comma(); comma > 0) {
      mark_titles(mark_suffixes_of_family(comma));
    }
    collect();
    if (const std::string_view fault = find_fault(); !fault.empty()) return fault;

    const int comma = comma_among_names();
    if (comma > 0 && !is_stray(comma)) {
      mark(0, comma, family);
      mark_given_and_middle(comma, count_);
    } else if (comma > 0) {
      mark_given_first(comma);
      mark(comma, count_, middle);
    } else if (is_family_first()) {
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
  void take(int begin, int end, Part part) {
    phrase_.mark(begin, end, part);
    left_ -= end - begin;
  }

  bool is_title(int at, bool after_comma) const {
    const Word& word = phrase_[at];
    const bool last = at + 1 == phrase_.size();
    if (word.is(is::title)) {
      if (word.is_dotted()) return false;  // M.S. and D.R. are initials.
      if (!after_comma) return !last && !(word.comma && word.is(is::family));
      return !last || word.letters <= 4;
    }
    if (!word.is(is::title_or_name) || last || word.comma) return false;
    const Word& next = phrase_[at + 1];
    if (next.is(is::title) || (word.has_period() && !word.is_dotted())) return true;
    if (!word.is(is::given | is::family) && word.letters > 3) return true;
    return left_ >= 3 && !(next.is_initials() && left_ == 3 && word.is(is::given));
  }

  void mark_titles(int at) {
    const bool after_comma = at > 0;
    for (; at < phrase_.size() && left_ > 1 && phrase_[at].part == unknown; ++at) {
      const bool joins_titles = at > 0 && phrase_[at - 1].part == title && joins(phrase_[at]) &&
                                at + 1 < phrase_.size() && phrase_[at + 1].is(is::title);
      if (!joins_titles && !is_title(at, after_comma)) break;
      take(at, at + 1, title);
      has_title_ = true;
    }
  }

  static bool joins(const Word& word) { return word.text == "&" || word.key == "and"_key; }

  bool ends_full_name(int at) const {
    return givenness(phrase_[0]) > 2 && givenness(phrase_[at]) < -2;
  }

  // For MD, Ma and V, which need the rest of a name and some sign of being a suffix.
  bool is_doubtful_suffix(int at) const {
    const Word& word = phrase_[at];
    const Word& before = phrase_[at - 1];
    if (left_ < 3) return has_title_ && word.letters > 1 && !word.is(is::given | is::family);
    const int comma = first_comma();
    if (word.is_letter()) {
      if (comma > 0 && comma < at) return before.comma;
      return word.key != "i"_key &&
             (before.comma ? givenness(phrase_[0]) > 0 : left_ > 3 || ends_full_name(at - 1));
    }
    if (word.is_dotted()) {
      // In "Van Dam, J.D." they are initials.
      return comma == 0 || comma < at
                 ? before.comma || !phrase_[0].comma || (left_ > 3 && !before.is_initials()) ||
                       word.key == "md"_key
                 : !phrase_[0].is(is::particle) || phrase_[0].is(is::given);
    }
    if (before.comma) return word.capitals != 1 || !word.is(is::given | is::family);
    if (word.capitals == word.letters && before.capitals < before.letters) return true;
    return word.capitals != 1 && (!word.is(is::given | is::family) || ends_full_name(at - 1));
  }

  // An unlisted credential, as in "Ann Lee, RN, CCRN".
  bool is_credential(int at) const {
    const Word& word = phrase_[at];
    if (left_ < 3 || !phrase_[at - 1].comma || word.letters < 2 || word.letters > 5) return false;
    if (word.is(is::given | is::family) || word.capitals < word.letters) return false;
    const Word& first = phrase_[phrase_[0].part == title ? 1 : 0];
    const bool stands_out = first.capitals < first.letters;
    const bool full_name_before = !first.comma && !first.is(is::particle) &&
                                  (stands_out || (givenness(first) > 0 && word.letters <= 4));
    const bool in_list =
        at >= 3 && phrase_[at - 2].comma && phrase_[at - 1].is(is::degree | is::suffix_or_name);
    return in_list || (full_name_before && !phrase_[at - 1].is(is::generation));
  }

  // The first word of a suffix that ends before `end`, or `end`.
  int start_of_suffix(int end) const {
    const Word& word = phrase_[end - 1];
    if (end >= 4 && (word.key == "law"_key || word.key == "al"_key || word.key == "family"_key)) {
      for (const int start : {end - 3, end - 2}) {
        if ((is::traits().find(key_of(phrase_.text(start, end))) & is::degree) != 0) return start;
      }
    }
    if (word.is(is::generation | is::degree)) {
      const bool needed = left_ == 2 && (word.is(is::given | is::family) || word.is_dotted());
      return needed ? end : end - 1;
    }
    if (word.is(is::suffix_or_name)) return is_doubtful_suffix(end - 1) ? end - 1 : end;
    if (end >= 4 && word.key == "d"_key && phrase_[end - 2].key == "ph"_key) return end - 2;
    return is_credential(end - 1) ? end - 1 : end;
  }

  void mark_suffixes(int end) {
    while (end > 1 && left_ > 1) {
      const int start = start_of_suffix(end);
      if (start == end || end - start >= left_ || phrase_[start].part != unknown) break;
      take(start, end, suffix);
      end = start;
    }
  }

  // "Holm Jr., Ben" and "Holm, RN, Ben". Returns the word after them.
  int mark_suffixes_of_family(int comma) {
    int at = std::max(comma - 1, 1);
    for (; at + 1 < phrase_.size() && left_ > 2 && phrase_[at].part == unknown; ++at) {
      const Word& word = phrase_[at];
      const bool may_be_name = word.is(is::given | is::family) || word.letters < 2;
      const bool is_doubtful = word.is(is::suffix_or_name) || phrase_[at - 1].part == suffix;
      if (word.is(is::generation | is::degree) ? at < comma || !may_be_name || word.comma
                                               : is_doubtful && word.comma && !may_be_name) {
        take(at, at + 1, suffix);
      } else if (at >= comma) {
        break;
      }
    }
    return std::max(at, comma);
  }

  // The word after the first comma, or 0.
  int first_comma() const {
    for (int i = 1; i < phrase_.size(); ++i) {
      if (phrase_[i - 1].comma && phrase_[i - 1].part != title) return i;
    }
    return 0;
  }

  void collect() {
    for (int i = 0; i < phrase_.size(); ++i) {
      Word& word = phrase_[i];
      if (word.part == unknown && count_ > 0 && left_ > 2 && !word.is_dotted() &&
          !word.is(is::given | is::family) && word.is(is::title | is::generation)) {
        take(i, i + 1, word.is(is::title) ? title : suffix);
      }
      if (word.part == unknown) {
        names_[count_++] = &word;
      } else if (word.part == suffix && word.comma && count_ > 0) {
        names_[count_ - 1]->comma = true;
      }
    }
  }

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
      if ((inside && joins(word)) || commas > 1) return "it names several people";
      letters += word.letters;
    }
    return letters == 0 ? "it has no letters" : "";
  }

  const Word& name(int index) const { return *names_[index]; }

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

  // Without a comma, only a last initial or the census can show that the family name is first.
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
    if (first.is(is::title_or_name) || givenness(name(count_ - 1)) < 2) return false;
    if (first.is(is::given) && givenness(first) > -6) return false;
    return givenness(second) >= (first.is(is::family) ? 3 : 6);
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
    int start = end - 1;
    for (int i = 1; i < start; ++i) {
      if (name(i + 1).key == "y"_key && name(i + 1).capitals == 0 && i + 2 < end) return i;
      if (begins_family(i) && !name(i + 1).is_initials()) return i;
    }
    if (start < 2 || name(start - 1).is_initials()) return start;
    const Word& before = name(start - 1);
    if (before.is(is::paired_family) && name(start).is(is::paired_family)) return start - 1;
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

  Phrase& phrase_;
  // The number of words that are neither title nor suffix.
  int left_;
  bool has_title_ = false;
  std::array<Word*, Phrase::max_words> names_;
  int count_ = 0;
};

}  // namespace

Name parse_name(std::string_view value) {
  Name name;
  std::string storage;
  value = take_nickname(value, name.nickname, storage);
  if (value.find("- ") != value.npos) value = storage = with_closed_hyphens(value);
  Phrase phrase(value, is::traits());
  if (phrase.too_long()) {
    name.fault = "it is too long for a name";
  } else if ((phrase.size() < 2 || !phrase[0].is(is::given)) && is_missing(value)) {
    name.fault = explain(phrase.size() == 0 ? Reason::blank : Reason::stand_in);
  } else {
    name.fault = NameParser(phrase).parse();
  }
  if (name.fault.empty()) {
    phrase.gather({&name.title, &name.given, &name.middle, &name.family, &name.suffix});
  } else {
    name.nickname.clear();
  }
  return name;
}

}  // namespace rinse::parse
