#include "core/errors/typing.h"

#include <algorithm>
#include <cmath>

#include "core/base/ascii.h"
#include "core/errors/words.h"

namespace rinse::errors {

Commonness commonness_of(Difference difference) {
  switch (difference) {
    case Difference::letter_case: return {1, 0.01};
    case Difference::accent: return {1, 0.002};
    case Difference::punctuation: return {0.3, 0.002};
    case Difference::word_order:
    case Difference::abbreviation: return {1, 0.005};
    case Difference::shortening: return {0.3, 0.2};
    case Difference::typo: return {0.7, 0.005};
    case Difference::typos:
    case Difference::letter_for_digit: return {0.1, 0.02};
    case Difference::ending: return {0.1, 0.05};
    case Difference::short_word: return {0.3, 0.2};
    case Difference::contrast: return {0.05, 0.05};
    default: return {0, 1};
  }
}

// The curve is fitted to English words one edit apart, against random typos in them.
double oddness(const Slip& slip) {
  constexpr double slope = 0.62;
  constexpr double even_at = 2;
  constexpr double least = 0.3;
  constexpr double most = 80;
  if (std::ranges::any_of(slip.edits, &Edit::is_stray)) return most;
  const auto are_judged = [](const std::vector<std::string>& words) {
    return !words.empty() && std::ranges::all_of(words, ascii::only);
  };
  if (!are_judged(slip.written) || !are_judged(slip.meant)) return 1;
  double loss = 0;
  for (const std::string& word : slip.meant) loss += ordinariness(word);
  for (const std::string& word : slip.written) loss -= ordinariness(word);
  const double odds = std::clamp(std::exp(slope * (loss - even_at)), least, most);
  // Words that rhyme are many, and a typist seldom starts wrong.
  constexpr double for_a_rhyme = 0.1;
  return odds < 1 && slip.written[0][0] != slip.meant[0][0] ? odds * for_a_rhyme : odds;
}

Keystrokes keystrokes_of(const Slip& slip) {
  const auto of = [](const Edit& edit) -> uint32_t {
    return edit.typed == 0 ? 0 : edit.typed << 2 | static_cast<uint32_t>(edit.kind);
  };
  // More than two edits are all alike.
  return slip.edits.empty() ? Keystrokes{}
                            : Keystrokes{of(slip.edits.front()), of(slip.edits.back())};
}

void TypoModel::learn(const Slip& slip) {
  if (slip.edits.empty()) return;
  ++made_[keystrokes_of(slip)[0]];
  ++slips_;
}

double TypoModel::favour(Keystrokes slip) const {
  // Of one kind of edit with one letter, among four kinds and twenty-six letters.
  constexpr double by_chance = 1.0 / (4 * 26);
  constexpr double prior_slips = 100;
  double favour = HUGE_VAL;
  for (const uint32_t stroke : slip) {
    const auto found = made_.find(stroke);
    const double made = found == made_.end() || stroke == 0 ? 0 : found->second;
    favour = std::min(favour, (made / by_chance + prior_slips) / (slips_ + prior_slips));
  }
  return std::max(favour, 1.0);
}

}  // namespace rinse::errors
