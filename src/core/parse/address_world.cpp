#include "core/parse/address_world.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/parse/address_line.h"
#include "core/parse/address_street.h"
#include "core/parse/plain.h"
#include "core/parse/postal_code.h"
#include "core/parse/standardize.h"

namespace rinse::parse {
namespace {

namespace is = place_word;
using address_line::Part;

class WorldParser : WorldLine {
 public:
  WorldParser(const PlacePhrase& phrase, const CountryGuess& guess)
      : WorldLine(phrase, guess), guess_(guess) {}

  Address parse() {
    mark(0, size_, Part::unknown);
    mark_country();
    mark_boxes();
    mark_postal_code();
    join_at_dashes();
    mark_units();
    mark_labelled_places();
    mark_regions();
    mark_street(phrase_, guess_);
    mark_misshapen_postal_code();
    mark_city();
    const std::string doubt = mark_the_rest();

    Address address;
    phrase_.words().gather({&address.number, &address.street, &address.unit, &address.po_box,
                            &address.city, &address.state, &address.zip, &address.other});
    trim(address);
    address.doubt = doubt.empty() ? doubt_of(address) : doubt;
    return address;
  }

 private:
  void mark_country() {
    const Span first = {0, end_of_run(0)};
    if (first.end < size_ &&
        (gazetteer_.only(country_of_name(phrase_.key(0, first.end))) & in_).any() &&
        phrase_[first.end - 1].digits == 0 && !phrase_.name_ending_at(first.end, is::city, in_) &&
        !(phrase_.is_number(first.end) && phrase_[first.end].digits < 5)) {
      mark(first, Part::nation);
    }
    const int start = guess_.name_start;
    if (start == size_) return;
    // "L-1234 Luxembourg"
    const bool is_town = phrase_[start - 1].digits > 0 && country_.zip_first &&
                         phrase_.name_starting_at(start, is::city, in_).end == size_ &&
                         (!phrase_[start - 1].comma || phrase_[start - 1].digits < 4);
    if (!is_town) mark(start, size_, Part::nation);
  }

  void mark_boxes() {
    for (int at = 0; at < size_; ++at) {
      const Span label = phrase_.name_starting_at(at, is::box, in_);
      if (!label || !follows(label.end)) continue;
      int end = label.end + (has(label.end, is::number) ? 1 : 0);
      if (!follows(end) || !phrase_.is_number(end)) continue;
      // "Postfach 10 20 30", but not "Box 12 114 55 Stockholm".
      ++end;
      while (follows(end) && phrase_[end].is_number() && phrase_[end].digits == 2) ++end;
      mark(at, end, Part::po_box);
    }
  }

  bool has_free_number(int begin, int end) const {
    for (int at = begin; at < end; ++at) {
      const bool is_number = phrase_.is_number(at) || phrase_.ends_in_number(at);
      if (is_free(at) && (is_number || has(at, is::number_word))) return true;
    }
    return false;
  }

  // Digits alone may as well be the number of the house.
  bool is_house_number(const Span& code) const {
    const Span run = run_around(code.begin);
    if (has(code.begin - 1, is::number | is::number_word | is::unit) && code.begin > run.begin &&
        !has(code.begin - 1, is::region)) {
      return true;
    }
    if (code.begin > run.begin) {
      if (phrase_[code.begin - 1].digits > 0 || has_free_number(0, run.begin)) return false;
      if (has_free_number(run.end, size_)) return has_street_word(run);
      if (!has_free_number(run.begin, code.begin)) return run.begin == 0 || has_street_word(run);
      // "Calle 5 Sur 1702, Puebla"
      return !country_.number_first && code.end == run.end && is_free(run.end) &&
             !has(run.end, is::region);
    }
    if (has_free_number(0, code.begin) || has_part(Part::po_box)) return false;
    if (phrase_.name_starting_at(code.end, is::city, in_) && code.end < run.end) {
      return code.end + 1 < run.end && has(code.end + 1, is::street_last);
    }
    if (code.end < run.end) {
      return country_.number_first && (code.begin == 0 || has_street_word(run)) &&
             !(code.begin == 0 && !has_street_word(run) && has_free_number(run.end, size_));
    }
    // "Rua Augusta, 1500, Lisboa"
    return code.begin > 0 && is_free(code.end) && phrase_[code.begin].digits < 5 &&
           !has_free_number(code.end, size_);
  }

