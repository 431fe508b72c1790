#include "core/parse/address_street.h"

#include "core/parse/address_line.h"
#include "core/parse/plain.h"

namespace rinse::parse {
namespace {

namespace is = place_word;
namespace in_us = address_word;
using address_line::Part;

constexpr std::string_view digits = "0123456789";

class StreetParser : WorldLine {
 public:
  StreetParser(const PlacePhrase& phrase, const CountryGuess& guess) : WorldLine(phrase, guess) {}

  void parse() {
    Span line;
    int best_score = 0;
    for (Span run = run_from(0); run; run = run_from(run.end)) {
      if (const int score = street_score(run); score > best_score) {
        line = run;
        best_score = score;
      }
    }
    if (!line) return;
    const int before = number_before(line);
    const int after = number_after(line);
    const bool is_first = before >= 0 && country_.number_first;
    if (const int first = leading_number(line); first < line.end) {
      mark(line.begin, first, Part::other);
      mark_name({mark_number(first, line.end - 1), line.end});
    } else if (const int last = trailing_number(line); last < line.end && !is_first) {
      mark_name_and_number(line, last);
    } else if (is_first || (before >= 0 && after < 0)) {
      mark_number(before, line.begin);
      mark_name(line);
    } else if (after >= 0) {
      mark(without_leading_town(line), Part::street);
      mark_bare_units(mark_number(after, end_of_run(after)));
    } else {
      mark_name(line);
    }
  }

 private:
  bool is_house_number(int at) const {
    if (phrase_.is_number(at)) return !phrase_.is_year_of_date(at);
    return has(at, is::number_word) && phrase_[at].text != "sn";
  }

  // The start of a run that is a house number and nothing more, or -1.
  int as_lone_number(const Span& run) const {
    const int at = run.begin + (has(run.begin, is::number) ? 1 : 0);
    if (at == run.end || !is_house_number(at)) return -1;
    for (int rest = at + 1; rest < run.end; ++rest) {
      if (!is_identifier(rest) && !has(rest, is::number_suffix)) {
        // "Via Roma, 5 Milano", where nothing else can be the town.
        return phrase_[at].digits < 4 && !country_.number_first && !has_street_word(run) ? at : -1;
      }
    }
    return at;
  }

  int number_before(const Span& run) const {
    if (!is_free(run.begin - 1)) return -1;
    const Span before = run_around(run.begin - 1);
    return has_name(before) && !has(before.end - 1, is::number_suffix) ? -1
                                                                       : as_lone_number(before);
  }

  int number_after(const Span& run) const {
    return is_free(run.end) ? as_lone_number(run_from(run.end)) : -1;
  }

  int street_score(const Span& run) const {
    if (!has_name(run)) return 0;
    bool has_number = number_after(run) >= 0 || (run.begin <= 2 && number_before(run) >= 0);
    for (int at = run.begin; at < run.end; ++at) {
      has_number |= is_house_number(at) || phrase_.ends_in_number(at);
    }
    const bool after_zip =
        !phrase_.starts_segment(run.begin) && phrase_[run.begin - 1].part == Part::zip;
    // "110 00 Praha 1" and "Dublin 2"
    const Span town = phrase_.name_starting_at(run.begin, is::city, in_);
    const bool is_town = (after_zip && run.begin > 2) || (town && town.end + 1 >= run.end);
    if (is_town && !(has_number && has_street_word(run) && !has_part(Part::po_box))) {
      return has_number && run.begin == 0 && run.end < size_ ? 1 : 0;
    }
    if (!has_number && has_part(Part::po_box)) return 0;
    return (has_number ? 3 : 0) + (has_street_word(run) ? 2 : 0);
  }

  // The number of "12 High St", also after an addressee; or the end of the line.
  int leading_number(const Span& line) const {
    int at = line.begin + (has(line.begin, is::number) ? 1 : 0);
    if (country_.number_first && !phrase_.is_number(at) && !is_street_word(at)) {
      while (at < line.end && !phrase_.is_number(at) && !is_street_word(at)) ++at;
      if (!has_street_word({at + 1, line.end})) return line.end;
    }
    if (at + 1 >= line.end || !phrase_.is_number(at)) return line.end;
    const bool has_another = trailing_number(line) < line.end || number_after(line) >= 0;
    if (!has_another || is_street_word(at + 1) == country_.number_first) {
      return !country_.number_first && has_another && !has(at + 1, is::street_first) ? line.end
                                                                                     : at;
    }
    if (phrase_.is_day_of_month(at) && !has_street_word(line)) return line.end;
    return country_.number_first || has(at + 1, is::street_first) ? at : line.end;
  }

