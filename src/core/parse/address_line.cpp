#include "core/parse/address_line.h"

#include <algorithm>

#include "core/base/ascii.h"
#include "core/parse/address_words.h"

namespace rinse::parse::address_line {
namespace {

namespace is = address_word;

bool is_fraction(const Word& word) {
  return word.text == "½" || (word.text.size() == 3 && word.is_number() && word.text[1] == '/');
}

// North, as against N and Northwest.
bool is_spelled(const Word& direction) { return direction.letters == 4 || direction.letters == 5; }

class LineParser : Line {
 public:
  LineParser(Phrase& words, int end, bool expect_city)
      : Line(words, end), expect_city_(expect_city) {}

  void parse() {
    words_.mark(0, end_, unknown);
    mark_units_and_boxes(words_, end_);
    const int start = start_of_street();
    if (start < end_) mark_street_line(start);
    mark_the_rest(start < end_ ? start : 0);
  }

 private:
  int end_of_run(int start) const {
    int end = start + 1;
    while (follows(end)) ++end;
    return end;
  }

  bool is_house_number(int at) const {
    const Word& word = words_[at];
    if (word.digits > 0) return !is_ordinal(word);
    if (word.is(is::milepost)) return follows(at + 1) && words_[at + 1].is_number();
    if (word.is(is::any_street_type | is::town_start | is::state)) return false;
    if (!follows(at + 1) || !follows(at + 2)) return follows(at + 1) && word.key == "one"_key;
    if (word.is(is::number)) return words_[at + 1].key != "mile"_key;
    return word.letters <= 2 && word.text.size() == 2U * word.letters - 1 &&
           word.text.find('.') == word.text.npos && !word.is(is::direction) &&
           words_[at + 1].letters > 1 && !words_[at + 1].is(is::any_street_type);
  }

  bool looks_like_street(int start, int end) const {
    for (int at = start; at < end; ++at) {
      const Word& word = words_[at];
      if (word.digits > 0 || (word.is(is::street_type) && !(at == start && is_saint(word)))) {
        return true;
      }
    }
    return false;
  }

  // The first run that has a house number, else the first that looks like a street.
  int start_of_street() const {
    int unnumbered = end_;
    for (int start = 0; start < end_;) {
      if (!is_free(start)) {
        ++start;
        continue;
      }
      const int end = end_of_run(start);
      if (is_house_number(start) && (end > start + 1 || is_free(end))) return start;
      for (int at = start + 1; at + 2 < end; ++at) {
        // An addressee with no comma after it.
        if (words_[at - 1].is(is::route | is::street_type | is::rural_route)) break;
        if (words_[at].is_number() && words_[at - 1].letters > 2) return at;
      }
      const bool before_more = start == 0 && end < end_ && words_[end].part != po_box &&
                               words_[end - 1].is(is::street_type_or_name);
      const bool is_town = expect_city_ && end == end_ && words_[end - 1].is(is::town_end) &&
                           words_[start].digits == 0;
      if (unnumbered == end_ && !is_town && (looks_like_street(start, end) || before_more)) {
        unnumbered = start;
      }
      start = end;
    }
    return unnumbered;
  }

  // Marks the house number, and returns the word after it.
  int mark_number(int start) {
    if (!is_house_number(start)) return start;
    int end = start + (words_[start].is(is::milepost) ? 2 : 1);
    if (follows(end + 1) && words_[end].key == 0 && words_[end + 1].digits > 0) end += 2;
    if (follows(end) && is_fraction(words_[end])) ++end;
    if (follows(end) && follows(end + 1) && words_[end].is_letter()) {
      const Word& letter = words_[end];
      const Word& next = words_[end + 1];
      const bool in_street_name = letter.is(is::direction | is::route) || next.letters == 0 ||
                                  next.is(is::street_type) || next.key == "and"_key ||
                                  (next.is_letter() && !next.is(is::direction)) ||
                                  (letter.has_period() && !next.is(is::direction));
      if (!in_street_name) ++end;
    }
    // Wisconsin's grid: "W204 N11912".
    if (follows(end + 1) && words_[start].letters > 0 && words_[end].letters == 1 &&
        ascii::is_letter(words_[end].text[0]) && words_[end].digits > 1) {
      ++end;
    }
    words_.mark(start, end, number);
    return end;
  }

