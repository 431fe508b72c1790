#include "core/repair/spelling_search.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/parallel.h"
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

void SpellingSearch::search(std::string_view text, Vector<Neighbour>& found) const {
  InterruptTicker ticker;
  index_->find(errors::Spelling(text), sources_.find(text).value_or(sources_.size()),
               [&](size_t place) {
                 ticker.tick(256);
                 const Resemblance resemblance(text, sources_.value(place), lexicon_);
                 if (resemblance.difference != errors::Difference::other)
                   found.push_back({static_cast<Code>(place), resemblance});
               });
}

SpellingSearch::Answers SpellingSearch::answer(const Dictionary& texts,
                                               std::span<const Probe> probes) const {
  Answers answers;
  for (const Probe probe : probes) {
    check_interrupts();
    const std::string_view text = texts.value(probe.text);
    const auto known = recurs(probe) ? recurring_.find(text) : std::nullopt;
    if (known) {
      answers.neighbours.insert(answers.neighbours.end(), known->begin(), known->end());
    } else {
      search(text, answers.neighbours);
    }
    answers.ends.push_back(answers.neighbours.size());
    answers.is_remembered.push_back(known.has_value());
  }
  return answers;
}

void SpellingSearch::take(const Dictionary& texts, std::span<const Probe> probes,
                          const Answers& answers, Visit visit) {
  constexpr size_t most_remembered = 16 << 20;
  for (size_t i = 0; i < probes.size(); ++i) {
    const std::string_view text = texts.value(probes[i].text);
    const auto neighbours = std::span(answers.neighbours)
                                .first(answers.ends[i])
                                .subspan(i == 0 ? 0 : answers.ends[i - 1]);
    if (recurs(probes[i]) && !answers.is_remembered[i] && recurring_.bytes() < most_remembered &&
        memory::available() > memory::limit() / 2)
      recurring_.add(text, neighbours);
    if (neighbours.empty()) continue;
    if (is_kept_) of_this_part_->add(text, neighbours);
    visit(probes[i].text, neighbours);
  }
}

void SpellingSearch::find_neighbours(const Dictionary& texts, std::span<const Probe> probes,
                                     Visit visit) {
  if (!index_) {
    InterruptTicker ticker;
    for (const Probe probe : probes) {
      ticker.tick(16);
      if (const auto known = of_this_part_->find(texts.value(probe.text)))
        visit(probe.text, *known);
    }
    return;
  }
  // Threads answer some batches side by side, which are then taken in order.
  constexpr size_t batch = 256;
  constexpr size_t batches_at_once = 32;
  const size_t batches = (probes.size() + batch - 1) / batch;
  const auto probes_of = [&](size_t number) {
    return probes.subspan(number * batch, std::min(batch, probes.size() - number * batch));
  };
  const bool may_share = parallel::threads() > 1 && batches > 2 &&
                         (lexicon_ == nullptr || lexicon_->open_to_threads());
  for (size_t done = 0; done < batches;) {
    const bool shares = may_share && memory::available() > memory::limit() / 2;
    std::vector<Answers> answers(shares ? std::min(batches_at_once, batches - done) : 1);
    parallel::for_each(answers.size(), [&](size_t i, size_t /*thread*/) {
      answers[i] = answer(texts, probes_of(done + i));
    });
    for (const Answers& some : answers) take(texts, probes_of(done++), some, visit);
  }
}

void SpellingSearch::end() {
  if (!index_) leave_part();
  index_.reset();
  if (!is_kept_) *this = {};
}

}  // namespace rinse::repair
