#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/format/format.h"
#include "core/join/variants.h"
#include "core/parse/name_words.h"
#include "core/parse/plain.h"
#include "core/parse/standardize.h"
#include "core/profile/sketches.h"
#include "core/repair/passes.h"
#include "core/similarity/abbreviation.h"
#include "core/similarity/edits.h"
#include "core/similarity/tokens.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"
#include "core/text/words.h"

// Rare values that are written nearly as common ones are.
namespace rinse::repair {
namespace {

using Verdict = std::optional<Draft::Note>;

// Longer texts are prose, in which nothing is compared.
constexpr size_t max_bytes = 1000;

std::string digits_of(std::string_view text) {
  std::string digits;
  std::copy_if(text.begin(), text.end(), std::back_inserter(digits), ascii::is_digit);
  return digits;
}

std::string shape_of(std::string_view text) { return format::of(text, format::Style::compact); }

// A letter in place of a digit is a slip. One number in place of another is not.
bool differ_in_numbers(std::string_view a, std::string_view b) {
  const std::string first = digits_of(a);
  const std::string second = digits_of(b);
  if (first == second) return !first.empty() && parse::read_number(a) && parse::read_number(b);
  const size_t added =
      std::max(first.size(), second.size()) - std::min(first.size(), second.size());
  return shape_of(a) == shape_of(b) || similarity::levenshtein(first, second, added) > added;
}

// The same for texts that differ only in case, accents, punctuation between words and word order.
std::string sorted_words(std::string_view folded) {
  std::vector<std::string_view> words;
  parse::for_each_piece(folded, " ,", [&](std::string_view word) { words.push_back(word); });
  std::sort(words.begin(), words.end());
  std::string key;
  for (const std::string_view word : words) key.append(word).push_back(' ');
  return key;
}

Fault rearrangement(std::string_view folded, std::string_view usual) {
  if (folded == usual) return Fault::letter_case;
  const auto without_marks = [](std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char c) { return c == ' ' || c == ','; });
    return letters;
  };
  return without_marks(folded) == without_marks(usual) ? Fault::spelling : Fault::word_order;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  parse::for_each_piece(text, " ", [&](std::string_view word) { words.push_back(word); });
  return words;
}

// An acronym, or the same words with some cut short: "Intl." or "Ave", but not "Indeed" for
// "Independence".
bool is_abbreviation(std::string_view a, std::string_view b) {
  constexpr size_t max_abbreviated_bytes = 100;
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() < 2 || a.size() + 2 > b.size() || b.size() > max_abbreviated_bytes ||
      ascii::to_lower(a[0]) != ascii::to_lower(b[0]) || digits_of(a) != digits_of(b)) {
    return false;
  }
  const std::vector<std::string_view> brief = words_of(a);
  const std::vector<std::string_view> full = words_of(b);
  const auto is_cut = [](std::string_view part, std::string_view whole) {
    return part == whole || part.ends_with('.') ||
           (part.size() <= 4 && part.size() + 2 <= whole.size());
  };
  const bool is_acronym = brief.size() == 1 && std::none_of(a.begin(), a.end(), ascii::is_lower);
  return (is_acronym || std::equal(brief.begin(), brief.end(), full.begin(), full.end(), is_cut)) &&
         similarity::abbreviation(a, b) >= 0.8;
}

// Takes off the words with which both texts start and end.
void trim_shared_words(std::string_view& a, std::string_view& b) {
  const auto start = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  const size_t front = a.substr(0, start).rfind(' ') + 1;
  a.remove_prefix(front);
  b.remove_prefix(front);
  const auto end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  const size_t back = a.size() - std::min(a.size(), a.find(' ', a.size() - end));
  a.remove_suffix(back);
  b.remove_suffix(back);
}

// Slips leave most of each word they touch, where "North Brewing" and "Apex Brewing" only share
// one.
bool is_misspelling(std::string_view a, std::string_view b) {
  if (std::max(a.size(), b.size()) > std::min(a.size(), b.size()) + 2) return false;
  trim_shared_words(a, b);
  const size_t bound = std::max<size_t>(1, (std::max(utf8::length(a), utf8::length(b)) + 1) / 3);
  return similarity::osa(a, b, bound) <= bound;
}

