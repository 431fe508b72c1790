#include <optional>

#include "core/parse/citation_words.h"
#include "core/parse/name_words.h"

namespace rinse::parse::citation {
namespace {

constexpr int max_name_words = 6;

bool is_particle(const Token& token) {
  return (token.name_traits & name_word::particle) != 0 && token.stop != ',' &&
         (token.stop == 0 || token.key == "st"_key);
}

bool is_generation(const Token& token) { return (token.name_traits & name_word::generation) != 0; }
bool is_given(const Token& token) { return name_word::as_given(token.name_traits) > 0; }
bool is_family(const Token& token) { return name_word::as_family(token.name_traits) > 0; }

// O'Neil and d'Alembert, but no word that only a title has.
bool is_name(const Token& token) {
  if (token.digits > 0 || token.opens_quote || token.opens_bracket || token.is_link) return false;
  if (token.is(function_word) && !is_family(token)) return false;
  return token.capitalized || token.capitals > 0;
}

bool is_dotted_initials(const Token& token) {
  return token.may_be_initials() && token.text.find('.') != std::string_view::npos;
}

enum class Order {
  given_first,         // J. Smith
  family_comma,        // Smith, J.
  family_then_letters  // Smith J
};

struct Person {
  int end;
  Order order;
  bool has_initials;
};

class AuthorParser {
 public:
  explicit AuthorParser(const Tokens& tokens) : t_(tokens) {}

  int end_of_list(int start) const {
    std::optional<Person> person = first_person(start);
    if (!person) return start;
    const Person first = *person;
    int end = past_generation(first.end);
    for (bool is_last = false; !is_last;) {
      if (const int past = past_et_al(end); past > end) return past;
      int next = end;
      if (t_[next].key == 0 && t_[next].text != "&" && next < t_.size()) ++next;  // an ellipsis
      is_last = t_[next].is_conjunction();
      const char stop = t_[end - 1].stop;
      if (is_last) {
        ++next;
      } else if (stop != ',' && stop != ';' && next == end) {
        break;
      }
      person = next_person(next, first, is_last);
      if (!person) break;
      end = past_generation(person->end);
      // "A and B and C"
      is_last &= !t_[end].is_conjunction() || t_[end - 1].stop != 0;
    }
    return past_et_al(end);
  }

 private:
  int past_generation(int at) const {
    return is_generation(t_[at]) && (t_[at - 1].stop != '.' || t_[at - 1].may_be_initials())
               ? at + 1
               : at;
  }

  int past_et_al(int at) const {
    if (t_[at].key == "etal"_key) return at + 1;
    const bool is_more = t_[at + 1].key == "al"_key || t_[at + 1].key == "others"_key;
    return t_[at].is_conjunction() && is_more ? at + 2 : at;
  }

  bool ends_name(int at) const {
    const Token& next = t_[at + 1];
    return t_[at].stop != 0 || at + 1 >= t_.size() || next.is_conjunction() || next.year != 0 ||
           (next.opens_bracket && !next.may_be_initials()) || next.opens_quote ||
           is_generation(next);
  }

  // Past a family name of a few words, up to punctuation or initials; `at` when there is none.
  int past_family(int at) const {
    for (int end = at; end < at + 4; ++end) {
      const Token& word = t_[end];
      if (end > at && word.may_be_initials() && t_[end - 1].capitalized) return end;
      if (is_particle(word)) continue;
      if (!is_name(word) || is_dotted_initials(word) || word.is_letter()) return at;
      if (word.stop != 0) return end + 1;
    }
    return at;
  }

  int past_initials(int at) const {
    int end = at;
    while (t_[end].may_be_initials() && end < at + max_name_words) {
      // After "Smith, J.", a bare A or an acronym begins the title.
      if (end > at && t_[end - 1].stop == '.' && !ends_name(end)) break;
      if (end > at && t_[end - 1].stop == '.' && t_[end].letters > 1 && t_[end].stop == ':') break;
      const char stop = t_[end++].stop;
      if (stop != 0 && stop != '.') return end;
    }
    // "Berg, J. van der,"
    for (int last = end; end > at && last < end + 2; ++last) {
      if ((t_[last].name_traits & name_word::small_particle) == 0 || t_[last].capitalized) break;
      if (ends_name(last)) return last + 1;
    }
    return end;
  }

