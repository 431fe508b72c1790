#include "core/repair/vocabulary.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/host.h"
#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/profile/sketches.h"
#include "core/repair/detectors.h"
#include "core/text/fold.h"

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

void for_each_long_word(std::string_view value, FunctionRef<void(text::Token)> visit) {
  constexpr size_t shortest = 5;
  if (value.size() > errors::max_compared_bytes || value.find(' ') == std::string_view::npos)
    return;
  const auto visit_if_long = [&](text::Token token) {
    if (token.is_word && token.end - token.start >= shortest &&
        std::ranges::none_of(token.in(value), ascii::is_digit) &&
        !has_inner_capital(token.in(value)))
      visit(token);
  };
  // In most values, only spaces part the words.
  if (std::ranges::all_of(value, [](char c) { return c == ' ' || ascii::is_alphanumeric(c); })) {
    for (size_t start = 0, end = 0; start < value.size(); start = end + 1) {
      end = std::min(value.find(' ', start), value.size());
      visit_if_long({start, end, true});
    }
    return;
  }
  for (auto token = text::next_token(value, 0); token;
       token = text::next_token(value, token->end)) {
    visit_if_long(*token);
  }
}

Dictionary long_words_of(const Dictionary& values, WordUses* uses) {
  Dictionary words;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = values.value(code);
    ticker.tick(16 + value.size());
    for_each_long_word(value, [&](text::Token token) {
      const Code word = words.add(text::lower_case(token.in(value)), values.count(code));
      if (uses == nullptr) return;
      uses->in_values.push_back(word);
      uses->with_capital.resize(words.size());
      if (text::starts_with_capital(token.in(value)))
        uses->with_capital[word] += values.count(code);
    });
    if (uses != nullptr) uses->in_values.push_back(null_code);
  }
  return words;
}

std::span<const NearMiss> misses_for(Code written, std::span<const NearMiss> misses) {
  return {std::ranges::lower_bound(misses, written, {}, &NearMiss::written),
          std::ranges::upper_bound(misses, written, {}, &NearMiss::written)};
}

Vocabulary::Vocabulary(const Dictionary& texts, const Options& options,
                       FunctionRef<bool(Code)> is_suspect)
    : texts_(texts),
      options_(options),
      all_rows_(static_cast<double>(profile::total_count(texts)) * options.scale),
      is_near_(texts.size()) {
  options.search.begin(texts, options.rows, options.lexicon);
  search(is_suspect);
  options.search.end();
}

void Vocabulary::search(FunctionRef<bool(Code)> is_suspect) {
  // A slip is at most this share as common as its source, unless it is a habit.
  constexpr uint64_t rarity_of_slips = 20;
  const Dictionary& sources = options_.search.sources();
  Vector<Code> code_of_source;
  for (Code source = 0; source < sources.size(); ++source) {
    code_of_source.push_back(texts_.find(sources.value(source)).value_or(null_code));
    if (code_of_source.back() != null_code) common_.push_back(code_of_source.back());
  }
  if (common_.empty()) return;
  const auto [least, most] =
      std::ranges::minmax(common_, {}, [&](Code code) { return rows(code); });
  const uint64_t least_rows = rows(least);
  const Vector<uint8_t> may_be_slip = suspects_for(most, is_suspect);
  Vector<SpellingSearch::Probe> probes;
  for (Code code = 0; code < texts_.size(); ++code) {
    if (rows(code) >= least_rows || may_be_slip[code] != 0)
      probes.push_back({code, rows(code) > texts_.count(code) + 1});
  }
  options_.search.find_neighbours(texts_, probes, [&](Code code, auto neighbours) {
    std::array<bool, errors::difference_count> is_crowded{};
    for (const auto& [source, resemblance] : neighbours) {
      const Code other = code_of_source[source];
      if (other == null_code) continue;
      if (rows(code) >= least_rows && rows(code) * rarity_of_slips > rows(other) &&
          !is_style(resemblance.difference))
        is_crowded[static_cast<size_t>(resemblance.difference)] = true;
      if (may_be_slip[code] == 0 || !may_be_slip_for(code, other)) continue;
      pairs_.push_back({code, other, resemblance});
      is_near_[code] = true;
    }
    // A pair is seen only from its rarer side.
    for (size_t i = 0; i < crowded_.size(); ++i) crowded_[i] += is_crowded[i] ? 2 : 0;
  });
}

// By code: 1 for a suspect that is rare beside `usual`.
Vector<uint8_t> Vocabulary::suspects_for(Code usual, FunctionRef<bool(Code)> is_suspect) const {
  Vector<uint8_t> marks(texts_.size());
  parallel::for_each_batch(marks.size(), 4096, [&](Code first, Code end, size_t /*thread*/) {
    InterruptTicker ticker;
    for (Code code = first; code < end; ++code, ticker.tick(256))
      marks[code] = may_be_slip_for(code, usual) && is_suspect(code) ? 1 : 0;
  });
  return marks;
}