  // "Calle 5", "Via 4 Novembre", "Straße des 17. Juni" and "Via Ragazzi del 99"
  bool is_in_name(const Span& line, int at) const {
    const Span type = phrase_.name_starting_at(line.begin, is::street_first, in_);
    bool has_later = number_after(line) >= 0;
    for (int later = at + 1; later < line.end; ++later) has_later |= is_house_number(later);
    if (type && type.end == at) {
      // "Rynek 3" is a whole address.
      return has_later || at + 1 < line.end || phrase_[type.begin].key == "calle"_key;
    }
    if (at + 1 < line.end && phrase_.is_day_of_month(at)) return true;
    if (!has_later) return false;
    if (has(at - 1, is::joiner)) return true;
    // Words and then a last number, where the town is elsewhere.
    return at + 2 < line.end && phrase_[at + 1].digits == 0 && phrase_[at + 1].letters > 2 &&
           !has(at + 1, is::number_suffix) && is_house_number(line.end - 1) &&
           has_town_besides(line);
  }

  // The number of "Hauptstraße 5", or the end of the line.
  int trailing_number(const Span& line) const {
    for (int at = line.begin + 1; at < line.end; ++at) {
      const bool is_signed = phrase_.is_number(at) && !ascii::is_digit(phrase_[at].text[0]);
      const bool is_labelled = at > line.begin + 1 && phrase_.is_number(at) &&
                               (has(at - 1, is::number) || phrase_[at - 1].key == 0) &&
                               phrase_[at - 1].text != "-" && phrase_[at - 1].text != "/";
      if (is_signed || is_labelled ||
          (has(at, is::number_word) && phrase_.is_number(at + 1) && follows(at + 1)))
        return at;
    }
    for (int at = line.begin + 1; at < line.end; ++at) {
      if (is_house_number(at) && !is_in_name(line, at)) return at;
    }
    // "Sector Norte E8"
    const Word& last = phrase_[line.end - 1];
    const bool is_coded = last.digits > 0 && last.letters == 1 && line.end - line.begin > 2;
    return is_coded && number_after(line) < 0 && !country_.number_first ? line.end - 1 : line.end;
  }

  // Marks the number with its letter, fraction or range, and returns the word after it.
  int mark_number(int at, int limit) {
    if (at > 0 && is_free(at - 1) && !phrase_.starts_segment(at) &&
        (has(at - 1, is::number) || phrase_[at - 1].key == 0)) {
      mark(at - 1, at, Part::nation);
    }
    int end = at + 1;
    if (phrase_[at].digits == 0 && end < limit && phrase_.is_number(end)) ++end;
    while (end + 1 < limit && phrase_[end].key == 0 && is_identifier(end + 1)) end += 2;
    if (end < limit) {
      const Word& next = phrase_[end];
      const bool is_fraction = next.text == "½" || next.text == "1/2";
      const bool starts_name = limit < size_ && follows(limit) &&
                               (has(end, is::street_first) || next.has_period() ||
                                (next.is(in_us::direction) && !is_street_word(end + 1)));
      if (is_fraction || has(end, is::number_suffix) ||
          (next.is_letter() && !starts_name && !has(end, is::town))) {
        ++end;
      }
    }
    mark(at, end, Part::number);
    return end;
  }

  void mark_name_and_number(const Span& line, int number) {
    const int end = mark_number(number, line.end);
    Span name = {line.begin, phrase_[number - 1].part == Part::nation ? number - 1 : number};
    mark(without_leading_town(name), Part::street);
    mark_bare_units(end);
  }

  // "Calle Mayor 5, 3º B" and "Nørregade 7, 2."
  void mark_bare_units(int at) {
    for (; at < size_; ++at) {
      if (phrase_[at].part == Part::unit) continue;
      if (!is_free(at) || !is_identifier(at)) return;
      const Word& word = phrase_[at];
      // Digits enough for a postal code, or the initial of a town.
      if (word.digits >= 3 && word.is_number() && !has_part(Part::zip)) return;
      if (word.digits == 0 && follows(at + 1) && !is_identifier(at + 1)) return;
      mark(at, at + 1, Part::unit);
    }
  }

  bool has_town_besides(const Span& line) const {
    for (Span run = run_from(0); run; run = run_from(run.end)) {
      if (run.begin != line.begin && run.end != line.end && has_name(run) &&
          (run.begin >= line.end || !country_.number_first)) {
        return true;
      }
    }
    return false;
  }

  // "1051 Budapest Nádor utca" and "г. Тверь ул. Мира"
  Span without_leading_town(Span name) {
    if (has_town_besides({name.begin, end_of_run(name.end - 1)}) || is_free(name.end + 1))
      return name;
    int end = phrase_.name_starting_at(name.begin, is::city, in_).end;
    const bool is_labelled = has(name.begin, is::town);
    if (is_labelled) end = name.begin + 2;
    if (end == name.begin && name.begin > 0 && phrase_[name.begin - 1].part == Part::zip) ++end;
    if (end == name.begin || end + 2 > name.end) return name;
    if (is_labelled) mark(name.begin, name.begin + 1, Part::nation);
    mark(name.begin + (is_labelled ? 1 : 0), end, Part::city);
    return {end, name.end};
  }

