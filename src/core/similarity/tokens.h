#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

// Measures and keys that take a text as its words or its q-grams.
namespace rinse::similarity {

// The parts between spaces, in the order of their bytes, with a space between each two. The
// result has the same characters as the text, which the index relies on.
std::string sort_words(std::string_view text);

// As `q`, asks for words instead of q-grams.
constexpr size_t by_words = 0;
constexpr size_t usual_q = 2;

// Each run of `q` characters, or each word: a run of letters and digits. A text that has none is
// its own only token, so that equal texts always share one.
std::vector<std::string_view> tokens_of(std::string_view text, size_t q);

struct TokenCount {
  std::string_view token;
  size_t count;
};

// In the order of their bytes.
std::vector<TokenCount> count_tokens(std::string_view text, size_t q);

// Two texts as vectors of token weights: their dot product, and each one's with itself.
struct Overlap {
  double shared;
  double a;
  double b;

  double jaccard() const { return shared / (a + b - shared); }
  double dice() const { return 2 * shared / (a + b); }
  double cosine() const { return std::min(shared / std::sqrt(a * b), 1.0); }
};

// These two ask only whether a token occurs; the cosine counts how often.
double jaccard(std::string_view a, std::string_view b, size_t q = usual_q);
double dice(std::string_view a, std::string_view b, size_t q = usual_q);
double cosine(std::string_view a, std::string_view b, size_t q = usual_q);

// The share of the longer text's characters that the other has too, in any order.
double character_frequency(std::string_view a, std::string_view b);

// With the common words put first, the best `edits` score among those alone and the two texts.
double token_set(std::string_view a, std::string_view b);

// The mean of each word's best Jaro-Winkler score in the other text, averaged over both ways.
double monge_elkan(std::string_view a, std::string_view b);

// The distinct words, or q-grams, of a folded text without its punctuation, sorted and joined.
std::string fingerprint(std::string_view folded, size_t q = by_words);

}  // namespace rinse::similarity
