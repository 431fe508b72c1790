#include "core/dictionary/speller.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/similarity/edits.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"
#include "core/text/words.h"

namespace rinse::dictionary {
namespace {

constexpr size_t shortest_for_one_edit = 3;
constexpr size_t shortest_for_two_edits = 6;
constexpr size_t max_remembered = 100'000;

// Two words one edit apart share one of these hashes. They are polynomial, so that leaving out a
// character costs one step.
template <typename Visit>
void for_each_deletion(std::u32string_view word, const Visit& visit) {
  constexpr uint64_t base = 0x9E3779B97F4A7C15;
  std::array<uint64_t, Speller::max_length + 1> prefixes;
  prefixes[0] = 0;
  for (size_t i = 0; i < word.size(); ++i) prefixes[i + 1] = (prefixes[i] + word[i]) * base;
  const uint64_t whole = prefixes[word.size()];
  visit(whole >> 32);
  uint64_t power = 1;
  for (size_t i = word.size(); i-- > 0; power *= base) {
    if (i == 0 || word[i] != word[i - 1])
      visit((whole + (prefixes[i] - prefixes[i + 1]) * power) >> 32);
  }
}

// A bit for a letter's first occurrence, and one for its second. An edit clears at most one bit
// and sets at most one.
uint64_t signature_of(std::u32string_view word) {
  uint64_t signature = 0;
  for (const char32_t c : word) {
    const uint64_t bit = uint64_t{1} << c % 32;
    signature |= (signature & bit) << 32 | bit;
  }
  return signature;
}

constexpr uint64_t beyond_two_bits(uint64_t bits) {
  bits &= bits - 1;
  return bits & (bits - 1);
}

}  // namespace

// The one word within some edits, if there is just one.
struct Speller::Nearest {
  void consider(Code code, std::string_view word) {
    if (code == first || pattern.osa(word, edits) > edits) return;
    tied = first != null_code;
    first = code;
  }

  similarity::Pattern pattern;
  size_t edits = 1;
  Code first = null_code;
  bool tied = false;
};

void Speller::add(std::string_view word) {
  const std::string folded = text::fold(word);
  if (folded_.add(folded) < spellings_.size()) return;
  spellings_.push_back(arena_.copy(word));
  const auto first = text::next_token(folded, 0);
  has_phrases_ |= first && first->end < folded.size();
}

void Speller::index_deletions() {
  std::u32string word;
  InterruptTicker ticker;
  const auto for_each_word = [&](const auto& visit) {
    for (Code code = 0; code < folded_.size(); ++code, ticker.tick()) {
      utf8::decode(folded_.value(code), word);
      if (word.size() >= shortest_for_one_edit && word.size() <= max_length) visit(code);
    }
  };
  const size_t mask = std::bit_ceil(4 * size_t{folded_.size()}) - 1;
  Vector<uint32_t> starts(mask + 2);
  for_each_word(
      [&](Code) { for_each_deletion(word, [&](size_t hash) { ++starts[hash & mask]; }); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  buckets_.resize(starts.back());
  by_length_ = {};
  for_each_word([&](Code code) {
    for_each_deletion(word, [&](size_t hash) { buckets_[--starts[hash & mask]] = code; });
    by_length_[word.size()].signatures.push_back(signature_of(word));
    by_length_[word.size()].codes.push_back(code);
  });
  bucket_starts_ = std::move(starts);
}

Code Speller::search(std::string_view folded, size_t max_edits) {
  Nearest nearest{similarity::Pattern(folded)};
  const std::u32string_view word = nearest.pattern.characters();
  if (word.size() < shortest_for_one_edit || word.size() > max_length) return null_code;
  if (bucket_starts_.empty()) index_deletions();
  for_each_deletion(word, [&](size_t hash) {
    const size_t bucket = hash & (bucket_starts_.size() - 2);
    for (size_t at = bucket_starts_[bucket]; at < bucket_starts_[bucket + 1] && !nearest.tied;
         ++at) {
      nearest.consider(buckets_[at], folded_.value(buckets_[at]));
    }
  });
  if (nearest.first == null_code && max_edits >= 2 && word.size() >= shortest_for_two_edits) {
    nearest.edits = 2;
    const uint64_t own = signature_of(word);
    const size_t longest = std::min(word.size() + 2, max_length);
    for (size_t length = std::max(word.size() - 2, shortest_for_two_edits); length <= longest;
         ++length) {
      const auto& [signatures, codes] = by_length_[length];
      for (size_t i = 0, count = signatures.size(); i < count; ++i) {
        const uint64_t other = signatures[i];
        if (beyond_two_bits(own & ~other) != 0 || beyond_two_bits(other & ~own) != 0) continue;
        nearest.consider(codes[i], folded_.value(codes[i]));
        if (nearest.tied) return null_code;
      }
    }
  }
  return nearest.tied ? null_code : nearest.first;
}

// A listed word comes back as it is, and one with no correction as nothing.
std::optional<std::string> Speller::corrected(std::string_view word, size_t max_edits) {
  if (word.size() > 8 * max_length) return std::nullopt;
  const std::string folded = text::fold(word);
  if (folded_.find(folded)) return std::string(word);
  if (std::any_of(folded.begin(), folded.end(), ascii::is_digit)) return std::nullopt;
  if (searched_.size() >= max_remembered || searched_edits_ != max_edits) {
    searched_ = {};
    found_.clear();
    searched_edits_ = max_edits;
  }
  const auto earlier = searched_.find(folded);
  const Code code = earlier ? found_[*earlier] : search(folded, max_edits);
  if (!earlier) {
    found_.resize(searched_.size() + 1, code);
    found_[searched_.add(folded)] = code;
  }
  if (code == null_code) return std::nullopt;
  return text::in_case_of(word, spellings_[code]);
}

std::string Speller::correct(std::string_view value, size_t max_edits) {
  if (has_phrases_) {
    if (auto whole = corrected(value, max_edits)) return *std::move(whole);
  }
  std::string result;
  size_t copied = 0;
  for (size_t at = 0; const auto token = text::next_token(value, at); check_interrupts()) {
    at = token->end;
    if (const auto word = token->is_word ? corrected(token->in(value), max_edits) : std::nullopt) {
      result.append(value.substr(copied, token->start - copied)).append(*word);
      copied = at;
    }
  }
  return result += value.substr(copied);
}

}  // namespace rinse::dictionary
