#include "core/errors/words.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/ascii.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/parse/name_words.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::errors {
namespace {

uint32_t hash_of_word(std::string_view word) {
  return static_cast<uint32_t>(hash(text::fold(word)));
}

// Counts of letter trigrams, smoothed by those of bigrams. The edge of a word is letter 0.
class LetterModel {
 public:
  LetterModel() {
    constexpr double smoothing = 10;
    constexpr double entropy_of_a_letter = 2.5;
    std::array<uint32_t, letters * letters> before_pair{};
    std::array<uint32_t, letters * letters> pairs{};
    std::array<double, letters> before_letter{};
    parse::for_each_census_name([&](std::string_view name) {
      for_each_trigram(name, [&](size_t triple) {
        ++triples_[triple];
        ++before_pair[triple / letters];
        ++pairs[triple % pairs.size()];
        ++before_letter[triple / letters % letters];
      });
    });
    for (size_t triple = 0; triple < triples_.size(); ++triple) {
      const size_t pair = triple % pairs.size();
      const double after_one = (pairs[pair] + 1.0) / (before_letter[pair / letters] + letters);
      const double chance =
          (triples_[triple] + smoothing * after_one) / (before_pair[triple / letters] + smoothing);
      triples_[triple] = static_cast<float>(entropy_of_a_letter + std::log(chance));
    }
  }

  double ordinariness(std::string_view word) const {
    double sum = 0;
    for_each_trigram(word, [&](size_t triple) { sum += triples_[triple]; });
    return sum;
  }

 private:
  static constexpr size_t letters = 27;

  template <typename Visit>
  static void for_each_trigram(std::string_view word, const Visit& visit) {
    if (!std::ranges::all_of(word, ascii::is_letter)) return;
    size_t a = 0;
    size_t b = 0;
    for (size_t i = 0; i <= word.size(); ++i) {
      const size_t c = i < word.size() ? ascii::to_lower(word[i]) - 'a' + 1 : 0;
      visit((a * letters + b) * letters + c);
      a = std::exchange(b, c);
    }
  }

  // Their counts at first, and then how ordinary each is.
  std::array<float, letters * letters * letters> triples_{};
};

}  // namespace

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = utf8::next(text, at);
    const bool is_letter = unicode::is_letter(c) || unicode::is_mark(c);
    if (is_letter && !in_word) words.emplace_back();
    if (is_letter) utf8::append(words.back(), c < 0x80 ? c | 0x20 : unicode::to_lower(c));
    in_word = is_letter;
  }
  return words;
}

void WordList::add(std::string_view word) {
  hashes_.push_back(hash_of_word(word));
  is_sorted_ = false;
}

void WordList::sort() {
  if (is_sorted_) return;
  interruptible_sort(hashes_);
  is_sorted_ = true;
}

bool WordList::has(std::string_view word) {
  sort();
  return std::ranges::binary_search(hashes_, hash_of_word(word));
}

double ordinariness(std::string_view word) {
  static const LetterModel model;
  return model.ordinariness(word);
}

}  // namespace rinse::errors
