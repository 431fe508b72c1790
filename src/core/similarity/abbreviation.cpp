#include "core/similarity/abbreviation.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/similarity/measure.h"
#include "core/similarity/tokens.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

constexpr size_t max_words = 1000;
constexpr double acronym_credit = 0.9;
// A short form earns the first, and of the second the share of the word that it keeps.
constexpr double short_form_credit = 0.8;
constexpr double kept_letters_credit = 0.15;
constexpr double least_spelling_score = 0.7;

struct Word {
  std::string_view text;
  std::u32string letters;
  // One of those that abbreviations leave out.
  bool minor;

  double weight() const { return minor ? 0.25 : 1; }
};

using Words = std::vector<Word>;

Words words_of(std::string_view folded) {
  constexpr auto minor_words =
      std::to_array<std::string_view>({"and", "at", "de", "der", "des", "du", "et", "for", "fur",
                                       "in", "la", "of", "on", "the", "und"});
  const std::vector<std::string_view> tokens = tokens_of(folded, by_words);
  if (tokens.size() > max_words) {
    throw Error(sqlstate::program_limit_exceeded,
                fmt::format("{} has {} words, and the abbreviation measure takes at most {}",
                            in_quotes(folded), tokens.size(), max_words),
                "For long texts, use the measure cosine or token_set.");
  }
  Words words;
  for (const std::string_view token : tokens) {
    words.push_back({token, utf8::decode(token), std::ranges::binary_search(minor_words, token)});
  }
  return words;
}

// Whether it is the word's first letter and some of the others, in order.
bool shortens(std::u32string_view brief, std::u32string_view word) {
  if (brief.empty() || brief.size() >= word.size() || brief[0] != word[0]) return false;
  size_t found = 0;
  for (const char32_t c : word) found += found < brief.size() && brief[found] == c ? 1 : 0;
  return found == brief.size();
}

double credit_of(const Word& a, const Word& b) {
  if (a.text == b.text) return 1;
  if (a.letters.size() > b.letters.size()) return credit_of(b, a);
  // "12" is no way to write "123".
  if (std::ranges::any_of(a.letters, unicode::is_digit)) return 0;
  if (!shortens(a.letters, b.letters)) {
    return score(Measure::edits, a.text, b.text, least_spelling_score);
  }
  const double kept = static_cast<double>(a.letters.size()) / static_cast<double>(b.letters.size());
  return short_form_credit + kept_letters_credit * kept;
}

// Calls found(count, weight) if the acronym spells the initials of the first `count` words. Minor
// words may be in it or not.
template <typename Found>
void spell_out(const Word& acronym, std::span<const Word> words, const Found& found) {
  if (acronym.letters.size() < 2) return;
  size_t spelt = 0;
  double weight = acronym.weight();
  for (size_t i = 0; i < words.size(); ++i) {
    const bool gives_letter = words[i].letters.starts_with(acronym.letters[spelt]);
    if (!gives_letter && !words[i].minor) return;
    weight += words[i].weight();
    if (gives_letter && ++spelt == acronym.letters.size()) return found(i + 1, weight);
  }
}

double aligned_share(std::span<const Word> a, std::span<const Word> b) {
  // The most credit that the words from a[i] and b[j] on can earn.
  std::vector<double> credits((a.size() + 1) * (b.size() + 1));
  const auto from = [&](size_t i, size_t j) -> double& { return credits[i * (b.size() + 1) + j]; };
  for (size_t i = a.size(); i-- > 0;) {
    for (size_t j = b.size(); j-- > 0; check_interrupts()) {
      const double paired = credit_of(a[i], b[j]) * (a[i].weight() + b[j].weight());
      double best = std::max({from(i + 1, j), from(i, j + 1), paired + from(i + 1, j + 1)});
      spell_out(a[i], b.subspan(j), [&](size_t count, double weight) {
        best = std::max(best, acronym_credit * weight + from(i + 1, j + count));
      });
      spell_out(b[j], a.subspan(i), [&](size_t count, double weight) {
        best = std::max(best, acronym_credit * weight + from(i + count, j + 1));
      });
      from(i, j) = best;
    }
  }
  double total = 0;
  for (const Word& word : a) total += word.weight();
  for (const Word& word : b) total += word.weight();
  return from(0, 0) / total;
}

// The score of `folded` with what follows its first comma moved to the front; 0 without a comma.
double share_when_turned(std::string_view folded, const Words& words, const Words& other) {
  const size_t comma = folded.find(',');
  if (comma == std::string_view::npos) return 0;
  const auto is_after = [&](const Word& word) { return word.text.data() > &folded[comma]; };
  Words turned = words;
  std::rotate(turned.begin(), std::ranges::find_if(turned, is_after), turned.end());
  return aligned_share(turned, other);
}

}  // namespace

double abbreviation(std::string_view a, std::string_view b) {
  const std::string first = text::fold(a);
  const std::string second = text::fold(b);
  const Words of_a = words_of(first);
  const Words of_b = words_of(second);
  return std::max({aligned_share(of_a, of_b), share_when_turned(first, of_a, of_b),
                   share_when_turned(second, of_b, of_a)});
}

bool is_contraction(std::string_view part, std::string_view whole) {
  size_t found = 0;
  for (const char c : whole) found += found < part.size() && part[found] == c ? 1 : 0;
  return found > 0 && found == part.size() && part[0] == whole[0];
}

}  // namespace rinse::similarity
