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
    parse::for_each_census_name([&](std::string_view name) {
      for_each_trigram(name, [&](size_t a, size_t b, size_t c) {
        ++triples_[(a * letters + b) * letters + c];
        ++before_pair_[a * letters + b];
        ++pairs_[b * letters + c];
        ++before_letter_[b];
      });
    });
  }

  double ordinariness(std::string_view word) const {
    constexpr double smoothing = 10;
    constexpr double entropy_of_a_letter = 2.5;
    double sum = 0;
    for_each_trigram(word, [&](size_t a, size_t b, size_t c) {
      const double after_one = (pairs_[b * letters + c] + 1.0) / (before_letter_[b] + letters);
      sum += entropy_of_a_letter +
             std::log((triples_[(a * letters + b) * letters + c] + smoothing * after_one) /
                      (before_pair_[a * letters + b] + smoothing));
    });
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
      visit(a, b, c);
      a = std::exchange(b, c);
    }
  }

  std::array<uint32_t, letters * letters * letters> triples_{};
  std::array<uint32_t, letters * letters> before_pair_{};
  std::array<uint32_t, letters * letters> pairs_{};
  std::array<double, letters> before_letter_{};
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

bool WordList::has(std::string_view word) {
  if (!is_sorted_) interruptible_sort(hashes_);
  is_sorted_ = true;
  return std::ranges::binary_search(hashes_, hash_of_word(word));
}

double ordinariness(std::string_view word) {
  static const LetterModel model;
  return model.ordinariness(word);
}

}  // namespace rinse::errors