  bool has_name(int start, int end) const {
    for (int at = start; at < end; ++at) {
      if (!words_[at].is(is::direction)) return true;
    }
    return false;
  }

  // "S. W."
  bool is_split_direction(int at) const {
    return (words_[at].key == "n"_key || words_[at].key == "s"_key) && follows(at + 1) &&
           (words_[at + 1].key == "e"_key || words_[at + 1].key == "w"_key);
  }

  // How well the words [start, end) do as a whole street.
  int street_score(int start, int end) const {
    const Word& last = words_[end - 1];
    if (end - start == 1) {
      if (last.is(is::direction | is::town_start | is::route) || is_saint(last)) return -8;
      return last.key == "broadway"_key ? 8 : 0;
    }
    const Word& before = words_[end - 2];
    if (last.is(is::direction) && !is_bare_route(end - 2)) {
      if (before.is(is::direction)) {
        return is_split_direction(end - 2) ? street_score(start, end - 1) + 1 : -2;
      }
      // "North" more often begins a town, and "N" or "Northwest" ends a street.
      return street_score(start, end - 1) + (is_spelled(last) && !before.is_number() ? -2 : 1);
    }
    if (before.is(is::route) && (last.digits > 0 || last.letters <= 2) &&
        !last.is(is::street_type | is::town_start)) {
      if (is_bare_route(end - 2)) return 13;
      if (last.is_number() && is::standard_street_type(before.key) == "HWY") return 13;
    }
    if (last.is(is::route_branch) && before.digits > 0) return street_score(start, end - 1) + 1;
    if (is_saint(last) && end < end_) {
      const bool begins_city =
          (before.is(is::street_type) && has_name(start, end - 2)) || is_known_city(end - 1, end_);
      if (begins_city || !has_name(start, end - 1)) return 0;
    }
    if (last.is(is::street_type)) return has_name(start, end - 1) || before.is_letter() ? 10 : 3;
    if (last.digits > 0 && !is_ordinal(last)) return street_score(start, end - 1) + 1;
    if (last.is(is::street_type_or_name) && has_name(start, end - 1)) {
      return before.is(is::street_type) ? 3 : last.is(is::town_start | is::town_end) ? 3 : 6;
    }
    return last.is(is::town_start) ? -4 : 0;
  }

  bool is_known_city(int start, int end) const {
    if (end - start == 1) return words_[start].is(is::city);
    return (is::traits().find(key_of(words_.text(start, end))) & is::city) != 0;
  }

  // How well the words [start, end) do as a city.
  int city_score(int start, int end) const {
    const Word& first = words_[start];
    if (is_known_city(start, end)) return (expect_city_ ? 4 : -3) + 3 * (end - start);
    // "New Albany" and "North Salem"
    const bool qualifies =
        first.is(is::town_start) || (first.is(is::direction) && is_spelled(first));
    if (qualifies && start + 1 < end && is_known_city(start + 1, end)) {
      return city_score(start + 1, end) - 1;
    }
    int score = expect_city_ ? 0 : -6;
    for (int at = start; at < end; ++at) {
      const Word& word = words_[at];
      if (word.digits > 0) score -= 30;
      if (word.is(is::street_type) && !(is_saint(word) && at + 1 < end)) {
        score -= at > start && word.is(is::town_end) ? 4 : 14;
      }
    }
    if (end - start == 1) {
      const bool is_part = first.is(is::town_end | is::direction | is::street_type_or_name);
      return score - (is_part ? 8 : first.letters <= 3 && !expect_city_ ? 8 : 0);
    }
    if (first.is(is::town_start) || is_saint(first)) score += 2;
    if (words_[end - 1].is(is::town_end)) score += 1;
    return score - (end - start - 1);
  }

