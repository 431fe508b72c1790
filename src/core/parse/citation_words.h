#pragma once

#include <string_view>
#include <vector>

#include "core/parse/phrase.h"

// The words of a citation, for the parts of its parser.
namespace rinse::parse::citation {

enum : uint32_t {
  abbreviation = 1 << 0,
  venue_abbreviation = 1 << 1,
  periodical = 1 << 2,
  publisher = 1 << 3,
  note = 1 << 4,
  locator = 1 << 5,
  editor = 1 << 6,
  in = 1 << 7,
  conjunction = 1 << 8,
  function_word = 1 << 9,
  month = 1 << 10,
  place = 1 << 11,
};

// A word with the punctuation around it.
struct Token : Word {
  uint32_t name_traits = 0;
  // The last of , . ; : ? ! after the word, closing quotes and brackets aside; or 0.
  char stop = 0;
  bool capitalized = false;
  bool opens_quote = false;
  bool closes_quote = false;
  bool opens_bracket = false;
  bool closes_bracket = false;
  // Whether a bracket that an earlier word opened is still open.
  bool in_brackets = false;
  bool is_link = false;
  // The year that the word gives, as in "(1991b)."; or 0.
  int year = 0;

  // Also JK, without stops, as medical journals have them.
  bool may_be_initials() const;
  bool is_roman() const;
  bool is_conjunction() const {
    return text == "&" || (is(conjunction) && !may_be_initials() && stop == 0);
  }
};

class Tokens {
 public:
  // `text` is tidy, and outlives this.
  explicit Tokens(std::string_view text);

  int size() const { return static_cast<int>(tokens_.size()); }
  // A blank token outside the text, so that rules may look around freely.
  const Token& operator[](int at) const { return at >= 0 && at < size() ? tokens_[at] : blank_; }
  std::string_view text(int begin, int end) const;

  // Whether a few words from `at`, up to some punctuation, name a city, a state or a country.
  bool is_place(int at) const;
  // Whether the word ends a sentence.
  bool is_full_stop(int at) const;
  // Whether a volume, a page, a date or a link begins here.
  bool is_locator(int at) const;
  // "(2nd ed.)", "(Doctoral dissertation)", "(pp. 3-9)" or "(Oxford: Berg, 1994)".
  bool opens_details(int at) const;
  int end_of_clause(int start) const;
  bool has(int begin, int end, uint32_t trait) const;
  bool begins_container(int at) const;

 private:
  const Token& token(int at) const { return (*this)[at]; }

  std::vector<Token> tokens_;
  Token blank_{};
};

// The end of the list of people that begins at `start`; `start` when there is none.
int end_of_authors(const Tokens& tokens, int start);

struct Title {
  // `start` when the citation goes straight on to its source.
  int end;
  bool is_quoted = false;
  // Whether it is quoted or reads as a sentence, which the title of a book seldom does.
  bool is_article = false;
};

Title find_title(const Tokens& tokens, int start);

// Empty when what follows the title is a publisher, a note or nothing.
struct Span {
  int begin = 0;
  int end = 0;
};

Span find_venue(const Tokens& tokens, int start, const Title& title);

}  // namespace rinse::parse::citation