void Vocabulary::consider(Code written, Code meant) {
  if (!may_be_slip_for(written, meant)) return;
  const Resemblance resemblance(texts_.value(written), texts_.value(meant), options_.lexicon);
  if (resemblance.difference == Difference::other) return;
  pairs_.push_back({written, meant, resemblance});
  is_near_[written] = true;
}

// Whether a common text that is no suspect has the word with this hash.
bool Vocabulary::is_in_use(uint32_t word) {
  if (!words_in_use_) {
    words_in_use_.emplace();
    for (const Code code : common_) {
      if (is_near_[code] || texts_.value(code).size() > errors::max_compared_bytes) continue;
      for (const std::string& used : errors::words_in(texts_.value(code)))
        words_in_use_->push_back(hash_of_word(used));
    }
    interruptible_sort(*words_in_use_);
  }
  return std::ranges::binary_search(*words_in_use_, word);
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
      unlisted += is_listed(word, options_.lexicon) ? 0 : 1;
    }
  }
  unlisted += weight_of_prior * prior::word_is_unlisted;
  return unlisted_share_.emplace(std::max(prior::word_is_unlisted_at_least, unlisted / words));
}

NearMiss Vocabulary::weigh(const Pair& pair, double rare_texts) {
  const Resemblance& how = pair.resemblance;
  NearMiss miss{.written = pair.written,
                .meant = pair.meant,
                .difference = how.difference,
                .has_other_words = how.has_other_words};
  const errors::Commonness commonness = errors::commonness_of(miss.difference);
  const auto common = static_cast<double>(common_.size());
  const double crowding =
      (crowded_[static_cast<size_t>(miss.difference)] +
       prior::weight_of_crowding * commonness.among_values * options_.crowding) /
      (common + prior::weight_of_crowding);
  // Half of the true neighbours fall to the common texts alike, and half by their counts, since new
  // names and codes are made after the best known.
  const auto meant_rows = static_cast<double>(rows(miss.meant));
  const double true_texts =
      rare_texts * crowding * (1 / std::max(common, 1.0) + meant_rows / all_rows_) / 2;
  miss.ratio = meant_rows * commonness.among_slips / true_texts;
  if (is_style(miss.difference)) return miss;

  const double favour = options_.typo_model.favour(how.keystrokes);
  miss.is_habitual = favour >= prior::decisive;
  if (texts_.value(miss.written).size() <= 3 && !miss.is_habitual)
    miss.ratio /= prior::crowding_of_short_codes;
  miss.ratio *= favour / static_cast<double>(rows(miss.written) * rows(miss.written));
  if (miss.difference < Difference::typo || miss.difference == Difference::letter_for_digit)
    return miss;

  miss.is_listed = how.may_be_valid && std::ranges::all_of(how.unlisted, [&](uint32_t word) {
                     return word == 0 || is_in_use(word);
                   });
  miss.ratio *= miss.is_listed ? prior::slip_is_listed : how.oddness;
  if (miss.is_listed) return miss;
  miss.is_odd = how.oddness >= prior::decisive;
  // A list says nothing against a word of a language that it lacks.
  if (!how.has_language) return miss;
  miss.ratio /= unlisted_share();
  miss.is_refuted = unlisted_share() <= prior::word_is_unlisted_at_most;
  return miss;
}

Vector<NearMiss> Vocabulary::weigh() {
  interruptible_sort(pairs_, [&](const Pair& a, const Pair& b) {
    return a.written != b.written ? a.written < b.written
                                  : texts_.value(a.meant) < texts_.value(b.meant);
  });
  // Those that are near no other are true, and a column that has none may still come to have one.
  // A text counts in each part by that part's share of its rows.
  double rare_texts = 0;
  // A text that recurs is also set against those that are about as common, by powers of two.
  std::array<double, 33> peers{};
  for (Code code = 0; code < texts_.size(); ++code) {
    if (is_near_[code]) continue;
    (rows(code) < prior::established ? rare_texts : peers[std::bit_width(rows(code))]) +=
        share(texts_.count(code), rows(code));
  }
  rare_texts = rare_texts * options_.scale + 0.5;
  Vector<NearMiss> misses;
  misses.reserve(pairs_.size());
  InterruptTicker ticker;
  for (const Pair& pair : std::exchange(pairs_, {})) {
    ticker.tick(64);
    const bool recurs =
        rows(pair.written) >= prior::established && !is_style(pair.resemblance.difference);
    const double alike = recurs ? peers[std::bit_width(rows(pair.written))] * options_.scale : 0;
    if (misses.empty() || misses.back().written != pair.written ||
        misses.back().meant != pair.meant)
      misses.push_back(weigh(pair, std::max(rare_texts, alike)));
  }
  return misses;
}

}  // namespace rinse::repair