  // The name after a house number, which runs into the town when there is no comma.
  void mark_name(Span name) {
    if (!has_town_besides(name) &&
        !(name.end < size_ && phrase_[name.end - 1].comma && is_street_word(name.end - 1))) {
      name.end = start_of_town(name);
    }
    mark(name, Part::street);
  }

  int start_of_town(const Span& name) const {
    int end = name.end;
    if (phrase_[end - 1].is_number() && phrase_[end - 1].digits <= 2) --end;
    const Span town = phrase_.name_ending_at(end, is::city, in_);
    int weak = name.end;
    for (int at = name.begin + 1; at < name.end; ++at) {
      const bool is_type = phrase_[at].is(in_us::street_type) && is_street_word(at);
      if (!is_type && weak == name.end && has(at, is::street_last)) weak = at + 1;
      if (!is_type) continue;
      ++at;
      while (at < name.end && at != town.begin && phrase_[at].is(in_us::street_type) &&
             !address_line::is_saint(phrase_[at])) {
        ++at;
      }
      if (at < name.end && phrase_[at].is(in_us::direction) &&
          (at + 1 == name.end || at + 1 == town.begin || phrase_[at].letters <= 2)) {
        ++at;
      }
      return at < name.end && phrase_[at].digits > 0 ? at + 1 : at;
    }
    if (weak < name.end) return weak;
    const bool leaves_name = town.begin > name.begin + (has(name.begin, is::street_first) ? 1 : 0);
    return town && leaves_name && !has(town.begin - 1, is::joiner) ? town.begin : name.end;
  }
};

}  // namespace

bool WorldLine::has_part(uint8_t part, int from) const {
  for (int at = from; at < size_; ++at) {
    if (phrase_[at].part == part) return true;
  }
  return false;
}

int WorldLine::end_of_run(int at) const {
  while (follows(at + 1)) ++at;
  return at + 1;
}

WorldLine::Span WorldLine::run_around(int at) const {
  int begin = at;
  while (!phrase_.starts_segment(begin) && is_free(begin - 1)) --begin;
  return {begin, end_of_run(at)};
}

WorldLine::Span WorldLine::run_from(int at) const {
  while (at < size_ && !is_free(at)) ++at;
  return {at, at < size_ ? end_of_run(at) : at};
}

bool WorldLine::is_street_word(int at) const {
  if (at >= size_) return false;
  if ((phrase_.street_word(at) & in_).any()) return true;
  return (in_ & gazetteer_.speaking_english()).any() && phrase_[at].is(in_us::street_type) &&
         !phrase_.starts_segment(at);
}

bool WorldLine::has_street_word(const Span& run) const {
  for (int at = run.begin; at < run.end; ++at) {
    if (is_street_word(at)) return true;
  }
  return false;
}

bool WorldLine::has_name(const Span& run) const {
  for (int at = run.begin; at < run.end; ++at) {
    // A first word such as "Q7" is a road or a block.
    const bool is_word =
        phrase_[at].letters > 1 || (at == 0 && phrase_[at].letters > 0 && phrase_[at].digits > 0);
    if (is_word && !phrase_.is_number(at) && !has(at, is::number | is::number_word)) {
      return true;
    }
  }
  return false;
}

bool WorldLine::is_identifier(int at) const {
  const Word& word = phrase_[at];
  return word.digits > 0 ? word.letters <= 3 : word.letters == 1;
}

void mark_street(const PlacePhrase& phrase, const CountryGuess& guess) {
  StreetParser(phrase, guess).parse();
}

void trim_house_number(Address& address) {
  std::string& number = address.number;
  if (number.empty()) {
    const size_t slash = address.unit.rfind('/');
    const size_t last_word = address.street.rfind(' ') + 1;
    const size_t digit = address.street.find_first_of(digits, last_word);
    if (slash != std::string::npos && !address.street.empty() && slash > 0 &&
        ascii::is_digit(address.unit[slash + 1])) {
      number = address.unit.substr(slash + 1);
      address.unit.resize(slash);
    } else if (digit != std::string::npos && digit >= last_word + 5) {
      number = address.street.substr(digit);
      address.street.resize(digit);
    }
  } else if (const size_t digit = number.find_first_of(digits); digit != std::string::npos &&
                                                                number.find(' ') > digit &&
                                                                (digit > 1 || number[0] == '#')) {
    number.erase(0, digit);
  }
  if (number.ends_with('.')) number.pop_back();
}

}  // namespace rinse::parse
