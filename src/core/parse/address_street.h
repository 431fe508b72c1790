#pragma once

#include "core/parse/address.h"
#include "core/parse/address_country.h"

// The step of the world's address parser that finds the street and the house number, and what it
// shares with the other steps.
namespace rinse::parse {

// Marks the two among the words that have no part yet, and a town that no comma parts from them.
void mark_street(const PlacePhrase& phrase, const CountryGuess& guess);

// Parts what was written as one word: "#12", "Hauptstraße5" and the "3/12" of "Unit 3/12 High St".
void trim_house_number(Address& address);

// A run is a stretch of words that have no part yet, and no comma between them.
class WorldLine {
 protected:
  using Span = PlacePhrase::Span;

  WorldLine(const PlacePhrase& phrase, const CountryGuess& guess)
      : phrase_(phrase), size_(phrase.size()), in_(guess.likely), country_(*guess.best) {}

  void mark(int begin, int end, uint8_t part) { phrase_.words().mark(begin, end, part); }
  void mark(const Span& span, uint8_t part) { mark(span.begin, span.end, part); }
  bool has_part(uint8_t part, int from = 0) const;

  bool is_free(int at) const { return at >= 0 && at < size_ && phrase_[at].part == 0; }
  bool follows(int at) const { return is_free(at) && !phrase_.starts_segment(at); }
  int end_of_run(int at) const;
  Span run_around(int at) const;
  // The first from this word on; false when there is none.
  Span run_from(int at) const;

  // Whether the word has one of the roles in one of the likely countries.
  bool has(int at, uint32_t roles) const { return (phrase_.where(at, roles) & in_).any(); }
  bool is_street_word(int at) const;
  bool has_street_word(const Span& run) const;
  bool has_name(const Span& run) const;
  // 12, 3º, B
  bool is_identifier(int at) const;

  const Gazetteer& gazetteer_ = Gazetteer::get();
  const PlacePhrase& phrase_;
  int size_;
  CountrySet in_;
  const Country& country_;
};

}  // namespace rinse::parse
