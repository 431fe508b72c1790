#include "core/parse/find_values.h"

#include <algorithm>
#include <vector>

#include "core/base/host.h"
#include "core/parse/address.h"
#include "core/parse/address_words.h"
#include "core/parse/date.h"
#include "core/parse/internet.h"
#include "core/parse/name_words.h"
#include "core/parse/phone.h"
#include "core/parse/phrase.h"
#include "core/parse/standardize.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

namespace in_address = address_word;
namespace in_name = name_word;

// No value has more words than this, so the text is read through a window.
constexpr int window = 16;
constexpr size_t max_word_bytes = 2000;

#ifdef RINSE_WITH_PHONENUMBER
constexpr bool finds_phones = true;
#else
constexpr bool finds_phones = false;
#endif

// A word without the punctuation around it.
struct Token : Word {
  uint32_t name_traits = 0;
  bool capitalized = false;
  // What follows the word before the next one, spaces aside.
  char32_t stop = 0;
};

// Reads the next word, or returns one with no text. A label's colon ends a word: "tel:555".
Token next_token(std::string_view text, size_t& at) {
  size_t begin = text.npos;
  size_t end = 0;
  char32_t first = 0;
  char32_t stop = 0;
  for (InterruptTicker ticker; at < text.size(); ticker.tick()) {
    const size_t here = at;
    const char32_t c = utf8::next(text, at);
    if (unicode::is_word_part(c) || (begin == text.npos && (c == '+' || c == '#'))) {
      if (begin == text.npos) first = c;
      begin = std::min(begin, here);
      end = at;
      stop = 0;
    } else if (begin != text.npos) {
      if (unicode::is_space(c)) {
        if (c == '\n' && stop == 0) stop = c;
        break;
      }
      if (stop == 0 || c == ',') stop = c;
      const bool ends_label = c == ':' && !unicode::is_digit(first) &&
                              !text.substr(at).starts_with('/') && text.substr(begin, 4) != "http";
      const bool divides = (c == ',' && !unicode::is_digit(first)) || c == ';' || c == '<' ||
                           c == '>' || c == U'—' || c == '|';
      if (ends_label || divides) break;
    }
  }
  if (begin == text.npos) return {};
  Token token{word_of(text.substr(begin, end - begin), in_address::traits())};
  token.name_traits = in_name::traits().find(token.key);
  token.capitalized = unicode::is_upper(first);
  token.stop = stop;
  return token;
}

// A bare row of digits is as often an order number, so it must be in a range that is in use.
bool is_phone(std::string_view text, std::string_view region) {
  if (!finds_phones) return false;
  const bool is_bare = std::all_of(text.begin(), text.end(), ascii::is_digit);
  const Reading<Phone> phone =
      read_phone(text, region, is_bare ? PhoneDetail::full : PhoneDetail::number);
  return phone && (!is_bare || phone->in_use);
}

// Each method gives the number of words at the start of the window that make such a value.
class Matcher {
 public:
  explicit Matcher(const std::vector<Token>& words) : words_(words) {}

  std::string_view text(int count, int begin = 0) const {
    return {words_[begin].text.begin(), words_[count - 1].text.end()};
  }

  int email() const { return has("@") && check_email(text(1)) == Reason::none ? 1 : 0; }

  int url() const {
    if (text(1).starts_with("www.")) {
      return check_url("http://" + std::string(text(1))) == Reason::none ? 1 : 0;
    }
    return has("://") && check_url(text(1)) == Reason::none ? 1 : 0;
  }

  int date() const {
    if (word(0).digits == 0 && (word(1).digits == 0 || word(0).letters < 3)) return 0;
    for (int count = std::min(size(), 7); count > 0; --count) {
      const Token& last = word(count - 1);
      if (last.digits == 0 && last.key != "am"_key && last.key != "pm"_key) continue;
      // A bare row of numbers is not taken for a date, nor is a weekday or an "on" part of one.
      const bool has_separators =
          std::count_if(word(0).text.begin(), word(0).text.end(),
                        [](char c) { return c == '-' || c == '/' || c == '.'; }) >= 2 &&
          word(0).digits >= 4;
      if (!has_separators && word(0).letters < 3 && word(1).letters < 2) continue;
      if (!is_date(text(count))) continue;
      return word(0).digits == 0 && count > 1 && is_date(text(count, 1)) ? 0 : count;
    }
    return 0;
  }

