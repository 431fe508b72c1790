#include "core/errors/spelling_index.h"

#include <algorithm>
#include <bit>

namespace rinse::errors {

SpellingIndex::SpellingIndex(std::vector<Spelling> spellings)
    : spellings_(std::move(spellings)), bitmaps_((spellings_.size() + 63) / 64) {
  for (size_t place = 0; place < spellings_.size(); ++place) {
    const Spelling& spelling = spellings_[place];
    Bitmaps& bitmaps = bitmaps_[place / 64];
    const uint64_t bit = uint64_t{1} << place % 64;
    for (uint64_t rest = spelling.characters_; rest != 0; rest &= rest - 1)
      bitmaps.having[std::countr_zero(rest)] |= bit;
    for (size_t most = std::popcount(spelling.characters_); most < bitmaps.within.size(); ++most)
      bitmaps.within[most] |= bit;
    for (size_t length = std::max(spelling.length_, max_typos) - max_typos;
         length <= spelling.length_ + max_typos; ++length) {
      bitmaps.of_like_length[std::min(length, longest)] |= bit;
    }
    bitmaps.starting[static_cast<uint8_t>(spelling.folded_[0])] |= bit;
    if (spelling.may_be_abbreviated_) bitmaps.abbreviated |= bit;
  }
}

// `characters` is how many different ones the probe has.
uint64_t SpellingIndex::candidates(const Spelling& probe, int characters, const Bitmaps& among) {
  static_assert(max_typos == 2);
  // Those that lack at least one, two and three of the probe's characters.
  uint64_t lack_one = 0;
  uint64_t lack_two = 0;
  uint64_t lack_three = 0;
  for (uint64_t rest = probe.characters_; rest != 0; rest &= rest - 1) {
    const uint64_t lacking = ~among.having[std::countr_zero(rest)];
    lack_three |= lack_two & lacking;
    lack_two |= lack_one & lacking;
    lack_one |= lacking;
  }
  const auto with_more = [&](int more) { return among.within[std::min(characters + more, 64)]; };
  // Either has at most two characters that the other lacks.
  const uint64_t mistyped =
      among.of_like_length[std::min(probe.length_, longest)] &
      ((~lack_one & with_more(2)) | (~lack_two & with_more(1)) | (~lack_three & with_more(0)));
  const uint64_t rearranged = ~lack_one & with_more(0);
  const uint64_t shortened = among.starting[static_cast<uint8_t>(probe.folded_[0])] &
                             (among.abbreviated | (probe.may_be_abbreviated_ ? ~lack_one : 0));
  return mistyped | rearranged | shortened;
}

void SpellingIndex::find(const Spelling& probe, size_t end, FunctionRef<void(size_t)> visit) const {
  const int characters = std::popcount(probe.characters_);
  for (size_t first = 0; first < end; first += 64) {
    for (uint64_t rest = candidates(probe, characters, bitmaps_[first / 64]); rest != 0;
         rest &= rest - 1) {
      const size_t place = first + std::countr_zero(rest);
      if (place < end && probe.may_be_near(spellings_[place])) visit(place);
    }
  }
}

}  // namespace rinse::errors