// The rows whose value no other row has: Good and Turing's estimate of how often one is new.
double novelty(const Dictionary& values, uint64_t rows) {
  uint64_t alone = 0;
  for (Code code = 0; code < values.size(); ++code) alone += values.count(code) == 1 ? 1 : 0;
  return share(alone, rows);
}

// The nearest much commoner value of each value.
class Neighbors {
 public:
  struct Nearest {
    Code code = null_code;
    size_t edits = 0;
    // Another is as near, and not much rarer.
    bool is_tied = false;
  };

  explicit Neighbors(const Dictionary& values)
      : values_(values),
        common_(profile::commonest(values, 200)),
        usual_(join::usual_spellings(values)) {
    std::erase_if(common_, [&](Code code) { return values.count(code) < 3; });
  }

  std::span<const Code> common() const { return common_; }

  // Among the values that are at least `ratio` times as common.
  Nearest nearest(Code code, uint64_t ratio) const {
    const std::string_view value = values_.value(code);
    Nearest best;
    if (value.size() > max_bytes) return best;
    const similarity::Pattern pattern(value);
    const size_t bound = pattern.length() < 2 ? 0 : std::max<size_t>(1, pattern.length() / 5);
    const auto consider = [&](Code other) {
      if (other == code || other == best.code ||
          values_.count(other) < ratio * values_.count(code)) {
        return;
      }
      const size_t edits = pattern.osa(values_.value(other), bound);
      if (edits > bound || (best.code != null_code && edits > best.edits) ||
          differ_in_numbers(value, values_.value(other)) ||
          !is_misspelling(value, values_.value(other))) {
        return;
      }
      if (best.code == null_code || edits < best.edits) {
        best = {other, edits};
      } else if (values_.count(other) * 5 > values_.count(best.code)) {
        best.is_tied = true;
      }
    };
    for (const Code other : common_) consider(other);
    consider(usual_[code]);
    return best;
  }

 private:
  const Dictionary& values_;
  Vector<Code> common_;
  Vector<Code> usual_;
};

// Whether a list vouches for a value that is one letter from another.
bool is_listed(std::string_view value, std::string_view usual) {
  using enum parse::Standard;
  const auto both = [&](auto test) { return test(value) && test(usual); };
  return both([](auto text) { return parse::standardize(text, us_state).has_value(); }) ||
         both([](auto text) { return parse::standardize(text, country).has_value(); }) ||
         both(parse::is_given_name) || both(parse::is_family_name);
}

// "Grade A" and "Grade B", or "Type II" and "Type III", differ in a label.
bool differ_in_label(std::string_view a, std::string_view b) {
  const auto last_word = [](std::string_view text) { return text.substr(text.rfind(' ') + 1); };
  const auto is_label = [](std::string_view word) {
    return word.size() == 1 || word.find_first_not_of("IVX") == std::string_view::npos;
  };
  const auto is_signed = [](std::string_view text) {
    return text.ends_with('+') || text.ends_with('-');
  };
  return (last_word(a) != last_word(b) && is_label(last_word(a)) && is_label(last_word(b))) ||
         is_signed(a) || is_signed(b);
}

void find_abbreviations(Draft& draft, size_t column, std::span<const Code> common) {
  const Dictionary& values = draft[column].dictionary;
  draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
    std::optional<Code> usual;
    for (const Code other : common) {
      if (!is_commoner(values, other, code)) break;
      if (!is_abbreviation(value, values.value(other))) continue;
      if (usual) return std::nullopt;
      usual = other;
    }
    if (!usual) return std::nullopt;
    // Without a dot or an acronym, "Ann" and "Annette" are as likely two things.
    const std::string_view other = values.value(*usual);
    const std::string_view shorter = value.size() < other.size() ? value : other;
    const std::string_view longer = value.size() < other.size() ? other : value;
    if (shorter.find('.') == std::string_view::npos && longer.find(' ') == std::string_view::npos) {
      return std::nullopt;
    }
    return draft.note(column,
                      {Fault::abbreviation, Action::review, 0.7, other,
                       fmt::format("{} rows have {}", values.count(*usual), in_quotes(other))});
  });
}

void for_each_word(std::string_view value, FunctionRef<void(text::Token)> visit) {
  if (value.size() > max_bytes) return;
  for (auto token = text::next_token(value, 0); token;
       token = text::next_token(value, token->end)) {
    if (token->is_word) visit(*token);
  }
}