  int phone(std::string_view region) const {
    int found = 0;
    int digits = 0;
    for (int count = 1; count <= std::min(size(), 7); ++count) {
      const Token& last = word(count - 1);
      const bool is_extension =
          found > 0 && (last.key == "ext"_key || (last.text[0] == 'x' && last.letters == 1));
      if (!last.is_number() && !is_extension) break;
      if (found > 0 && found == count - 1 && !is_extension && !text(1).starts_with('+')) break;
      digits += last.digits;
      if (digits >= 7 && last.digits > 0 && is_phone(text(count), region)) found = count;
      if (last.stop == ',' || last.stop == ';' || last.stop == '\n') break;
    }
    return found;
  }

  int address() const {
    int count = word(0).is(in_address::box) && word(0).key != "box"_key ? box() : street();
    if (count == 0) return 0;
    const int designator = word(count).is(in_address::unit) ? 1 : 0;
    if ((designator > 0 || word(count).text.starts_with('#')) &&
        word(count + designator).digits > 0) {
      count += designator + 1;
    }
    for (int state = count + 1; state <= count + 4 && word(state - 1).capitalized; ++state) {
      const int end = past_state(state);
      if (end > state) {
        return word(end).is_number() && five_digit_zip(word(end).text) && word(end).digits >= 5
                   ? end + 1
                   : end;
      }
    }
    return count;
  }

  int name() const {
    int start = 0;
    while ((word(start).name_traits & in_name::title) != 0 && word(start).capitalized &&
           (word(start).stop == 0 || (word(start).stop == '.' && word(start).letters <= 4))) {
      ++start;
    }
    const int as_given = in_name::as_given(word(0).name_traits);
    if (start == 0 && (as_given == 0 || word(0).letters < 3 || is_place(2))) return 0;
    int end = start;
    int names = 0;
    for (int at = start; at < start + 7; ++at) {
      const Token& next = word(at);
      if (at > start && !next.capitalized && (next.name_traits & in_name::small_particle) != 0 &&
          next.stop == 0) {
        continue;
      }
      if (!next.capitalized || next.digits > 0) break;
      if (next.is_initials() && (next.stop == '.' || next.stop == 0)) continue;
      end = at + 1;
      ++names;
      if (next.stop != 0) break;
    }
    if (names > 3) return 0;  // a heading
    if (start > 0) return end > start ? end : 0;
    if (end < 2 || (word(end - 1).name_traits & in_name::organization) != 0) return 0;
    // "Will Call" and "May Sale" begin with given names too.
    const bool is_sure = as_given >= 7 && word(0).capitals < word(0).letters;
    return is_sure || in_name::as_family(word(end - 1).name_traits) > 0 ? end : 0;
  }

  int place() const {
    for (int count = 4; count > 0; --count) {
      if (!is_place(count)) continue;
      return word(count - 1).stop == ',' ? past_state(count) : count;
    }
    return 0;
  }

 private:
  int size() const { return static_cast<int>(words_.size()); }
  const Token& word(int at) const { return at < size() ? words_[at] : blank_; }
  bool has(std::string_view part) const { return text(1).find(part) != std::string_view::npos; }

  static bool is_date(std::string_view text) {
    const Temporal kind = temporal_kind(text);
    return kind == Temporal::date || kind == Temporal::timestamp;
  }

  int box() const {
    const int label = word(1).is(in_address::box) ? 2 : 1;
    return word(label).is_number() ? label + 1 : 0;
  }

