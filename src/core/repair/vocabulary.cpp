#include "core/repair/vocabulary.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/errors/spelling_index.h"
#include "core/parse/name_words.h"
#include "core/profile/sketches.h"
#include "core/repair/dependency.h"
#include "core/repair/detectors.h"

namespace rinse::repair {
namespace {

using errors::Difference;

// These are ways of writing, which people keep to. Typos are accidents, which seldom recur.
bool is_style(Difference difference) { return difference <= Difference::abbreviation; }

}  // namespace

bool has_inner_capital(std::string_view word) {
  return word.size() > 1 && std::ranges::any_of(word, ascii::is_lower) &&
         std::ranges::any_of(word.substr(1), ascii::is_upper);
}

Vocabulary::Vocabulary(const Dictionary& texts, const Options& options,
                       FunctionRef<bool(Code)> is_suspect)
    : texts_(texts),
      options_(options),
      all_rows_(static_cast<double>(profile::total_count(texts))),
      is_near_(texts.size()) {
  constexpr size_t max_comparisons = 20'000'000;
  common_ =
      profile::commonest(texts, std::clamp<size_t>(max_comparisons / (texts.size() + 1), 20, 2000));
  std::erase_if(common_, [&](Code code) { return texts.count(code) < prior::established; });
  if (common_.empty()) return;
  if (options.earlier.was_made) {
    recall();
    return;
  }
  search(is_suspect);
  if (common_.size() * texts.size() > max_comparisons / 20) remember();
}

void Vocabulary::remember() {
  EarlierSearch& search = options_.earlier;
  search = {.was_made = true, .crowded = crowded_};
  search.pairs.reserve(misses_.size());
  for (const NearMiss& miss : misses_) {
    search.pairs.push_back({search.texts.add(texts_.value(miss.written)),
                            search.texts.add(texts_.value(miss.meant)), miss.difference});
  }
}

void Vocabulary::recall() {
  const EarlierSearch search = std::exchange(options_.earlier, {});
  crowded_ = search.crowded;
  InterruptTicker ticker;
  for (const EarlierSearch::Pair& pair : search.pairs) {
    ticker.tick(16);
    const std::optional<Code> written = texts_.find(search.texts.value(pair.written));
    const std::optional<Code> meant = texts_.find(search.texts.value(pair.meant));
    if (!written || !meant || !may_be_slip_for(texts_, *written, *meant)) continue;
    misses_.push_back({*written, *meant, pair.difference});
    is_near_[*written] = true;
  }
}

void Vocabulary::search(FunctionRef<bool(Code)> is_suspect) {
  // A slip is at most this share as common as its source, unless it is a habit.
  constexpr uint64_t rarity_of_slips = 20;
  std::vector<errors::Spelling> spellings;
  for (const Code code : common_) spellings.emplace_back(texts_.value(code));
  const errors::SpellingIndex index(std::move(spellings));
  InterruptTicker ticker;
  for (Code code = 0; code < texts_.size(); ++code, ticker.tick(256)) {
    const uint64_t count = texts_.count(code);
    const bool is_common = count >= texts_.count(common_.back());
    const bool may_be_slip = may_be_slip_for(texts_, code, common_.front()) && is_suspect(code);
    if (!is_common && !may_be_slip) continue;
    const auto is_commoner_than_it = [&](Code other) { return is_commoner(texts_, other, code); };
    const size_t commoner =
        std::ranges::partition_point(common_, is_commoner_than_it) - common_.begin();
    std::array<bool, errors::difference_count> is_crowded{};
    index.find(errors::Spelling(texts_.value(code)), commoner, [&](size_t place) {
      const Code other = common_[place];
      const bool may_crowd = is_common && count * rarity_of_slips > texts_.count(other);
      const bool may_be_source = may_be_slip && may_be_slip_for(texts_, code, other);
      if (!may_crowd && !may_be_source) return;
      ticker.tick(256);
      const Difference difference =
          errors::compare(texts_.value(code), texts_.value(other)).difference;
      if (difference == Difference::other) return;
      if (may_crowd && !is_style(difference)) is_crowded[static_cast<size_t>(difference)] = true;
      if (!may_be_source) return;
      misses_.push_back({code, other, difference});
      is_near_[code] = true;
    });
    // A pair is seen only from its rarer side.
    for (size_t i = 0; i < crowded_.size(); ++i) crowded_[i] += is_crowded[i] ? 2 : 0;
  }
}

void Vocabulary::consider(Code written, Code meant) {
  const Difference difference =
      errors::compare(texts_.value(written), texts_.value(meant)).difference;
  if (difference == Difference::other) return;
  misses_.push_back({written, meant, difference});
  is_near_[written] = true;
}

bool Vocabulary::is_listed(std::string_view word) const {
  return parse::is_family_name(word) || parse::is_given_name(word) ||
         (options_.lexicon != nullptr && options_.lexicon->knows(word));
}

// Whether a common text that is no suspect has the word.
bool Vocabulary::is_in_use(std::string_view word) {
  if (!words_in_use_) {
    words_in_use_.emplace();
    for (const Code code : common_) {
      if (is_near_[code] || texts_.value(code).size() > errors::max_compared_bytes) continue;
      for (const std::string& used : errors::words_in(texts_.value(code))) words_in_use_->add(used);
    }
  }
  return words_in_use_->find(word).has_value();
}

// How often a true word of this vocabulary is in no list.
double Vocabulary::unlisted_share() {
  constexpr uint64_t sampled_texts = 200;
  constexpr double weight_of_prior = 2;
  if (unlisted_share_) return *unlisted_share_;
  double words = weight_of_prior;
  double unlisted = 0;
  const uint64_t one_in = texts_.size() / sampled_texts + 1;
  InterruptTicker ticker;
  for (Code code = 0; code < texts_.size(); ++code, ticker.tick(8)) {
    const std::string_view text = texts_.value(code);
    if (is_near_[code] || text.size() > errors::max_compared_bytes || hash(text) % one_in != 0)
      continue;
    for (const std::string& word : errors::words_in(text)) {
      if (word.size() <= 3) continue;
      ++words;
      unlisted += is_listed(word) ? 0 : 1;
    }
  }
  unlisted += weight_of_prior * prior::word_is_unlisted;
  return unlisted_share_.emplace(std::max(prior::word_is_unlisted_at_least, unlisted / words));
}

void Vocabulary::weigh(NearMiss& miss, double rare_texts) {
  const errors::Commonness commonness = errors::commonness_of(miss.difference);
  const auto common = static_cast<double>(common_.size());
  const double crowding =
      (crowded_[static_cast<size_t>(miss.difference)] +
       prior::weight_of_crowding * commonness.among_values * options_.crowding) /
      (common + prior::weight_of_crowding);
  // Half of the true neighbours fall to the common texts alike, and half by their counts, since new
  // names and codes are made after the best known.
  const auto rows = static_cast<double>(texts_.count(miss.meant));
  const double true_texts =
      rare_texts * crowding * (1 / std::max(common, 1.0) + rows / all_rows_) / 2;
  miss.ratio = rows * commonness.among_slips / true_texts;
  if (miss.difference == Difference::punctuation) {
    std::vector<std::string> words = errors::words_in(texts_.value(miss.written));
    for (const std::string& shared : errors::words_in(texts_.value(miss.meant)))
      std::erase(words, shared);
    // Initials are no words.
    miss.has_other_words =
        !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
          return word.size() > 1 && is_listed(word);
        });
  }
  if (is_style(miss.difference)) return;

  const errors::Slip slip = errors::compare(texts_.value(miss.written), texts_.value(miss.meant));
  const double favour = options_.habits.favour(slip);
  miss.is_habitual = favour >= prior::decisive;
  if (texts_.value(miss.written).size() <= 3 && !miss.is_habitual)
    miss.ratio /= prior::crowding_of_short_codes;
  miss.ratio *= favour / std::pow(static_cast<double>(texts_.count(miss.written)), 2);
  if (miss.difference < Difference::typo || miss.difference == Difference::letter_for_digit) return;

  miss.is_listed =
      std::ranges::all_of(
          slip.written,
          [&](const std::string& word) { return is_listed(word) || is_in_use(word); }) &&
      std::ranges::none_of(slip.edits, [](const errors::Edit& edit) { return edit.is_stray(); });
  if (miss.is_listed) {
    miss.ratio *= prior::slip_is_listed;
    return;
  }
  const double oddness = errors::oddness(slip);
  miss.ratio *= oddness;
  miss.is_odd = oddness >= prior::decisive;
  // A list says nothing against a word of a language that it lacks.
  const bool has_language = options_.lexicon != nullptr && !slip.meant.empty() &&
                            std::ranges::all_of(slip.meant, [&](const std::string& word) {
                              return options_.lexicon->knows(word);
                            });
  if (!has_language) return;
  miss.ratio /= unlisted_share();
  miss.is_refuted = unlisted_share() <= prior::word_is_unlisted_at_most;
}

Vector<NearMiss> Vocabulary::weigh() {
  const auto pair_of = [&](const NearMiss& miss) {
    return std::pair(miss.written, texts_.value(miss.meant));
  };
  interruptible_sort(misses_,
                     [&](const NearMiss& a, const NearMiss& b) { return pair_of(a) < pair_of(b); });
  misses_.erase(
      std::unique(misses_.begin(), misses_.end(),
                  [&](const NearMiss& a, const NearMiss& b) { return pair_of(a) == pair_of(b); }),
      misses_.end());
  // Those that are near no other are true, and a column that has none may still come to have one.
  double rare_texts = 0.5;
  for (Code code = 0; code < texts_.size(); ++code) {
    rare_texts += texts_.count(code) < prior::established && !is_near_[code] ? 1 : 0;
  }
  for (NearMiss& miss : misses_) {
    check_interrupts();
    weigh(miss, rare_texts);
  }
  return std::move(misses_);
}

}  // namespace rinse::repair
