#include "core/semantics/name_evidence.h"

#include <algorithm>
#include <map>

#include "core/base/ascii.h"
#include "core/parse/plain.h"
#include "core/semantics/names.h"

namespace rinse::semantics {
namespace {

// The labels of names.txt that are no Holds or Detail.
enum Cue : uint16_t {
  id = 1 << 0,
  code_word = 1 << 1,
  number = 1 << 2,
  name = 1 << 3,
  // A preposition: the word before it says what the column is.
  of = 1 << 4,
  // So does this one, of a Romance language, when it comes first.
  leads = 1 << 5,
  // It counts in full wherever it stands, as "birth" does.
  anywhere = 1 << 6,
  vague = 1 << 7,
  // It counts only alone or beside "name", as "first" does.
  name_part = 1 << 8,
  party = 1 << 9,
  event = 1 << 10,
  summary = 1 << 11,
  filler = 1 << 12,
  origin = 1 << 13,

  generic = id | code_word | number | name | of | filler,
};

constexpr auto cue_labels = std::to_array<std::string_view>(
    {"id", "code_word", "number", "name", "of", "leads", "anywhere", "vague", "name_part", "party",
     "event", "summary", "filler", "origin"});
constexpr auto detail_labels = std::to_array<std::string_view>(
    {"", "middle_name", "house_number", "year", "date_part", "serial_date", "duration", "version",
     "currency", "note", "created", "changed"});

struct Term {
  std::string text = {};
  // A bit for each Holds.
  uint32_t meanings = 0;
  uint16_t cues = 0;
  Detail detail = Detail::none;
  // It is only the end or the start of a longer word.
  bool is_glued = false;

  bool has(uint16_t cue) const { return (cues & cue) != 0; }
  bool has(Holds holds) const { return (meanings >> static_cast<int>(holds) & 1) != 0; }
};

void add_label(Term& term, std::string_view label) {
  const auto place_in = [&](const auto& labels) {
    const auto found = std::ranges::find(labels, label);
    return found != labels.end() ? std::optional(found - labels.begin()) : std::nullopt;
  };
  if (const auto at = place_in(Choices<Holds>::names)) term.meanings |= 1U << *at;
  if (const auto at = place_in(cue_labels)) term.cues |= 1U << *at;
  if (const auto at = place_in(detail_labels)) term.detail = static_cast<Detail>(*at);
}

// An entry in the plural, as "sales" is, says nothing of the singular.
const Term* find_term(std::string_view word) {
  static const auto terms = [] {
    std::map<std::string, Term, std::less<>> all;
    for_each_name_entry([&](std::string_view labels, std::string_view entry) {
      if (labels.starts_with("means ") || labels.starts_with("reference ") ||
          labels.starts_with("contrast "))
        return;
      Term& term = all[run_together(split_words(entry))];
      parse::for_each_piece(labels, " ", [&](std::string_view label) { add_label(term, label); });
    });
    return all;
  }();
  auto found = terms.find(word);
  if (found == terms.end()) found = terms.find(singular(std::string(word)));
  return found != terms.end() ? &found->second : nullptr;
}

// Parts a word such as "kundenname" or "zipcode5" at the longest end that is known.
void add_compound(std::vector<Term>& terms, std::string_view word) {
  constexpr size_t shortest = 2;
  for (size_t at = shortest; at + shortest <= word.size(); ++at) {
    const Term* end = find_term(word.substr(at));
    if (end == nullptr || end->has(of | name_part)) continue;
    const Term* start = find_term(word.substr(0, at));
    // Too many words merely end as a short one does.
    if (word.size() - at < (end->has(generic) ? 3U : 4U) && (start == nullptr || at < 4)) continue;
    if (start == nullptr && at < 4 && !end->has(generic)) continue;
    terms.push_back(start != nullptr ? *start : Term());
    terms.back().text = word.substr(0, at);
    terms.push_back(*end);
    terms.back().is_glued = start == nullptr;
    // A membership is no shipment.
    if (start == nullptr && word.size() - at <= 4) terms.back().cues &= ~event;
    return;
  }
  terms.push_back({std::string(word)});
}

std::vector<Term> terms_of(std::string_view column_name) {
  constexpr size_t longest_phrase = 3;
  std::vector<std::string> words = split_words(column_name);
  // The 2 of address2 and all of c2 say nothing.
  for (size_t at = words.size(); at-- > 0;) {
    if (!ascii::is_digit(words[at][0])) continue;
    const size_t first = at > 0 && words[at - 1].size() == 1 ? at - 1 : at;
    words.erase(words.begin() + static_cast<ptrdiff_t>(first),
                words.begin() + static_cast<ptrdiff_t>(at) + 1);
    at = first;
  }
  std::vector<Term> terms;
  for (size_t at = 0, length = 1; at < words.size(); at += length, length = 1) {
    const Term* longest = nullptr;
    std::string phrase;
    for (size_t end = at; end < std::min(at + longest_phrase, words.size()); ++end) {
      const Term* known = find_term(phrase += words[end]);
      if (known == nullptr) continue;
      longest = known;
      length = end - at + 1;
    }
    if (longest == nullptr) {
      add_compound(terms, words[at]);
    } else {
      terms.push_back(*longest);
      terms.back().text = words[at];
    }
  }
  return terms;
}

// The word that says what the column is: "type" in "company type" and in "type of company".
const Term* head_of(const std::vector<Term>& terms) {
  const Term* head = nullptr;
  for (const Term& term : terms) {
    if (head != nullptr && (term.has(of) || head->has(leads))) break;
    // The "total" of "cost total" leaves open of what.
    const bool adds_nothing =
        term.has(vague) && term.has(Holds::amount) && head != nullptr && head->meanings != 0;
    if (!term.has(generic) && !adds_nothing) head = &term;
  }
  return head;
}

class Voter {
 public:
  Voter(NameEvidence& evidence, const std::vector<Term>& terms)
      : evidence_(evidence), terms_(terms), head_(head_of(terms)) {
    for (const Term& term : terms) cues_ |= term.cues;
  }

