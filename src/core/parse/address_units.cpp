#include <algorithm>

#include "core/parse/address_line.h"

namespace rinse::parse::address_line {
namespace {

namespace is = address_word;

bool is_hash(const Word& word) { return word.text.starts_with('#'); }

class UnitFinder : Line {
 public:
  UnitFinder(Phrase& words, int end) : Line(words, end) {}

  void mark() {
    for (int at = 0; at < end_;) {
      const Word& word = words_[at];
      int end = at;
      const bool is_post_office = word.key == "office"_key && start_of_box(at) < at;
      if (word.is(is::box) || is_post_office) {
        end = past_identifier(at + 1, word.key != "po"_key && !is_post_office && !follows(at + 2));
        if (end > at + 1) words_.mark(start_of_box(at), end, po_box);
        if (end == at + 1) end = at;
      }
      if (end == at &&
          (word.traits != 0 || word.digits > 0 || is_hash(word) || word.key == "mail"_key)) {
        end = past_unit(at);
        words_.mark(at, end, unit);
      }
      at = std::max(end, at + 1);
    }
  }

 private:
  // Whether a number begins a street line, as in "Suite B 12 Elm St".
  bool follows_as_street(int at) const {
    for (++at; follows(at); ++at) {
      if (words_[at].is(is::street_type) && !is_saint(words_[at])) return true;
    }
    return false;
  }

  // Past "# 12", "No. 12", "12 B" or "12 & 14"; `at` itself when there is none.
  int past_identifier(int at, bool may_be_letters) const {
    int end = at;
    while (follows(end) && (words_[end].text == "#" || words_[end].key == "no"_key ||
                            words_[end].key == "number"_key)) {
      ++end;
    }
    if (!follows(end)) return at;
    const Word& word = words_[end];
    const bool in_letters = word.is(is::number | is::ordinal | is::lone_unit) ||
                            (word.letters <= 3 && word.key != 0 && !word.is(is::town_start));
    if (!is_identifier(word) && !(may_be_letters && in_letters)) return at;
    ++end;
    if (follows(end) && follows(end + 1) && words_[end].key == 0 && !is_hash(words_[end]) &&
        is_identifier(words_[end + 1])) {
      return end + 2;
    }
    if (words_[end - 1].digits == 0 && follows(end) && words_[end].is_number() &&
        !follows_as_street(end)) {
      ++end;
    }
    const bool has_letter = follows(end) && words_[end].is_letter() &&
                            !(words_[end].is(is::direction) && follows(end + 1));
    return has_letter ? end + 1 : end;
  }

  // The first of the words "P. O." or "Post Office" before a box.
  int start_of_box(int at) const {
    for (int start = std::max(0, at - 2); start < at; ++start) {
      if ((is::traits().find(key_of(words_.text(start, at + 1))) & is::box) != 0) return start;
    }
    return at;
  }

  bool is_ordinal_floor(int at) const {
    if (!words_[at + 1].is(is::unit | is::unit_or_name)) return false;
    if (is::standard_unit(words_[at + 1].key) != "FL" && words_[at + 1].key != "level"_key) {
      return false;
    }
    const Word& word = words_[at];
    if (is_ordinal(word) || word.is(is::lone_unit)) return true;
    return at > 1 && word.is_number() && past_identifier(at + 2, false) == at + 2;
  }

  // The end of a unit that begins at `at`, or `at`.
  int past_unit(int at) const {
    const Word& word = words_[at];
    if (word.key == "office"_key && start_of_box(at) < at) return at;
    const bool after_route = at > 0 && !words_[at - 1].comma && is_bare_route(at - 1);
    if (is_hash(word)) {
      if (at == 0 || after_route) return at;
      if (word.key != 0) return at + 1;
      return follows(at + 1) ? std::max(past_identifier(at + 1, true), at + 1) : at + 1;
    }
    if (word.key == "mail"_key && follows(at + 1)) {
      const int end = past_identifier(at + 2, false);
      if (end > at + 2) return end;
    }
    const bool names_street = at == 1 && words_[0].digits > 0 && !words_[0].comma;
    if (word.is(is::unit | is::unit_or_name) && !names_street && !after_route) {
      const bool doubtful = word.is(is::unit_or_name | is::direction | is::state) ||
                            word.key == "mc"_key || (word.key == "no"_key && at == 0);
      const int end = past_identifier(at + 1, !doubtful);
      const bool type_follows =
          follows(end) && words_[end].is(is::street_type) && !is_saint(words_[end]) && at > 0;
      if (end > at + 1 && !type_follows) return end;
    }
    if (follows(at + 1) && is_ordinal_floor(at)) return at + 2;
    if (word.is(is::lone_unit) && at > 1) {
      const bool after_street = words_[at - 1].comma || words_[at - 1].part == unit ||
                                words_[at - 1].is(is::street_type | is::direction);
      const bool in_name =
          follows(at + 1) && (word.is(is::town_start) || words_[at + 1].is(is::any_street_type));
      if (after_street && !in_name) return at + 1;
    }
    return at;
  }
};

}  // namespace

void mark_units_and_boxes(Phrase& words, int end) { UnitFinder(words, end).mark(); }

}  // namespace rinse::parse::address_line
