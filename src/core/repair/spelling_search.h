#pragma once

#include <optional>
#include <span>

#include "core/base/function_ref.h"
#include "core/column/dictionary.h"
#include "core/errors/spelling_index.h"
#include "core/errors/typing.h"
#include "core/errors/words.h"

// The costly half of finding misspellings: which common texts a text is written nearly as, and how.
// That depends on no count, so it is learned once for each text, and serves both rounds of an
// examination and all parts of a table.
namespace rinse::repair {

// Never 0.
uint32_t hash_of_word(std::string_view word);

// Whether the lexicon, if there is one, or a list of names has the word.
bool is_listed(std::string_view word, errors::Lexicon* lexicon);

// What a written text and the one that may be meant show by themselves.
struct Resemblance {
  Resemblance(std::string_view written, std::string_view meant, errors::Lexicon* lexicon);

  errors::Difference difference;
  // Its punctuation makes other words that exist.
  bool has_other_words = false;
  // The rest is for typos. The written words may all exist, and these are those that no list has.
  bool may_be_valid = false;
  std::array<uint32_t, errors::max_typos> unlisted = {};
  // The lexicon has the words that are meant.
  bool has_language = false;
  float oddness = 1;
  errors::Keystrokes keystrokes = {};
};

class SpellingSearch {
 public:
  struct Neighbour {
    // Among sources().
    Code source;
    Resemblance resemblance;
  };

  struct Probe {
    Code text;
    bool is_in_other_parts;
  };
  using Visit = FunctionRef<void(Code text, std::span<const Neighbour>)>;

  // Starts a round. Unless it has kept its sources, it takes the commonest of these texts by
  // `rows`.
  void begin(const Dictionary& texts, std::span<const uint32_t> rows, errors::Lexicon* lexicon);
  // The commonest first.
  const Dictionary& sources() const { return sources_; }
  // Visits the probes that have any, in their order and on the caller's thread. Of a source, only
  // the commoner ones are neighbours.
  void find_neighbours(const Dictionary& texts, std::span<const Probe> probes, Visit visit);
  void end();
  // The next round is about other texts.
  void leave_part() { of_this_part_.reset(); }

 private:
  class Memo {
   public:
    std::optional<std::span<const Neighbour>> find(std::string_view text) const;
    void add(std::string_view text, std::span<const Neighbour> neighbours);
    size_t bytes() const { return texts_.bytes() + neighbours_.size() * sizeof(Neighbour); }

   private:
    Dictionary texts_;
    Vector<Neighbour> neighbours_;
    // By code.
    Vector<uint32_t> ends_;
  };

  // For some probes, one after the other.
  struct Answers {
    Vector<Neighbour> neighbours;
    Vector<uint32_t> ends;
    Vector<bool> is_remembered;
  };

  bool recurs(Probe probe) const { return is_kept_ && probe.is_in_other_parts; }
  void search(std::string_view text, Vector<Neighbour>& found) const;
  Answers answer(const Dictionary& texts, std::span<const Probe> probes) const;
  void take(const Dictionary& texts, std::span<const Probe> probes, const Answers& answers,
            Visit visit);

  Dictionary sources_;
  // A small vocabulary is searched anew in each round.
  bool is_kept_ = false;
  errors::Lexicon* lexicon_ = nullptr;
  // During a round that searches. Mending only takes rare texts away, so the next one need not.
  std::optional<errors::SpellingIndex> index_;
  // The texts that have neighbours.
  std::optional<Memo> of_this_part_;
  // It only saves time, and grows while memory is ample.
  Memo recurring_;
};

struct ColumnSearches {
  SpellingSearch of_values;
  SpellingSearch of_words;
};

}  // namespace rinse::repair