  void vote() {
    for (const Term& term : terms_) {
      for (size_t i = 0; i < holds_count; ++i) {
        const auto holds = static_cast<Holds>(i);
        if (term.has(holds)) give(holds, weight_of(term, holds), term.detail);
      }
    }
    // "Year" speaks for a year of birth as well, and "month" for its month.
    evidence_.details[static_cast<size_t>(Holds::birth_date)] =
        head_ != nullptr && head_->has(Holds::event_time) ? head_->detail : Detail::none;
    if (has(id | code_word | number)) vote_for_labels();
    if (has(name) && !has(name_part)) vote_for_names();
  }

 private:
  bool has(uint16_t cue) const { return (cues_ & cue) != 0; }

  void give(Holds holds, double weight, Detail detail = Detail::none) {
    const auto at = static_cast<size_t>(holds);
    if (weight <= evidence_.votes[at]) return;
    evidence_.votes[at] = weight;
    evidence_.details[at] = detail;
  }

  double weight_of(const Term& term, Holds holds) const {
    if (term.has(name_part)) return has(name) || terms_.size() == 1 ? 4.5 : 0;
    // The id of a price is no price, and the name of a language no language.
    if (has(id | code_word) && (is_quantity(holds) || is_name(holds) || is_time(holds))) return 0;
    if (term.has(anywhere)) return 4.5;
    // The "date" of "birth date" says no more than that it is one.
    if (holds == Holds::event_time && has(anywhere)) return 0;
    if (term.has(party | vague) && &term != head_) return 0.5;
    if (&term != head_) return holds == Holds::amount && head_->meanings == 0 ? 2.1 : 1.2;
    return (term.has(vague | party) ? 2.5 : 3.5) - (term.is_glued ? 0.7 : 0);
  }

  void vote_for_labels() {
    // As in "num_doors".
    if (terms_.size() > 1 && terms_.front().has(number) && head_ != nullptr &&
        head_->meanings == 0 && !head_->has(event)) {
      return give(Holds::measure, 2.5);
    }
    const double weight = has(id | code_word) ? 2.7 : 2;
    give(Holds::identifier, weight);
    give(Holds::code, has(code_word) ? 3 : weight);
    if (!has(code_word)) give(Holds::row_id, head_ == nullptr && has(id) ? 5.5 : weight);
  }

  void vote_for_names() {
    if (head_ == nullptr) {
      for (const Holds holds : {Holds::given_name, Holds::family_name, Holds::full_name,
                                Holds::organization, Holds::title}) {
        give(holds, 2);
      }
    } else if (head_->has(party)) {
      give(Holds::full_name, 3.3);
      give(Holds::organization, 3);
    } else if (head_->meanings == 0) {
      for (const Holds holds : {Holds::full_name, Holds::organization, Holds::title})
        give(holds, 2);
    }
  }

  NameEvidence& evidence_;
  const std::vector<Term>& terms_;
  const Term* head_;
  uint16_t cues_ = 0;
};

}  // namespace

NameEvidence::NameEvidence(std::string_view name) {
  const std::vector<Term> terms = terms_of(name);
  Voter(*this, terms).vote();
  if (std::ranges::any_of(std::array{"$", "€", "£", "¥"},
                          [&](const char* sign) { return name.find(sign) != name.npos; })) {
    double& vote = votes[static_cast<size_t>(Holds::amount)];
    vote = std::max(vote, 2.5);
  }
  const auto any_has = [&](uint16_t cue) {
    return std::ranges::any_of(terms, [&](const Term& term) { return term.has(cue); });
  };
  // Neither a "last order" nor a "sales rep" is the row's own event.
  of_thing = any_has(summary | name_part);
  of_event = any_has(event) && !of_thing && !any_has(party);
  of_origin = any_has(origin);
  is_bare = terms.size() == 1 && terms[0].has(vague);
  is_mute = std::ranges::all_of(
      terms, [](const Term& term) { return term.has(generic) || !ascii::only(term.text); });
  constexpr uint32_t parts =
      (1U << (static_cast<int>(Holds::phone) + 1)) - (1U << static_cast<int>(Holds::given_name));
  for (const Term& term : terms) {
    const bool is_part = (term.meanings & parts) != 0 && !term.has(party);
    if ((!is_part || term.has(origin)) && !term.has(generic) && term.detail != Detail::currency &&
        term.meanings != 1U << static_cast<int>(Holds::amount)) {
      qualifier += term.text;
    }
  }
}

}  // namespace rinse::semantics
