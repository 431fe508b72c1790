#include "core/repair/spelling_search.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/parse/name_words.h"
#include "core/repair/priors.h"

namespace rinse::repair {

uint32_t hash_of_word(std::string_view word) { return static_cast<uint32_t>(hash(word)) | 1; }

bool is_listed(std::string_view word, errors::Lexicon* lexicon) {
  return parse::is_family_name(word) || parse::is_given_name(word) ||
         (lexicon != nullptr && lexicon->knows(word));
}

Resemblance::Resemblance(std::string_view written, std::string_view meant,
                         errors::Lexicon* lexicon) {
  using errors::Difference;
  const errors::Slip slip = errors::compare(written, meant);
  difference = slip.difference;
  keystrokes = errors::keystrokes_of(slip);
  if (difference == Difference::punctuation) {
    std::vector<std::string> words = errors::words_in(written);
    for (const std::string& shared : errors::words_in(meant)) std::erase(words, shared);
    // Initials are no words.
    has_other_words = !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
      return word.size() > 1 && is_listed(word, lexicon);
    });
  }
  if (difference < Difference::typo || difference == Difference::other) return;
  size_t unknown = 0;
  for (const std::string& word : slip.written) {
    if (!is_listed(word, lexicon)) unlisted[unknown++ % unlisted.size()] = hash_of_word(word);
  }
  may_be_valid =
      unknown <= unlisted.size() && std::ranges::none_of(slip.edits, &errors::Edit::is_stray);
  if (may_be_valid && unknown == 0) return;
  oddness = static_cast<float>(errors::oddness(slip));
  has_language = lexicon != nullptr && !slip.meant.empty() &&
                 std::ranges::all_of(slip.meant,
                                     [&](const std::string& word) { return lexicon->knows(word); });
}

std::optional<std::span<const SpellingSearch::Neighbour>> SpellingSearch::Memo::find(
    std::string_view text) const {
  const std::optional<Code> code = texts_.find(text);
  if (!code) return std::nullopt;
  return std::span(neighbours_).first(ends_[*code]).subspan(*code == 0 ? 0 : ends_[*code - 1]);
}

void SpellingSearch::Memo::add(std::string_view text, std::span<const Neighbour> neighbours) {
  texts_.add(text);
  neighbours_.insert(neighbours_.end(), neighbours.begin(), neighbours.end());
  ends_.push_back(neighbours_.size());
}

void SpellingSearch::begin(const Dictionary& texts, std::span<const uint32_t> rows,
                           errors::Lexicon* lexicon) {
  constexpr size_t max_comparisons = 20'000'000;
  lexicon_ = lexicon;
  if (!is_kept_) {
    Vector<Code> common;
    for (Code code = 0; code < texts.size(); ++code) {
      if (texts.count(code) >= prior::established) common.push_back(code);
    }
    interruptible_sort(common, [&](Code a, Code b) {
      return rows[a] != rows[b] ? rows[a] > rows[b] : texts.value(a) < texts.value(b);
    });
    const size_t most = std::clamp<size_t>(max_comparisons / (texts.size() + 1), 20, 2000);
    for (const Code code : std::span(common).first(std::min(most, common.size())))
      sources_.add(texts.value(code));
    is_kept_ = size_t{sources_.size()} * texts.size() > max_comparisons / 20;
  }
  if (of_this_part_) return;
  of_this_part_.emplace();
  std::vector<errors::Spelling> spellings;
  for (Code code = 0; code < sources_.size(); ++code) spellings.emplace_back(sources_.value(code));
  index_.emplace(std::move(spellings));
}

std::span<const SpellingSearch::Neighbour> SpellingSearch::search(std::string_view text) {
  found_.clear();
  InterruptTicker ticker;
  index_->find(errors::Spelling(text), sources_.find(text).value_or(sources_.size()),
               [&](size_t place) {
                 ticker.tick(256);
                 const Resemblance resemblance(text, sources_.value(place), lexicon_);
                 if (resemblance.difference != errors::Difference::other)
                   found_.push_back({static_cast<Code>(place), resemblance});
               });
  return found_;
}

std::span<const SpellingSearch::Neighbour> SpellingSearch::neighbours_of(std::string_view text,
                                                                         bool is_in_other_parts) {
  constexpr size_t most_remembered = 16 << 20;
  if (!index_) return of_this_part_->find(text).value_or(std::span<const Neighbour>());
  const bool recurs = is_kept_ && is_in_other_parts;
  const auto known = recurs ? recurring_.find(text) : std::nullopt;
  const std::span<const Neighbour> neighbours = known ? *known : search(text);
  if (recurs && !known && recurring_.bytes() < most_remembered &&
      memory::available() > memory::limit() / 2)
    recurring_.add(text, neighbours);
  if (is_kept_ && !neighbours.empty()) of_this_part_->add(text, neighbours);
  return neighbours;
}

void SpellingSearch::end() {
  if (!index_) leave_part();
  index_.reset();
  if (!is_kept_) *this = {};
}

}  // namespace rinse::repair
