#include <algorithm>

#include "core/base/host.h"
#include "core/base/memory.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"
#include "core/parse/phrase.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace {

namespace is = name_word;

enum class Separator { comma, conjunction, semicolon };

// What lies between two separators.
struct Piece {
  std::string_view text;
  Separator before = Separator::semicolon;
  int names = 0;
  int initials = 0;
  int suffixes = 0;
  int titles = 0;
  bool has_given_name = false;

  void add(const Word& word) {
    text = text.empty() ? word.text : std::string_view(text.begin(), word.text.end());
    if (word.is(is::title) && names + initials == 0 && !word.is_initials()) {
      ++titles;
    } else if (word.is(is::generation | is::degree) ||
               (word.is(is::suffix_or_name) && word.capitals > 1 && !word.has_period())) {
      ++suffixes;
    } else if (word.is_initials() || (word.capitals == 2 && word.letters == 2)) {
      ++initials;
    } else if (!word.is(is::particle) || (word.is(is::particle_or_name) && word.capitals > 0)) {
      ++names;
      has_given_name |= is::as_given(word.traits) > is::as_family(word.traits);
    }
  }

  bool is_one_word() const { return names == 1 && initials == 0 && titles == 0; }
  bool is_suffix() const { return suffixes > 0 && names + initials + titles == 0; }
};

Vector<Piece> pieces_of(std::string_view text) {
  Vector<Piece> pieces(1);
  const auto divide = [&](Separator separator) {
    if (!pieces.back().text.empty()) pieces.push_back({{}, separator});
    pieces.back().before = std::max(pieces.back().before, separator);
  };
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    const size_t end = std::min(text.find_first_of(" ,;/|&", at), text.size());
    const Word word = word_of(text.substr(at, end - at), is::traits());
    const bool is_et_al =
        word.key == "etal"_key || word.key == "others"_key ||
        (word.key == "al"_key && word.capitals != 1 && pieces.back().text.empty() &&
         pieces.back().before == Separator::conjunction);
    if (word.is(is::conjunction)) {
      divide(Separator::conjunction);
    } else if (word.key != 0 && !is_et_al) {
      pieces.back().add(word);
    }
    if (end < text.size() && text[end] != ' ') {
      divide(text[end] == ','   ? Separator::comma
             : text[end] == '&' ? Separator::conjunction
                                : Separator::semicolon);
    }
    at = end + 1;
  }
  if (pieces.back().text.empty()) pieces.pop_back();
  return pieces;
}

struct Person {
  Piece first;
  std::string_view text;
  bool is_inverted = false;
};

// Whether `next`, after a comma, holds the given names that go with `family`.
bool completes(const Piece& family, const Piece& next, bool has_semicolons) {
  if (has_semicolons || next.names == 0) return true;
  if (family.is_one_word()) return true;
  return next.is_one_word() && family.initials == 0 && !family.has_given_name;
}

Vector<Person> people_of(const Vector<Piece>& pieces) {
  const bool has_semicolons = std::any_of(pieces.begin() + 1, pieces.end(), [](const Piece& piece) {
    return piece.before == Separator::semicolon;
  });
  // "John, Paul and George"
  const bool only_given =
      pieces.size() > 2 && std::all_of(pieces.begin(), pieces.end(), [](const Piece& piece) {
        return piece.is_one_word() && piece.has_given_name;
      });
  Vector<Person> people;
  for (const Piece& piece : pieces) {
    if (piece.before == Separator::comma && !people.empty() && !only_given) {
      Person& last = people.back();
      const bool is_whole = last.is_inverted || !last.first.is_one_word();
      const bool is_suffix = piece.is_suffix() && (is_whole || piece.text.size() > 2);
      if (is_suffix || (!last.is_inverted && completes(last.first, piece, has_semicolons))) {
        last.text = {last.text.begin(), piece.text.end()};
        last.is_inverted |= !is_suffix;
        continue;
      }
    }
    people.push_back({piece, piece.text});
  }
  return people;
}

bool lacks_family(const Person& person) {
  const Piece& piece = person.first;
  if (person.is_inverted) return false;
  return piece.names == 0 || (piece.names == 1 && piece.has_given_name && piece.initials == 0);
}

}  // namespace

void split_names(std::string_view value, FunctionRef<void(std::string_view name)> visit) {
  std::string lines(value);
  std::replace(lines.begin(), lines.end(), '\n', ';');
  const std::string text = text::tidy(lines);
  const Vector<Piece> pieces = pieces_of(text);
  if (pieces.empty()) return;
  const Vector<Person> people = people_of(pieces);
  for (size_t i = 0; i < people.size(); ++i) {
    std::string name(people[i].text);
    if (lacks_family(people[i])) {
      const bool before_partner = i + 1 < people.size() &&
                                  people[i + 1].first.before == Separator::conjunction &&
                                  !people[i + 1].is_inverted && !lacks_family(people[i + 1]);
      const bool after_partner =
          i > 0 && people[i].first.before == Separator::conjunction && people[i - 1].is_inverted;
      const std::string family =
          before_partner || after_partner
              ? parse_name(people[before_partner ? i + 1 : i - 1].text).family
              : "";
      if (!family.empty()) name = before_partner ? name + ' ' + family : family + ", " + name;
    }
    // The full stop of a sentence, as against that of an initial or of Jr.
    const Word last = word_of(std::string_view(name).substr(name.rfind(' ') + 1), is::traits());
    if (last.has_period() && last.letters > 2 && !last.is_dotted() &&
        !last.is(is::generation | is::degree)) {
      name.pop_back();
    }
    visit(name);
  }
}

}  // namespace rinse::parse