  int start_of_city(int start, int end) const {
    int best = end;
    int best_score = street_score(start, end) - (expect_city_ ? 6 : 0);
    for (int at = end - 1; at > start && at >= end - 5; --at) {
      const int score = street_score(start, at) + city_score(at, end);
      if (score > best_score) {
        best = at;
        best_score = score;
      }
    }
    return best;
  }

  // "12 N Elm 608", but not "County Road 6".
  bool ends_in_bare_unit(int start, int end) const {
    if (end - start < 2) return false;
    const Word& last = words_[end - 1];
    const Word& before = words_[end - 2];
    if (!is_identifier(last) || is_ordinal(last) || last.is(is::direction)) return false;
    if (last.digits == 0 && !before.is(is::street_type)) return false;
    if (before.is(is::rural_route) || before.key == 0 || before.key == "no"_key) return false;
    if (before.is(is::route)) {
      return !is_bare_route(end - 2) && is::standard_street_type(before.key) != "HWY" &&
             before.is(is::street_type);
    }
    return has_name(start, end - 1) && !(end - start == 2 && before.is(is::state));
  }

  // "5 Elm St at Oak Ave"
  int start_of_cross_streets(int start, int end) const {
    if (end == end_ && expect_city_) return end;
    for (int at = start + 2; at + 1 < end; ++at) {
      if (words_[at].is(is::cross_street) && words_[at - 1].is(is::street_type | is::direction)) {
        return at;
      }
    }
    return end;
  }

  void mark_street_line(int line_start) {
    const int start = mark_number(line_start);
    if (!is_free(start)) return;
    int end = end_of_run(start);
    if (const int cross = start_of_cross_streets(start, end); cross < end) {
      words_.mark(start, cross, street);
      return words_.mark(cross, end, other);
    }
    // "Elm Street, NE"
    if (is_free(end) && words_[end].is(is::direction)) {
      if (is_split_direction(end)) {
        end += 2;
      } else if (!follows(end + 1) || (words_[end].letters == 2 && words_[end].key != "no"_key &&
                                       words_[end].key != "so"_key)) {
        ++end;
      }
    }
    bool is_last = true;
    for (int at = end; at < end_; ++at) is_last &= !is_free(at);
    if (is_last && end == end_ && !words_.has_comma_within(start, end)) {
      end = start_of_city(start, end);
      words_.mark(end, end_, city);
    }
    words_.mark(start, end, street);
    if (ends_in_bare_unit(start, end)) words_.mark(end - 1, end, unit);
  }

  // The last run of words is the city. Those before it go with a unit, or are something else.
  void mark_the_rest(int line_start) {
    for (int start = 0; start < end_; ++start) {
      if (!is_free(start)) continue;
      const int end = end_of_run(start);
      int city_start = end;
      if (end == end_ && start >= line_start) {
        while (city_start > start && words_[city_start - 1].digits == 0) --city_start;
        if (end - city_start == 1 &&
            (words_[city_start].is_letter() || words_[city_start].is(is::unit))) {
          ++city_start;
        }
      }
      words_.mark(city_start, end, city);
      if (city_start == start) continue;
      const bool after_unit = start > 0 && words_[start - 1].part == unit;
      const bool is_unit = is_identifier(words_[city_start - 1]) ||
                           words_[city_start - 1].is(is::unit | is::lone_unit) ||
                           (after_unit && !words_[start - 1].comma);
      words_.mark(start, city_start, is_unit && start > line_start ? unit : other);
    }
  }

  bool expect_city_;
};

}  // namespace

bool Line::is_bare_route(int at) const {
  const Word& word = words_[at];
  if (!word.is(is::route)) return false;
  if (at == 0 || words_[at - 1].comma) return true;
  const Word& before = words_[at - 1];
  if (before.is(is::route | is::direction) || (at == 1 && before.digits > 0)) return true;
  if (before.is(is::route_owner)) return true;
  const std::string_view type = is::standard_street_type(word.key);
  return type == "RTE" || (type == "HWY" && before.is(is::state));
}

void mark(Phrase& words, int end, bool expect_city) { LineParser(words, end, expect_city).parse(); }

}  // namespace rinse::parse::address_line