  int street() const {
    if (!word(0).is_number() || word(0).digits > 6 || word(0).stop != 0 || has(".")) return 0;
    for (int at = 1; at < 6 && (word(at).capitalized || word(at).is_ordinal()); ++at) {
      if (at > 1 && word(at).is(in_address::street_type) &&
          !word(at + 1).is(in_address::street_type)) {
        const Token& next = word(at + 1);
        return at + (next.is(in_address::direction) && next.capitals == next.letters ? 2 : 1);
      }
      if (word(at).stop != 0 && word(at).letters > 2) break;
    }
    return 0;
  }

  int past_state(int at) const {
    if (!word(at).capitalized) return at;
    if (word(at + 1).capitalized && !state_code(key_of(text(at + 2, at))).empty()) return at + 2;
    const bool is_state =
        word(at).is(in_address::state) && (word(at).letters > 2 || word(at).capitals == 2);
    return is_state && (word(at - 1).stop == ',' || word(at + 1).digits >= 5) ? at + 1 : at;
  }

  bool is_place(int count) const {
    if (!word(0).capitalized || !word(count - 1).capitalized) return false;
    for (int at = 0; at + 1 < count; ++at) {
      if (word(at).stop != 0 && word(at).letters > 2) return false;
    }
    // Short words are too often something else: OK, Mass, Del.
    if (count == 1 && word(0).letters < 5) {
      const WordKey key = word(0).key;
      return key == "ohio"_key || key == "iowa"_key || key == "utah"_key ||
             !country_of_name(key).empty();
    }
    const WordKey key = key_of(text(count));
    return (in_address::traits().find(key) & (in_address::city | in_address::state)) != 0 ||
           !country_of_name(key).empty();
  }

  const std::vector<Token>& words_;
  Token blank_{};
};

struct Match {
  std::string_view kind;
  int words;
};

Match match(const Matcher& matcher, std::string_view region) {
  if (const int words = matcher.email()) return {"email", words};
  if (const int words = matcher.url()) return {"url", words};
  if (const int words = matcher.date()) return {"date", words};
  if (const int words = matcher.phone(region)) return {"phone", words};
  if (const int words = matcher.address()) return {"address", words};
  if (const int words = matcher.name()) return {"name", words};
  return {"place", matcher.place()};
}

// With the punctuation after its last word that belongs to a URL, and not to the sentence.
std::string_view whole_url(std::string_view url, std::string_view text) {
  auto open = std::count(url.begin(), url.end(), '(') - std::count(url.begin(), url.end(), ')');
  const char* end = url.end();
  while (end < text.end() && (*end == '/' || *end == '=' || (*end == ')' && open-- > 0))) ++end;
  return {url.begin(), end};
}

}  // namespace

void find_values(std::string_view text, std::string_view region,
                 FunctionRef<void(const FoundValue&)> visit) {
  // An unknown region is an error whether or not the text holds a phone.
  is_phone("", region);
  std::vector<Token> words;
  const Matcher matcher(words);
  size_t read = 0;
  size_t counted = 0;
  size_t start_at = 1;
  for (;; check_interrupts()) {
    while (words.size() < window && read < text.size()) {
      const Token token = next_token(text, read);
      if (!token.text.empty()) words.push_back(token);
    }
    if (words.empty()) return;
    const Match found = words[0].text.size() <= max_word_bytes ? match(matcher, region) : Match{};
    if (found.words > 0) {
      std::string_view value = matcher.text(found.words);
      if (found.kind == "url") value = whole_url(value, text);
      // The bracket of "(212) 555-0100" belongs to the value.
      if (found.kind == "phone" && value.find(')') < value.find('(') &&
          value.data() > text.data() && *(value.data() - 1) == '(') {
        value = {value.data() - 1, value.size() + 1};
      }
      const auto begin = static_cast<size_t>(value.data() - text.data());
      start_at += utf8::length(text.substr(counted, begin - counted));
      counted = begin;
      visit({found.kind, value, start_at});
    }
    words.erase(words.begin(), words.begin() + std::max(found.words, 1));
  }
}

}  // namespace rinse::parse
