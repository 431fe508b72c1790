#pragma once

#include <array>

#include "core/base/function_ref.h"
#include "core/column/dictionary.h"
#include "core/errors/typing.h"
#include "core/errors/words.h"

namespace rinse::repair {

// As "McCoy" and "mW" have.
bool has_inner_capital(std::string_view word);

// A rare text, and a commoner one that it may be a slip for.
struct NearMiss {
  Code written;
  Code meant;
  errors::Difference difference;
  // A list has the written words, so the value is valid.
  bool is_listed = false;
  // A list that has this column's language has the words that are meant, and not those written.
  bool is_refuted = false;
  // Its punctuation makes other words that exist, as that of "re-sign" does.
  bool has_other_words = false;
  // Its letters are far less ordinary than those meant.
  bool is_odd = false;
  // It is one of this table's habitual typos.
  bool is_habitual = false;
  // The slips for `meant` that would look so, for each slip in a cell of the column, against the
  // true texts that would.
  double ratio = 0;
};

// What the search of a large vocabulary has found. Mending values only takes rare texts away, so
// the next round need not search again.
struct EarlierSearch {
  struct Pair {
    Code written;
    Code meant;
    errors::Difference difference;
  };

  bool was_made = false;
  Dictionary texts = {};
  Vector<Pair> pairs = {};
  std::array<double, errors::difference_count> crowded{};
};

// The values of a column, or their words, as a noisy channel sees them.
//
// The slips for a text grow with its count. The true texts near it grow with how many rare texts
// there are, and with how crowded the vocabulary is, which the common texts show: if they are often
// one typo apart, as codes and names are, then so are true rare ones.
class Vocabulary {
 public:
  struct Options {
    // How many times as crowded as usual such texts are.
    double crowding;
    const errors::TypingHabits& habits;
    errors::Lexicon* lexicon;
    // It is used if it was made, and otherwise may be filled.
    EarlierSearch& earlier;
  };

  // Finds the near misses of the common texts, among those that pass `is_suspect`.
  Vocabulary(const Dictionary& texts, const Options& options, FunctionRef<bool(Code)> is_suspect);

  // Adds a pair that something else has brought together, if it is one.
  void consider(Code written, Code meant);
  // Call it once, last. They come in the order of `written`.
  Vector<NearMiss> weigh();

 private:
  void search(FunctionRef<bool(Code)> is_suspect);
  void remember();
  void recall();
  bool is_listed(std::string_view word) const;
  bool is_in_use(std::string_view word);
  double unlisted_share();
  void weigh(NearMiss& miss, double rare_texts);

  const Dictionary& texts_;
  Options options_;
  double all_rows_;
  Vector<NearMiss> misses_;
  // By code: it has a near miss.
  Vector<bool> is_near_;
  Vector<Code> common_;
  // By difference: the common texts that have another so near.
  std::array<double, errors::difference_count> crowded_{};
  std::optional<double> unlisted_share_;
  std::optional<Dictionary> words_in_use_;
};

}  // namespace rinse::repair