  void mark_postal_code() {
    Span best;
    bool best_is_telling = false;
    for (int at = 0; at < size_; ++at) {
      bool is_telling = false;
      Span code = phrase_.postal_code_at(at, in_, is_telling);
      if (code && !is_free(code.end - 1)) {
        code = {
            at,
            at + ((gazetteer_.match_postal_code(phrase_[at].text).countries & in_).any() ? 1 : 0)};
        is_telling = false;
      }
      if (!code || !is_free(at) || phrase_.is_year_of_date(at)) continue;
      const bool is_labelled = static_cast<bool>(phrase_.name_ending_at(at, is::postal, in_));
      // The pair in "Husova 245 41 Brno" may be two numbers.
      if (phrase_[at].is_number() && code.end - at == 2 && phrase_.ends_segment(at + 1) &&
          !has_free_number(0, at) && !phrase_.starts_segment(at)) {
        continue;
      }
      is_telling |= is_labelled;
      if (!is_telling && (best_is_telling || is_house_number(code))) continue;
      best = code;
      best_is_telling = is_telling;
      at = code.end - 1;
    }
    if (!best) return;
    zip_ = best;
    mark(best, Part::zip);
    mark(phrase_.name_ending_at(best.begin, is::postal, in_), Part::nation);
  }

  // A dash parts an address as a comma does, but it also joins the two names of a bilingual street
  // or town: "39042 Brixen - Bressanone".
  void join_at_dashes() {
    if (phrase_.words().text(0, size_).find(',') == std::string_view::npos) return;
    const auto join = [&](int at) {
      while (is_free(at + 1) && phrase_[at].digits == 0 && !phrase_[at].comma) ++at;
      if (!is_free(at) || !is_free(at + 1) || phrase_[at].digits + phrase_[at + 1].digits > 0)
        return;
      const std::string_view gap(phrase_[at].text.end(), phrase_[at + 1].text.begin());
      if (gap.find_first_of(",;|") != gap.npos) return;
      if (phrase_.name_starting_at(at + 1, is::region, in_).end != end_of_run(at + 1)) {
        phrase_[at].comma = false;
      }
    };
    if (!country_.number_first) join(0);
    if (zip_ && country_.zip_first && follows(zip_.end)) join(zip_.end);
  }

  void mark_units() {
    for (int at = 0; at < size_; ++at) {
      if (!is_free(at)) continue;
      const bool after_number = has_free_number(0, at) || has_part(Part::unit);
      const bool may_start = after_number || phrase_.starts_segment(at);
      const Span lone = phrase_.name_starting_at(at, is::lone_unit, in_);
      const bool ends_run =
          lone && (!follows(lone.end) || is_identifier(lone.end) || has(lone.end, is::lone_unit));
      const bool is_label_first =
          has(at, is::unit) && follows(at + 1) && is_identifier(at + 1) &&
          (after_number || has_free_number(at + 2, size_) || !has(at, is::street_first));
      const bool is_label_last =
          phrase_[at].digits > 0 && follows(at + 1) && has(at + 1, is::floor) &&
          !(follows(at + 2) && phrase_[at + 2].is_number() && has(at + 1, is::unit));
      if (may_start && (is_label_first || is_label_last)) {
        mark(at, at + 2, Part::unit);
      } else if (ends_run && (phrase_.starts_segment(at) || is_identifier(at - 1) ||
                              phrase_[at - 1].part == Part::unit)) {
        mark(lone, Part::unit);
      }
    }
  }

  // "Col. Juárez", "Co. Cork" and "Тверская область"
  void mark_labelled_places() {
    for (int at = 0; at < size_; ++at) {
      if (!is_free(at)) continue;
      const Span run = run_around(at);
      const bool after_street = has_free_number(0, at) || (zip_ && at > zip_.begin);
      const bool may_start = at == run.begin || (after_street && !has(at - 1, is::joiner));
      const Span last = phrase_.name_starting_at(at, is::region_last | is::district_last, in_);
      if (last && at > run.begin && !has(last.end, is::street_last)) {
        const bool is_whole = at - run.begin <= 2 && !has_free_number(run.begin, at) &&
                              (has_town_besides(run) || run.begin == 0);
        mark(is_whole ? run.begin : at - 1, last.end,
             has(at, is::district_last) ? Part::other : Part::state);
      } else if (may_start && has(at, is::region_first) && at + 1 < run.end &&
                 !has_free_number(at, run.end) && (at > run.begin || has_town_besides(run))) {
        mark(at, run.end, Part::state);
      } else if (may_start && has(at, is::district) && (at > run.begin || has_town_besides(run)) &&
                 (after_street || has_free_number(run.end, size_)) &&
                 !(at == run.begin && zip_ && zip_.end == at && follows(at))) {
        mark(at, run.end, Part::other);
      }
    }
  }

