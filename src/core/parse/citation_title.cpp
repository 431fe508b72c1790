#include <algorithm>

#include "core/parse/citation_words.h"

namespace rinse::parse::citation {
namespace {

class TitleFinder {
 public:
  explicit TitleFinder(const Tokens& tokens) : t_(tokens) {}

  Title find(int start) const {
    if (start >= t_.size() || (start > 0 && is_bare_source(start))) return {start};
    if (const int end = t_[start].opens_quote ? end_of_quotation(start) : 0; end > 0) {
      return {end, true, true};
    }
    const int end = end_of_unquoted_title(start);
    int small_words = 0;
    for (int at = start; at < end; ++at) {
      small_words += t_[at].capitals == 0 && t_[at].letters > 3 ? 1 : 0;
    }
    return {end, false, small_words >= 5};
  }

 private:
  // The sciences leave the title out: "2004, ApJ, 12, 45".
  bool is_bare_source(int at) const {
    if (t_[at].opens_quote) return false;
    if (t_[at].is(in) && !t_[at].capitalized) return true;
    int end = at;
    while (end < at + 6 && end < t_.size() && !t_.is_locator(end)) {
      if (!t_[end].capitalized && t_[end].letters > 3) return false;
      if (t_[end].stop == ':' || (t_[end].letters > 7 && t_[end].stop == '.')) return false;
      if (t_[end].stop == ',' && !t_.is_locator(end + 1)) return false;
      if (t_[end].stop == '.' && end > at && !t_[end].is(venue_abbreviation) &&
          t_[end - 1].stop == 0) {
        return false;
      }
      ++end;
    }
    const Token& volume = t_[end];
    if (end == at || !volume.is_number() || (volume.stop == 0 && !t_[end + 1].opens_bracket)) {
      return false;
    }
    if (volume.year != 0 && !t_.has(at, end, venue_abbreviation)) return false;
    return t_[end + 1].is_number() || t_.is_locator(end + 1);
  }

  int end_of_quotation(int start) const {
    int fallback = 0;
    for (int at = start; at < t_.size(); ++at) {
      const Token& word = t_[at];
      if (!word.closes_quote) continue;
      const Token& next = t_[at + 1];
      if (word.stop != 0 && word.stop != ':') return at + 1;
      if (at + 1 == t_.size() || (next.is(in) && fallback == 0) || next.opens_bracket) {
        return at + 1;
      }
      if (fallback == 0 && next.capitalized) fallback = at + 1;
    }
    return fallback;
  }

  // Whether what follows a comma is no longer the title.
  bool leaves_title(int at, bool commas_divide) const {
    const Token& word = t_[at];
    if (word.is_link || (word.is(locator) && t_.is_locator(at))) return true;
    if (word.is(editor | note) && word.stop == '.') return true;
    if (word.key == "edited"_key || word.key == "translated"_key) return true;
    if (word.digits > 0 && t_[at + 1].is(editor | note)) return true;
    if (word.key == "in"_key && t_[at + 1].capitalized) return true;
    if (word.year != 0 && at + 1 == t_.size()) return true;
    const int end = t_.end_of_clause(at);
    if (t_.is_place(at) && t_[end - 1].stop == ':' && t_.has(end, end + 4, publisher)) return true;
    if (!commas_divide) return false;
    if (t_.begins_container(at) || word.year != 0 || word.is(note)) return true;
    if (!word.capitalized) return false;
    if (t_.has(at, end, periodical | publisher)) return true;
    if (t_[end - 1].stop == '.') return t_[end].digits > 0 && t_[end - 1].letters < 6;
    return t_.is_locator(end) || t_.opens_details(end) || t_.is_place(at) ||
           (t_.is_place(end) && t_[end - 1].stop == ',');
  }

  // Whether the sentence at `at` is a subtitle: it reads as prose, and a source comes after it.
  bool title_goes_on(int at) const {
    if (t_.begins_container(at) || t_[at].is(note | editor) || t_.is_locator(at)) return false;
    if (t_[at].opens_bracket) return t_[at - 1].stop != '.';
    if (!t_[at].capitalized && t_[at].capitals == 0 && t_[at - 1].stop != '.') return true;
    int small_words = 0;
    int end = at;
    for (; end < t_.size() && end < at + 30; ++end) {
      const Token& word = t_[end];
      if (word.is(periodical | publisher) && word.capitalized) return false;
      if (word.digits > 0 && word.letters == 0) return false;
      small_words += word.capitals == 0 && word.letters > 3 ? 1 : 0;
      if (t_.is_full_stop(end) && (end > at || word.letters > 4)) break;
    }
    const bool source_follows =
        t_[end + 1].capitalized && !t_.is_locator(end + 1) && !t_[end + 1].is(note);
    return source_follows && (small_words >= 2 || (small_words == 1 && t_[at - 1].stop != '.'));
  }

  int end_of_title(int start, bool commas_divide) const {
    for (int at = start + 1; at < t_.size(); ++at) {
      const Token& before = t_[at - 1];
      if (t_[at].in_brackets && !t_[start].opens_bracket) continue;
      if (t_.opens_details(at) || t_[at].is_link) return at;
      if (before.stop == ',' && leaves_title(at, commas_divide)) return at;
      if (t_.is_full_stop(at - 1) && !title_goes_on(at)) return at;
    }
    return t_.size();
  }

  // A full stop ends the title, unless the sentence has swallowed the source; then a comma does.
  int end_of_unquoted_title(int start) const {
    const int sentence = end_of_title(start, false);
    const int clause = std::min(sentence, end_of_title(start, true));
    const Token& last = t_[sentence - 1];
    if (sentence == t_.size() || t_[sentence].digits > 0 || last.is(venue_abbreviation | locator)) {
      return clause;
    }
    const bool source_follows =
        last.stop == '.' && t_[sentence].capitalized && !t_.is_locator(sentence);
    if (t_[start - 1].stop != ',') return last.digits == 0 || source_follows ? sentence : clause;
    const bool holds_source = t_.begins_container(clause) ||
                              t_.has(clause, sentence, periodical | publisher | locator | note);
    return source_follows && !holds_source && (last.letters > 3 || t_.is_place(clause)) ? sentence
                                                                                        : clause;
  }

  const Tokens& t_;
};

}  // namespace

Title find_title(const Tokens& tokens, int start) { return TitleFinder(tokens).find(start); }

}  // namespace rinse::parse::citation
