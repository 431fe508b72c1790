#include "core/similarity/tokens.h"

#include <numeric>

#include "core/base/sort.h"
#include "core/similarity/jaro.h"
#include "core/similarity/limit.h"
#include "core/similarity/measure.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

using Tokens = std::vector<std::string_view>;

Tokens word_tokens(std::string_view text) {
  Tokens words;
  InterruptTicker ticker;
  size_t start = 0;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    const size_t end = at;
    if (unicode::is_word_part(utf8::next(text, at))) continue;
    if (end > start) words.push_back(text.substr(start, end - start));
    start = at;
  }
  if (start < text.size()) words.push_back(text.substr(start));
  return words;
}

Tokens grams_of(std::string_view text, size_t q) {
  Tokens grams;
  grams.reserve(text.size());
  InterruptTicker ticker;
  size_t start = 0;
  for (size_t end = 0, seen = 1; end < text.size(); ++seen, ticker.tick()) {
    utf8::next(text, end);
    if (seen < q) continue;
    grams.push_back(text.substr(start, end - start));
    utf8::next(text, start);
  }
  return grams;
}

Tokens distinct_tokens(std::string_view text, size_t q) {
  Tokens tokens = tokens_of(text, q);
  interruptible_sort(tokens);
  tokens.erase(std::unique(tokens.begin(), tokens.end()), tokens.end());
  return tokens;
}

std::string joined(const Tokens& tokens, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < tokens.size(); ++i) text.append(i > 0 ? separator : "").append(tokens[i]);
  return text;
}

// `product` combines the counts of one token in two texts.
template <typename Product>
Overlap overlap_of(std::string_view a, std::string_view b, size_t q, const Product& product) {
  const std::vector<TokenCount> of_a = count_tokens(a, q);
  const std::vector<TokenCount> of_b = count_tokens(b, q);
  Overlap overlap{};
  auto other = of_b.begin();
  for (const auto& [token, count] : of_a) {
    overlap.a += product(count, count);
    while (other != of_b.end() && other->token < token) ++other;
    if (other != of_b.end() && other->token == token) {
      overlap.shared += product(count, other->count);
    }
  }
  for (const TokenCount& one : of_b) overlap.b += product(one.count, one.count);
  return overlap;
}

double once(double /*count*/, double /*other_count*/) { return 1; }

double mean(const std::vector<double>& scores) {
  return std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
}

}  // namespace

std::string sort_words(std::string_view text) {
  check_size(text);
  Tokens words;
  for (size_t start = 0; start <= text.size(); start += words.back().size() + 1) {
    words.push_back(text.substr(start, text.find(' ', start) - start));
  }
  interruptible_sort(words);
  return joined(words, " ");
}

Tokens tokens_of(std::string_view text, size_t q) {
  check_size(text);
  Tokens tokens = q == by_words ? word_tokens(text) : grams_of(text, q);
  if (tokens.empty()) tokens.push_back(text);
  return tokens;
}

std::vector<TokenCount> count_tokens(std::string_view text, size_t q) {
  Tokens tokens = tokens_of(text, q);
  interruptible_sort(tokens);
  std::vector<TokenCount> counts;
  counts.reserve(tokens.size());
  for (const std::string_view token : tokens) {
    if (counts.empty() || counts.back().token != token) counts.push_back({token, 0});
    ++counts.back().count;
  }
  return counts;
}

double jaccard(std::string_view a, std::string_view b, size_t q) {
  return overlap_of(a, b, q, once).jaccard();
}

double dice(std::string_view a, std::string_view b, size_t q) {
  return overlap_of(a, b, q, once).dice();
}

double cosine(std::string_view a, std::string_view b, size_t q) {
  return overlap_of(a, b, q, std::multiplies<double>()).cosine();
}

double character_frequency(std::string_view a, std::string_view b) {
  const Overlap overlap = overlap_of(a, b, 1, [](double x, double y) { return std::min(x, y); });
  return overlap.shared / std::max(overlap.a, overlap.b);
}

double token_set(std::string_view a, std::string_view b) {
  const Tokens of_a = distinct_tokens(a, by_words);
  const Tokens of_b = distinct_tokens(b, by_words);
  Tokens common;
  std::ranges::set_intersection(of_a, of_b, std::back_inserter(common));
  const auto with_common_first = [&](const Tokens& words) {
    Tokens ordered = common;
    std::ranges::set_difference(words, common, std::back_inserter(ordered));
    return joined(ordered, " ");
  };
  const std::string first = with_common_first(of_a);
  const std::string second = with_common_first(of_b);
  const double whole = score(Measure::edits, first, second);
  if (common.empty()) return whole;
  const size_t shorter = std::min(utf8::length(first), utf8::length(second));
  return std::max(whole, score_of_edits(shorter - utf8::length(joined(common, " ")), shorter));
}

double monge_elkan(std::string_view a, std::string_view b) {
  const Tokens of_a = tokens_of(a, by_words);
  const Tokens of_b = tokens_of(b, by_words);
  std::vector<double> best_of_a(of_a.size());
  std::vector<double> best_of_b(of_b.size());
  for (size_t i = 0; i < of_a.size(); ++i) {
    const Pattern word(of_a[i]);
    for (size_t j = 0; j < of_b.size(); ++j, check_interrupts()) {
      const double found = jaro_winkler(word, of_b[j]);
      best_of_a[i] = std::max(best_of_a[i], found);
      best_of_b[j] = std::max(best_of_b[j], found);
    }
  }
  return (mean(best_of_a) + mean(best_of_b)) / 2;
}

std::string fingerprint(std::string_view folded, size_t q) {
  std::string plain;
  InterruptTicker ticker;
  for (size_t at = 0; at < folded.size(); ticker.tick()) {
    const char32_t c = utf8::next(folded, at);
    if (unicode::is_word_part(c) || (c == ' ' && q == by_words && !plain.empty()))
      utf8::append(plain, c);
  }
  return joined(distinct_tokens(plain, q), q == by_words ? " " : "");
}

}  // namespace rinse::similarity
