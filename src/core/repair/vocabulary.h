#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/base/function_ref.h"
#include "core/column/dictionary.h"
#include "core/errors/typing.h"
#include "core/errors/words.h"
#include "core/repair/spelling_search.h"
#include "core/text/words.h"

namespace rinse::repair {

// As "McCoy" and "mW" have.
bool has_inner_capital(std::string_view word);

// The words of a value that may be misspelt by themselves. Shorter ones are nearly all one typo
// from another, and "eBook" is written so on purpose.
void for_each_long_word(std::string_view value, FunctionRef<void(text::Token)> visit);

struct WordUses {
  // The words of each value in turn, and null_code after each value.
  Vector<Code> in_values;
  // By word: the rows in which it starts with a capital.
  Vector<uint64_t> with_capital;
};

// In lower case, with the rows that have each.
Dictionary long_words_of(const Dictionary& values, WordUses* uses = nullptr);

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

// Those of one written text, among misses in the order of `written`.
std::span<const NearMiss> misses_for(Code written, std::span<const NearMiss> misses);

// The values of a column, or their words, as a noisy channel sees them.
//
// The slips for a text grow with its count. The true texts near it grow with how many rare texts
// there are, and with how crowded the vocabulary is, which the common texts show: if they are often
// one typo apart, as codes and names are, then so are true rare ones.
//
// In a part of a table, all counts are those of the table, so that the findings are too.
class Vocabulary {
 public:
  struct Options {
    // By code: the rows of the table that have the text.
    std::span<const uint32_t> rows;
    // Knowledge::scale.
    double scale;
    // How many times as crowded as usual such texts are.
    double crowding;
    const errors::TypoModel& typo_model;
    errors::Lexicon* lexicon;
    SpellingSearch& search;
  };

  // Finds the near misses of the common texts, among those that pass `is_suspect`. Any thread
  // may call that.
  Vocabulary(const Dictionary& texts, const Options& options, FunctionRef<bool(Code)> is_suspect);

  // Adds a pair that something else has brought together, if it is one.
  void consider(Code written, Code meant);

  // Call it once, last. They come in the order of `written`.
  Vector<NearMiss> weigh();

 private:
  struct Pair {
    Code written;
    Code meant;
    Resemblance resemblance;
  };

  uint64_t rows(Code code) const { return options_.rows[code]; }
  bool may_be_slip_for(Code code, Code usual) const { return rows(usual) >= 2 * rows(code); }
  void search(FunctionRef<bool(Code)> is_suspect);
  Vector<uint8_t> suspects_for(Code usual, FunctionRef<bool(Code)> is_suspect) const;
  bool is_in_use(uint32_t word);
  double unlisted_share();
  NearMiss weigh(const Pair& pair, double rare_texts);

  const Dictionary& texts_;
  Options options_;
  double all_rows_;
  Vector<Pair> pairs_;
  // By code: it has a near miss.
  Vector<bool> is_near_;
  Vector<Code> common_;
  // By difference: the common texts that have another so near.
  std::array<double, errors::difference_count> crowded_{};
  std::optional<double> unlisted_share_;
  // Hashes, ascending.
  std::optional<Vector<uint32_t>> words_in_use_;
};

}  // namespace rinse::repair