  // Whether a run outside these words could be the town, with another left for the street.
  bool has_town_besides(const Span& taken) const {
    for (Span run = run_from(0); run; run = run_from(run.end)) {
      if (run.begin >= taken.begin && run.end <= taken.end) continue;
      const bool has_number = has_free_number(run.begin, run.end);
      if (has_number && has_street_word(run)) continue;
      if (has_name(run) && !has_number && !is_bare_street(run)) return true;
      if (phrase_.name_ending_at(run.end, is::city, in_)) return true;
    }
    return false;
  }

  // A street whose number stands apart: "Via Roma, 5".
  bool is_bare_street(const Span& run) const {
    if (run.begin == 0 && has_street_word(run)) return true;
    return is_free(run.end) && phrase_.is_number(run.end) && !has_free_number(0, run.begin);
  }

  // A region needs a town before it: alone, Québec and São Paulo are towns.
  void mark_regions() {
    for (int end = size_; end > 1; --end) {
      if (!is_free(end - 1)) continue;
      const Span run = run_around(end - 1);
      const Span region = phrase_.name_ending_at(end, is::region, in_);
      if (!region || region.begin < run.begin) {
        const std::string_view text = phrase_[end - 1].text;
        if (country_.has_state && (phrase_.region_inside(end - 1) & in_).any())
          glued_region_ = text.substr(text.size() - 2);
        return;
      }
      const Span town = phrase_.name_ending_at(end, is::city, in_);
      if (town && town.begin < region.begin) return;
      const std::string_view text = phrase_.words().text(region.begin, end);
      const bool is_code =
          (end - region.begin == 1 && phrase_[end - 1].letters <= 3) || text[0] == '(';
      const bool has_town = region.begin > run.begin
                                ? ends_town(run, region.begin - 1, is_code)
                                : (is_code && !town) || (has_town_besides(run) &&
                                                         (!town || is_code || is_after_town(run)));
      if (!has_town) return;
      mark(region, Part::state);
      if (!country_.has_state || is_code || region.begin > run.begin) return;
      end = region.begin + 1;
    }
  }

  // Whether a town ends at this word, when a region's name or code follows with no comma.
  bool ends_town(const Span& run, int at, bool before_code) const {
    if (phrase_[at].digits > 0) return false;
    if (before_code) return true;
    // "Ciudad de Buenos Aires", but not "Wantirna South Victoria".
    const bool goes_on =
        has(at, is::joiner) && (at == run.begin || !phrase_[at].is(address_word::direction));
    const bool is_street =
        run.begin == 0 && (!has_free_number(0, at) || has(at, is::street_first | is::street_last));
    return country_.has_state && !goes_on && !is_street;
  }

  // For a name that is both a city and a region, as against one that follows a district.
  bool is_after_town(const Span& run) const {
    if (zip_ && zip_.end == run.begin && follows(run.begin)) return false;
    if (run.begin == 0 || !is_free(run.begin - 1)) return true;
    const Span before = run_around(run.begin - 1);
    return !country_.has_district || (zip_ && zip_.end == before.begin) ||
           phrase_.name_ending_at(before.end, is::city, in_) || country_.zip_first;
  }

  // What stands where the code should, with the wrong form.
  void mark_misshapen_postal_code() {
    for (Span run = run_from(0); run && !zip_; run = run_from(run.end)) {
      for (const int at : {run.begin, run.end - 1}) {
        if (!zip_ && phrase_[at].digits >= 3 && phrase_[at].letters <= 2) zip_ = {at, at + 1};
      }
    }
    mark(zip_, Part::zip);
  }

