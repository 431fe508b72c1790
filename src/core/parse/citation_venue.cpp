#include "core/parse/citation_words.h"
#include "core/parse/name_words.h"

namespace rinse::parse::citation {
namespace {

class VenueFinder {
 public:
  VenueFinder(const Tokens& tokens, const Title& title) : t_(tokens), title_(title) {}

  Span find(int start) const {
    while (start < t_.size() &&
           (t_[start].key == 0 || t_[start].in_brackets || t_.opens_details(start))) {
      ++start;
    }
    if (t_[start].key == "to"_key && t_[start + 1].key == "appear"_key) start += 2;
    if (t_[start].key == "paper"_key && t_[start + 1].key == "presented"_key) start += 3;
    const bool is_container = t_[start].is(in) && t_[start + 1].key != "press"_key;
    if (is_container) start = past_editors(start + 1);
    if (t_[start].year != 0 && t_[start].opens_bracket) ++start;
    const bool begins_with_number = t_[start].stop == 0 && (is_container || t_[start].year != 0);
    if (start >= t_.size() || (t_.is_locator(start) && !begins_with_number)) return {};
    int end = start + 1;
    while (end < t_.size() && !venue_ends_before(end, start, is_container)) ++end;
    if (!is_container && !is_venue(start, end)) return {};
    return {start, end};
  }

 private:
  // Past "J. Smith & K. Lee (Eds.),", if the book's title comes after its editors.
  int past_editors(int start) const {
    for (int at = start; at < t_.size() && at < start + 40; ++at) {
      const Token& word = t_[at];
      if (at > start && word.is(editor) && !word.may_be_initials() &&
          (word.stop != 0 || word.closes_bracket)) {
        const bool are_people =
            end_of_authors(t_, start) > start || at < start + 3 || word.opens_bracket;
        // "In Life at Night, ed. B. Ek"
        const bool names_follow = !word.opens_bracket && word.stop == '.' && word.letters <= 3 &&
                                  (end_of_authors(t_, start) < at ||
                                   (t_[at - 1].stop != 0 && !t_[at - 1].may_be_initials() &&
                                    !t_[start].may_be_initials()));
        return are_people && !names_follow && !t_.is_locator(at + 1) ? at + 1 : start;
      }
      if (word.digits > 0 || (word.is(function_word) && !word.capitalized)) break;
    }
    const int end = end_of_authors(t_, start);
    return t_[start].may_be_initials() && t_[start].stop == '.' &&
                   !t_[end - 1].is(periodical | venue_abbreviation) && t_[end].capitalized &&
                   t_[end - 1].stop != '.'
               ? end
               : start;
  }

  // Whether the full stop before `at` is inside a name such as "Geochim. Cosmochim. Acta 12".
  bool is_abbreviated(int at, int start, bool is_container) const {
    if (t_[at - 1].closes_bracket || is_container) return false;
    if (at - start > 1 && t_[at - 2].stop == 0 && t_[at - 1].letters > 7) return false;
    for (int end = at; end < at + 6; ++end) {
      if (t_.is_locator(end)) {
        return t_[end].year == 0 || t_[end + 1].digits > 0 || t_[end].digits > 4;
      }
      if (t_[end].stop == ':' || t_[end].is(publisher) > t_[end].is(venue_abbreviation)) break;
    }
    return false;
  }

  bool venue_ends_before(int at, int start, bool is_container) const {
    const Token& word = t_[at];
    const Token& before = t_[at - 1];
    if (word.in_brackets && !t_[start].opens_bracket) return false;
    if (word.opens_bracket && (t_.opens_details(at) || word.is_number() || t_.is_locator(at))) {
      return word.year != 0 || !word.closes_bracket || word.letters <= 1 || word.is(editor);
    }
    if (t_.is_locator(at)) {
      // "Proceedings of the 1995 Conference"
      const bool is_inside = before.stop == 0 && word.stop == 0 && word.letters == 0 &&
                             t_[at + 1].letters > 1 && !t_.is_locator(at + 1) &&
                             !t_[at + 1].opens_bracket;
      const bool ends_name = is_container && before.stop == 0 && word.letters == 0 &&
                             !word.opens_bracket && word.digits <= 4 && word.stop != ':';
      return !is_inside && !ends_name;
    }
    if (before.stop == '?') return t_.is_place(at);
    if (before.stop == '.') {
      if (word.is(note | editor) && !word.is(venue_abbreviation)) return true;
      if (before.is(venue_abbreviation | abbreviation) || before.may_be_initials()) {
        return t_.is_place(at) && t_[t_.end_of_clause(at) - 1].stop == ':';
      }
      return !is_abbreviated(at, start, is_container);
    }
    if (before.stop != ',' && before.stop != ';') return false;
    if (word.is(editor | note) || t_.is_place(at) || word.digits > 0) return true;
    const int end = t_.end_of_clause(at);
    if (t_.has(at, end, publisher) || (t_[end - 1].stop == ':' && end <= at + 2)) return true;
    if (!word.capitalized) return false;
    for (int i = at; i < end; ++i) {
      if (t_[i].is_conjunction()) return false;
    }
    return is_container ? !t_[end].is_conjunction() : t_.is_place(end);
  }

  bool is_venue(int start, int end) const {
    if (t_[start].is(note) && !t_.has(start, end, periodical)) return false;
    if (t_[start].key == "trans"_key && name_word::as_given(t_[start + 1].name_traits) > 0) {
      return false;
    }
    if (t_[start].key == "arxiv"_key || t_[start].is(editor)) return false;
    if (t_[start].key == "rev"_key && t_[start + 1].is(editor)) return false;
    if (t_.has(start, end, periodical)) return true;
    const Token& next = t_[end];
    const bool has_volume = t_.is_locator(end) && !next.is_link && !next.is(month) &&
                            (next.year == 0 || next.digits > 4 || t_[end + 1].digits > 0 ||
                             t_[end + 1].is(locator | month));
    // "240 p."
    const int after_year = end + (next.year != 0 ? 1 : 0);
    const bool counts_pages = t_[after_year].is_number() && t_[after_year].stop == 0 &&
                              t_[after_year + 1].is(locator) && t_[after_year + 1].letters <= 2;
    if (t_.is_place(start) || t_.has(start, end, note)) return false;
    if (t_.has(start, end, publisher)) {
      return has_volume && next.year == 0 && !counts_pages && !next.is(locator) && next.digits < 5;
    }
    if (has_volume) return !counts_pages;
    for (int at = start; at < end && at < start + 3; ++at) {
      if (t_[at].stop == ':' && (!title_.is_article || t_.is_place(at) || at == start)) {
        return false;
      }
    }
    return title_.is_quoted || next.is(month) ||
           (title_.is_article && !t_.is_place(end) && !next.is_link && end > start + 2);
  }

  const Tokens& t_;
  Title title_;
};

}  // namespace

Span find_venue(const Tokens& tokens, int start, const Title& title) {
  return VenueFinder(tokens, title).find(start);
}

}  // namespace rinse::parse::citation
