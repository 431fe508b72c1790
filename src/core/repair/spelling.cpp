#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/join/variants.h"
#include "core/parse/name_words.h"
#include "core/parse/standardize.h"
#include "core/profile/sketches.h"
#include "core/repair/passes.h"
#include "core/repair/variation.h"
#include "core/similarity/edits.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"
#include "core/text/words.h"

// Rare values that are written nearly as common ones are.
namespace rinse::repair {
namespace {

using Verdict = std::optional<Draft::Note>;

// The rows whose value no other row has: Good and Turing's estimate of how often one is new.
double novelty(const Dictionary& values, uint64_t rows) {
  uint64_t alone = 0;
  for (Code code = 0; code < values.size(); ++code) alone += values.count(code) == 1 ? 1 : 0;
  return share(alone, rows);
}

// Paths, and ids in base 62 such as "001Dn0aBcD", may differ in one letter or its case.
bool has_cased_codes(const Dictionary& values) {
  uint64_t cased = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(8)) {
    const std::string_view value = values.value(code);
    const auto small = std::ranges::find_if(value, ascii::is_lower);
    if (value.starts_with('/') || (value.size() >= 6 && value.find(' ') == std::string_view::npos &&
                                   std::any_of(small, value.end(), ascii::is_upper) &&
                                   std::ranges::any_of(value, ascii::is_digit))) {
      ++cased;
    }
  }
  return cased * 2 > values.size();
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
    if (value.size() > max_compared_bytes) return best;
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
          differ_in_unit(value, values_.value(other)) ||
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

void find_abbreviations(Draft& draft, size_t column, std::span<const Code> common) {
  const Dictionary& values = draft[column].dictionary;
  draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
    std::optional<Code> usual;
    for (const Code other : common) {
      if (!is_commoner(values, other, code)) break;
      if (!is_abbreviation(value, values.value(other))) continue;
      if (differ_in_unit(value, values.value(other))) continue;
      if (differ_in_label(value, values.value(other))) continue;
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
  if (value.size() > max_compared_bytes) return;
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

void unify_variants(Draft& draft, size_t column) {
  const Dictionary& values = draft[column].dictionary;
  const profile::Kind kind = draft.traits(column).looks.kind;
  if (!profile::is_text(kind) || values.size() == draft.filled(column)) return;
  if (has_cased_codes(values)) return;
  // Only a value that repeats can be the usual one.
  Dictionary keys;
  Vector<Code> usual;
  std::string folded;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(32)) {
    if (values.count(code) < 2 || values.value(code).size() > max_compared_bytes) continue;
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
    if (differ_in_unit(value, other)) return std::nullopt;
    const uint64_t ratio = values.count(usual[*key]) / values.count(code);
    const Fault fault = rearrangement(folded, text::fold(other));
    // Accents tell names apart, and order a journey from its return.
    const bool is_harmless = text::lower_case(value) == text::lower_case(other);
    if (!is_harmless && (ratio < 3 || !is_closed || confirmed[code])) return std::nullopt;
    const bool is_return = fault == Fault::word_order && has_direction(folded);
    const bool is_sure = is_harmless ? is_closed || ratio >= 3 : ratio >= 10 && !is_return;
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
      novelty(values, draft.filled(column)) > 0.4 || has_cased_codes(values)) {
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
      // A pair is seen from its rarer side, so that a value is not crowded by its own slips.
      found = neighbors.nearest(code, 1);
      if (found.code != null_code) crowded[found.edits > 1 ? 1 : 0] += 2;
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
    // Two edits in a short value often make another name, as Waynesville is beside Gainesville.
    const bool is_slight = found.edits == 1 || utf8::length(value) >= 8 * found.edits;
    const bool is_sure = confidence >= 0.85 && is_slight && !found.is_tied && !is_alone &&
                         !hides_digit && (value.size() > 3 || rows >= 50) &&
                         !may_contrast(value, usual);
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
    corrected.append(value.substr(copied));
    if (differ_in_unit(value, corrected)) return std::nullopt;
    const Action action = may_contrast(value, corrected) ? Action::review : Action::replace;
    return draft.note(column, {Fault::spelling, action, 0.85, corrected,
                               fmt::format("the column has the word {} {} times",
                                           in_quotes(words.value(last)), words.count(last))});
  });
}

}  // namespace rinse::repair