  int city_score(const Span& run) const {
    int score = 0;
    if (has(run.begin, is::town) && run.end - run.begin > 1) score += 16;
    if (zip_ && zip_.end == run.begin)
      score += follows(run.begin) ? 12 : country_.zip_first ? 3 : 0;
    if (zip_ && zip_.begin == run.end && !country_.zip_first) score += 2;
    if (phrase_.name_starting_at(run.begin, is::city, in_).end == run.end) score += 4;
    // What comes before the street is more likely an addressee.
    for (int at = run.end; at < size_; ++at) {
      if (phrase_[at].part == Part::street || phrase_[at].part == Part::po_box) return score - 4;
    }
    return score;
  }

  void mark_city() {
    if (has_part(Part::city)) return;
    Span best;
    for (Span run = run_from(0); run; run = run_from(run.end)) {
      // "Praha 5" and "Dublin 2" have a number, but none has it first.
      if (!has_name(run) || phrase_[run.begin].digits > 0) continue;
      const int lead = best ? city_score(run) - city_score(best) : 1;
      if (lead > 0 || (lead == 0 && (country_.has_district || country_.has_state ||
                                     run.end <= start_of_street())))
        best = run;
    }
    if (!best) return;
    const bool before_street = best.end <= start_of_street() && has_part(Part::street);
    if (before_street && city_score(best) < 0 && country_.number_first) return;
    if (has(best.begin, is::town) && phrase_[best.begin].has_period() &&
        best.end - best.begin > 1) {
      mark(best.begin, best.begin + 1, Part::nation);
      ++best.begin;
    }
    mark(best, Part::city);
  }

  int start_of_street() const {
    int at = 0;
    while (at < size_ && phrase_[at].part != Part::street && phrase_[at].part != Part::po_box) ++at;
    return at;
  }

  // An addressee may come before the street, and in some countries a district after it. Returns
  // the doubt about anything else.
  std::string mark_the_rest() {
    const int street = start_of_street();
    int districts = country_.has_district ? 2 : 0;
    std::string doubt;
    for (Span run = run_from(0); run; run = run_from(run.end)) {
      if (run.end - run.begin == 1 && phrase_[run.begin].text == "-") continue;
      const bool is_addressee = run.end <= street && street < size_;
      const bool before_town = has_part(Part::city, run.end) && street < size_;
      const bool has_digits = has_free_number(run.begin, run.end);
      if (doubt.empty() && (has_digits || !(is_addressee || (before_town && districts-- > 0)))) {
        doubt = fmt::format("{} could not be placed",
                            in_quotes(phrase_.words().text(run.begin, run.end)));
      }
      mark(run, Part::other);
    }
    return doubt;
  }

  // Cuts what is joined to a part without a space.
  void trim(Address& address) const {
    for (std::string* part : {&address.state, &address.zip}) {
      if (part->starts_with('(') && part->ends_with(')')) *part = part->substr(1, part->size() - 2);
    }
    if (!glued_region_.empty() && address.state.empty() && address.city.ends_with(glued_region_)) {
      address.state = glued_region_;
      address.city.resize(address.city.size() - glued_region_.size() - 1);
    }
    trim_house_number(address);
  }

  std::string doubt_of(const Address& address) const {
    if (!address.zip.empty()) {
      if (guess_.code.empty()) {
        if (gazetteer_.match_postal_code(address.zip).countries.none()) {
          return fmt::format("{} is not a postal code", in_quotes(address.zip));
        }
      } else if (check_postal_code(address.zip, guess_.code) != Reason::none) {
        return fmt::format("{} is not a postal code of {}", in_quotes(address.zip), guess_.code);
      }
    }
    if (!address.city.empty() || address.street.empty()) return {};
    const bool runs_on = zip_ && !phrase_.words().has_comma_within(0, size_) &&
                         std::ranges::count(address.street, ' ') > 1;
    if (!address.state.empty() || runs_on) {
      return "its town could not be told from its street";
    }
    // "Order 66"
    const bool is_street = zip_ || !guess_.code.empty() || has_street_word({0, size_});
    return is_street ? "" : "it has no town, and no word for a street";
  }

  const CountryGuess& guess_;
  Span zip_;
  // The "SP" of "Campinas/SP".
  std::string_view glued_region_;
};

}  // namespace

Address parse_world_address(const PlacePhrase& phrase, const CountryGuess& guess) {
  return WorldParser(phrase, guess).parse();
}

}  // namespace rinse::parse