  std::optional<Person> family_first(int at) const {
    int start = past_family(at);
    if (start == at) return std::nullopt;
    if (t_[start - 1].stop == 0) {
      const int end = past_initials(start);
      if (end == start || !ends_name(end - 1)) return std::nullopt;
      return Person{end, Order::family_then_letters, true};
    }
    if (t_[start - 1].stop != ',') return std::nullopt;
    if (is_generation(t_[start])) ++start;
    int end = start;
    while (is_name(t_[end]) && !t_[end].may_be_initials() && end < start + 3) {
      if (ends_name(end++)) return Person{end, Order::family_comma, false};
      if (is_particle(t_[end]) && !t_[end].capitalized) ++end;
    }
    if ((t_[end].name_traits & name_word::particle) != 0 && end > start && ends_name(end)) {
      return Person{end + 1, Order::family_comma, false};
    }
    const int past = past_initials(end);
    if (past == end) return std::nullopt;
    // "Smith, J. Robert."
    const bool has_middle =
        end == start && t_[past - 1].stop == '.' && is_given(t_[past]) &&
        (t_[past].stop == '.' || (t_[past + 1].is_conjunction() && given_first(past + 2)));
    return Person{past + (has_middle ? 1 : 0), Order::family_comma, end == start};
  }

  std::optional<Person> given_first(int at) const {
    bool has_initials = false;
    for (int end = at; end < at + max_name_words; ++end) {
      const Token& word = t_[end];
      const bool may_be_family = end > at && word.letters > 1 && !is_dotted_initials(word);
      if (word.may_be_initials() && !may_be_family && (word.stop == 0 || word.stop == '.')) {
        has_initials = true;
      } else if (is_particle(word) && !t_[end + 1].is_conjunction()) {
        continue;
      } else if (!is_name(word) &&
                 !(word.letters > 0 && end > at && word.stop != 0 && has_initials)) {
        break;
      } else if (ends_name(end)) {
        if (end == at) break;
        return Person{end + 1, Order::given_first, has_initials};
      }
    }
    return std::nullopt;
  }

  std::optional<Person> first_person(int at) const {
    const std::optional<Person> natural = given_first(at);
    const std::optional<Person> inverted = family_first(at);
    if (!natural || !inverted) return natural ? natural : inverted;
    if (inverted->order == Order::family_then_letters) {
      // "Ward R. Holm." or "Holm W. Title."
      const bool ends_list = t_[inverted->end - 1].stop != '.' || natural->end < inverted->end;
      const bool is_short = natural->end <= inverted->end + 2;
      if (natural->end == inverted->end) return inverted;
      return !ends_list && is_short &&
                     (is_given(t_[at]) || (natural->end == inverted->end + 1 && !is_family(t_[at])))
                 ? natural
                 : inverted;
    }
    if (t_[at].may_be_initials()) return natural;
    // "El Amin, A.," or "Michel Roux, J. Smith,"
    if (is_particle(t_[at]) && !is_given(t_[at])) return inverted;
    if (!inverted->has_initials) {
      const bool is_given_next = is_given(t_[natural->end]) && inverted->end == natural->end + 1;
      return is_given_next && !is_given(t_[at]) ? inverted : natural;
    }
    const bool continues =
        t_[inverted->end - 1].stop == '.' && is_name(t_[inverted->end]) && ends_name(inverted->end);
    return continues ? natural : inverted;
  }

  // Whether "and" and a last person come after a run of names.
  bool leads_to_conjunction(int at) const {
    for (int end = at; end < at + 40 && end < t_.size(); ++end) {
      if (t_[end].is_conjunction()) return given_first(end + 1) || past_et_al(end) > end;
      if (!is_name(t_[end]) && !is_particle(t_[end]) && !t_[end].may_be_initials()) break;
      if (t_[end].stop == '.' && !t_[end].may_be_initials()) break;
    }
    return false;
  }

  std::optional<Person> next_person(int at, const Person& first, bool is_last) const {
    const std::optional<Person> natural = given_first(at);
    if (first.order != Order::given_first) {
      const std::optional<Person> inverted = family_first(at);
      const bool is_alike = inverted && inverted->order == first.order &&
                            (inverted->has_initials || !first.has_initials);
      const bool may_be_natural = natural && !first.has_initials && t_[at - 1].stop != ';' &&
                                  first.order == Order::family_comma && natural->end > at + 1;
      if ((is_alike && !may_be_natural) || (inverted && t_[at - 1].stop == ';')) return inverted;
      if (inverted && (is_last || inverted->has_initials) && !natural) return inverted;
    }
    if (!natural) return std::nullopt;
    if (is_last || is_dotted_initials(t_[at])) return natural;
    if (first.has_initials && first.order != Order::given_first) return std::nullopt;
    if (natural->end > at + 4) return std::nullopt;
    const bool has_stops = natural->has_initials && !t_[at].may_be_initials();
    const bool ends_well = t_[natural->end - 1].stop != ':' || is_given(t_[at]);
    if (!ends_well) return std::nullopt;
    if (has_stops || is_given(t_[at]) || leads_to_conjunction(at)) return natural;
    const Token& last = t_[natural->end - 1];
    const bool is_pair = natural->end == at + 2 && !first.has_initials;
    return is_pair && (is_family(last) || last.stop == '.') ? natural : std::nullopt;
  }

  const Tokens& t_;
};

}  // namespace

int end_of_authors(const Tokens& tokens, int start) {
  return AuthorParser(tokens).end_of_list(start);
}

}  // namespace rinse::parse::citation