// The frequent word that a rare one is a slip for. A different ending makes another word.
std::optional<Code> intended_word(const Dictionary& words, std::span<const Code> frequent,
                                  Code code) {
  const std::string_view word = words.value(code);
  for (const Code other : frequent) {
    const std::string_view usual = words.value(other);
    if (words.count(code) * 30 > words.count(other) || word.starts_with(usual) ||
        usual.starts_with(word) || ascii::equal_ignoring_case(word, usual)) {
      continue;
    }
    const size_t bound = usual.size() >= 8 && word.size() == usual.size() ? 2 : 1;
    const size_t edits = similarity::osa(word, usual, bound);
    // Two edits at the end are "Brewery" beside "Brewers".
    if (edits > bound ||
        (edits == 2 && word.substr(0, word.size() - 3) == usual.substr(0, word.size() - 3))) {
      continue;
    }
    if (!parse::is_family_name(word) && !parse::is_given_name(word)) return other;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> variation(std::string_view value, std::string_view usual) {
  if (value.size() > max_bytes || usual.size() > max_bytes) return std::nullopt;
  const std::string ours = text::fold(value);
  const std::string theirs = text::fold(usual);
  if (ours == theirs) return Fault::letter_case;
  if (differ_in_numbers(ours, theirs)) return std::nullopt;
  if (sorted_words(ours) == sorted_words(theirs)) return rearrangement(ours, theirs);
  if (differ_in_label(value, usual)) return std::nullopt;
  if (is_abbreviation(value, usual)) return Fault::abbreviation;
  return is_misspelling(ours, theirs) ? std::optional(Fault::spelling) : std::nullopt;
}

void unify_variants(Draft& draft, size_t column) {
  const Dictionary& values = draft[column].dictionary;
  const profile::Kind kind = draft.traits(column).looks.kind;
  if (!profile::is_text(kind) || values.size() == draft.filled(column)) return;
  // Only a value that repeats can be the usual one.
  Dictionary keys;
  Vector<Code> usual;
  std::string folded;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(32)) {
    if (values.count(code) < 2 || values.value(code).size() > max_bytes) continue;
    text::fold(values.value(code), folded);
    const Code key = keys.add(sorted_words(folded));
    if (key == usual.size()) usual.push_back(code);
    if (is_commoner(values, code, usual[key])) usual[key] = code;
  }
  const bool is_closed = novelty(values, draft.filled(column)) <= 0.3;
  const Vector<bool> confirmed = draft.confirmed_values(column);
  draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
    text::fold(value, folded);
    const std::optional<Code> key = keys.find(sorted_words(folded));
    if (!key || usual[*key] == code || utf8::length(value) < 2) return std::nullopt;
    const std::string_view other = values.value(usual[*key]);
    const uint64_t ratio = values.count(usual[*key]) / values.count(code);
    const Fault fault = rearrangement(folded, text::fold(other));
    // Accents tell names apart, and order a journey from its return.
    const bool is_harmless = text::lower_case(value) == text::lower_case(other);
    if (!is_harmless && (ratio < 3 || !is_closed || confirmed[code])) return std::nullopt;
    const bool is_sure = is_harmless ? is_closed || ratio >= 3 : ratio >= 10;
    return draft.note(
        column, {fault, is_sure ? Action::replace : Action::review, is_sure ? 0.9 : 0.6, other,
                 fmt::format("{} rows have {}", values.count(usual[*key]), in_quotes(other))});
  });
}

// That a rare value is near a common one counts only as far as true values seldom are. The common
// values show how often they are, and the rare ones near to none how many true ones to expect.
void correct_values(Draft& draft, size_t column) {
  constexpr Code max_values = 100'000;
  constexpr uint64_t min_ratio = 4;
  const Dictionary& values = draft[column].dictionary;
  const profile::Kind kind = draft.traits(column).looks.kind;
  if ((!profile::is_text(kind) && kind != profile::Kind::boolean) || values.size() > max_values ||
      novelty(values, draft.filled(column)) > 0.4) {
    return;
  }
  const Neighbors neighbors(values);
  const Vector<bool> confirmed = draft.confirmed_values(column);
  Vector<Neighbors::Nearest> nearest(values.size());
  // By whether it takes more than one edit.
  std::array<double, 2> near{};
  std::array<double, 2> crowded = {0.05, 0.1};
  double far = 1;
  double common = 1;
  for (Code code = 0; code < values.size(); ++code, check_interrupts()) {
    const std::string_view value = values.value(code);
    Neighbors::Nearest found = neighbors.nearest(code, min_ratio);
    // The more often a value is written, the less likely is it the same slip each time.
    const bool is_slip =
        found.code != null_code && !confirmed[code] &&
        (values.count(code) <= 2 || values.count(code) * 15 <= values.count(found.code)) &&
        !is_listed(value, values.value(found.code)) &&
        !differ_in_label(value, values.value(found.code));
    if (is_slip) {
      nearest[code] = found;
      ++near[found.edits > 1 ? 1 : 0];
    } else if (values.count(code) > 2) {
      ++common;
      found = neighbors.nearest(code, 0);
      if (found.code != null_code) ++crowded[found.edits > 1 ? 1 : 0];
    } else {
      ++far;
    }
  }

  draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
    const Neighbors::Nearest& found = nearest[code];
    if (found.code == null_code) return std::nullopt;
    const size_t reach = found.edits > 1 ? 1 : 0;
    // Among many rare values, some are near a common one even if no common ones are.
    const double pairs = crowded[reach] + far / (far + 50);
    const double by_chance = far * pairs / std::max(0.5, common - pairs);
    const double confidence = std::min(0.97, 1 - by_chance / near[reach]);
    if (confidence < 0.5) return std::nullopt;
    const uint64_t rows = values.count(found.code);
    const std::string_view usual = values.value(found.code);
    // Slips are various. One that recurs, with no others about, may well be meant.
    const bool is_alone = values.count(code) > 2 && near[0] + near[1] < 3;
    if (is_alone && found.edits > 1) return std::nullopt;
    // The letter in "25x" may hide a digit.
    const bool hides_digit =
        !digits_of(usual).empty() && shape_of(text::fold(value)) != shape_of(text::fold(usual));
    const bool is_sure = confidence >= 0.85 && !found.is_tied && !is_alone && !hides_digit &&
                         (value.size() > 3 || rows >= 50);
    return draft.note(
        column, {Fault::spelling, is_sure ? Action::replace : Action::review, confidence, usual,
                 fmt::format("{} rows have {}", rows, in_quotes(usual))});
  });
  find_abbreviations(draft, column, neighbors.common());
}

void correct_words(Draft& draft, size_t column) {
  if (!profile::is_text(draft.traits(column).looks.kind)) return;
  const Dictionary& values = draft[column].dictionary;
  Dictionary words;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(64)) {
    const std::string_view value = values.value(code);
    if (value.find(' ') == std::string_view::npos) continue;
    for_each_word(value, [&](text::Token token) {
      if (token.end - token.start >= 5) words.add(token.in(value), values.count(code));
    });
  }
  // Only a word that is part of the column's pattern, as "Street" is, outweighs all the true words
  // that are near it.
  Vector<Code> frequent = profile::commonest(words, 20);
  std::erase_if(frequent, [&](Code code) {
    return words.count(code) * 10 < draft.filled(column) || words.value(code).size() < 6 ||
           !digits_of(words.value(code)).empty();
  });
  if (frequent.empty()) return;

  const Vector<bool> confirmed = draft.confirmed_values(column);
  draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
    if (confirmed[code]) return std::nullopt;
    std::string corrected;
    size_t copied = 0;
    Code last = null_code;
    for_each_word(value, [&](text::Token token) {
      const std::optional<Code> word = words.find(token.in(value));
      const std::optional<Code> intended = word ? intended_word(words, frequent, *word) : word;
      if (!intended) return;
      corrected.append(value.substr(copied, token.start - copied)).append(words.value(*intended));
      copied = token.end;
      last = *intended;
    });
    if (last == null_code) return std::nullopt;
    return draft.note(
        column, {Fault::spelling, Action::replace, 0.85, corrected.append(value.substr(copied)),
                 fmt::format("the column has the word {} {} times", in_quotes(words.value(last)),
                             words.count(last))});
  });
}

}  // namespace rinse::repair
