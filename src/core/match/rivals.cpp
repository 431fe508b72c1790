#include "core/match/rivals.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/host.h"

namespace rinse::match {
namespace {

using Side = Record Pair::*;

// The log odds of a record's best candidates, the best first.
using Choices = std::array<float, 4>;
constexpr float no_choice = -1e6;

size_t records_in(std::span<const Pair> pairs) {
  Record last = 0;
  for (const Pair pair : pairs) last = std::max({last, pair.a, pair.b});
  return last + 1;
}

Vector<Choices> choices_of(std::span<const Pair> pairs, std::span<const float> log_odds,
                           Side side) {
  check_interrupts();
  Vector<Choices> choices(records_in(pairs), {no_choice, no_choice, no_choice, no_choice});
  for (size_t i = 0; i < pairs.size(); ++i) {
    float score = log_odds[i];
    for (float& place : choices[pairs[i].*side]) {
      if (score > place) std::swap(score, place);
    }
  }
  return choices;
}

// The share of one side's matched records that have a further partner: one that is nearly as good
// as the first, and has no much better partner of its own.
double share_with_more(std::span<const Pair> pairs, std::span<const float> log_odds, Side side,
                       Side other) {
  constexpr float nearly = 0.4F;
  const Vector<Choices> own = choices_of(pairs, log_odds, side);
  const Vector<Choices> theirs = choices_of(pairs, log_odds, other);
  Vector<uint32_t> partners(own.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    const float best = std::max(own[pairs[i].*side][0], theirs[pairs[i].*other][0]);
    partners[pairs[i].*side] += log_odds[i] > std::max(1.0F, best * nearly) ? 1 : 0;
  }
  const auto matched = std::ranges::count_if(partners, [](uint32_t count) { return count > 0; });
  const auto torn = std::ranges::count_if(partners, [](uint32_t count) { return count > 1; });
  constexpr double by_chance = 3;
  return (static_cast<double>(torn) - by_chance) / std::max(static_cast<double>(matched), 1.0);
}

// A likeness says less of a record that is like many others, such as one of a range of products.
// Its runners-up show how crowded its neighbourhood is.
void allow_for_crowds(const Vector<Choices>& choices, std::span<const Pair> pairs, Side side,
                      float strength, std::span<float> log_odds) {
  const auto crowd = [](const Choices& of) { return (of[1] + of[2] + of[3]) / 3; };
  Vector<float> crowds;
  for (const Choices& of : choices) {
    if (of.back() != no_choice) crowds.push_back(crowd(of));
  }
  if (crowds.empty()) return;
  const auto median = crowds.begin() + static_cast<ptrdiff_t>(crowds.size() / 2);
  std::nth_element(crowds.begin(), median, crowds.end());
  const auto excess = [&, usual = *median](float bits) {
    return strength * std::clamp(bits - usual, -5.0F, 5.0F);
  };

  // Non-matches are only moved about, so their odds keep their mean.
  double mean = 0;
  for (const float bits : crowds)
    mean += std::exp2(excess(bits)) / static_cast<double>(crowds.size());
  const auto shift = static_cast<float>(std::log2(mean));
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Choices& of = choices[pairs[i].*side];
    log_odds[i] += shift - (of.back() == no_choice ? 0 : excess(crowd(of)));
  }
}

// For each pair, the room that the other claims on one of its records leave it: 1 / (1 + their
// sum). The strongest claim is kept apart, since subtracting it from a sum would lose the rest.
void find_room(std::span<const Pair> pairs, Side side, std::span<const double> odds,
               std::span<const double> other_room, std::span<double> room) {
  struct Claims {
    double strongest = 0;
    double rest = 1;
  };
  check_interrupts();
  Vector<Claims> claims(records_in(pairs));
  for (size_t i = 0; i < pairs.size(); ++i) {
    Claims& on = claims[pairs[i].*side];
    const double claim = odds[i] * other_room[i];
    on.rest += std::min(claim, on.strongest);
    on.strongest = std::max(claim, on.strongest);
  }
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Claims& on = claims[pairs[i].*side];
    room[i] = 1 / (on.rest + std::max(on.strongest - odds[i] * other_room[i], 0.0));
  }
}

void weigh_between(const Model& model, std::span<const Pair> pairs, std::span<float> log_odds) {
  const bool first = first_has_one_partner(model.cardinality);
  const bool second = second_has_one_partner(model.cardinality);
  if (!first && !second) return;
  if (!model.lookalikes.empty()) {
    const float strength = first && second ? 0.35F : 0.7F;
    const Vector<float> own(log_odds.begin(), log_odds.end());
    if (first)
      allow_for_crowds(choices_of(pairs, own, &Pair::a), pairs, &Pair::a, strength, log_odds);
    if (second)
      allow_for_crowds(choices_of(pairs, own, &Pair::b), pairs, &Pair::b, strength, log_odds);
  }

  Vector<double> odds(pairs.size());
  for (size_t i = 0; i < pairs.size(); ++i) odds[i] = std::exp2(static_cast<double>(log_odds[i]));
  Vector<double> room_in_first(pairs.size(), 1);
  Vector<double> room_in_second(pairs.size(), 1);
  for (int round = 0; round < (first && second ? 6 : 1); ++round) {
    if (first) find_room(pairs, &Pair::a, odds, room_in_second, room_in_first);
    if (second) find_room(pairs, &Pair::b, odds, room_in_first, room_in_second);
  }
  for (size_t i = 0; i < pairs.size(); ++i) {
    log_odds[i] += static_cast<float>(std::log2(room_in_first[i]) + std::log2(room_in_second[i]));
  }
}

// The pairs of one table as if it were linked with itself: as given, then turned round.
struct BothWays {
  BothWays(std::span<const Pair> given, std::span<const float> given_log_odds)
      : pairs(given.begin(), given.end()), log_odds(given_log_odds.begin(), given_log_odds.end()) {
    for (size_t i = 0; i < given.size(); ++i) {
      if (given[i].a == given[i].b) continue;
      pairs.push_back({given[i].b, given[i].a});
      log_odds.push_back(given_log_odds[i]);
    }
  }

  Vector<Pair> pairs;
  Vector<float> log_odds;
};

}  // namespace

void weigh_rivals(const Model& model, bool two_tables, std::span<const Pair> pairs,
                  std::span<float> log_odds) {
  if (two_tables) return weigh_between(model, pairs, log_odds);
  if (model.cardinality != Cardinality::one_to_one) return;
  BothWays both(pairs, log_odds);
  weigh_between(model, both.pairs, both.log_odds);
  std::copy_n(both.log_odds.begin(), log_odds.size(), log_odds.begin());
}

Cardinality infer_cardinality(bool two_tables, std::span<const Pair> pairs,
                              std::span<const float> log_odds) {
  // Without any rivals there is nothing to show what lookalikes do, so that takes more evidence.
  constexpr double within_a_table = 0.1;
  constexpr double for_one_side = 0.18;
  constexpr double for_both_sides = 0.35;
  if (!two_tables) {
    const BothWays both(pairs, log_odds.first(pairs.size()));
    return share_with_more(both.pairs, both.log_odds, &Pair::a, &Pair::b) > within_a_table
               ? Cardinality::many_to_many
               : Cardinality::one_to_one;
  }
  const double first = share_with_more(pairs, log_odds, &Pair::a, &Pair::b);
  const double second = share_with_more(pairs, log_odds, &Pair::b, &Pair::a);
  if (std::min(first, second) > for_both_sides) return Cardinality::many_to_many;
  if (std::max(first, second) <= for_one_side) return Cardinality::one_to_one;
  return first > second ? Cardinality::one_to_many : Cardinality::many_to_one;
}

double share_standing_out(bool first_is_smaller, std::span<const Pair> pairs,
                          std::span<const float> similarities) {
  constexpr float lead = 0.1F;
  double seen = 0;
  double standing_out = 0;
  for (const Choices& of :
       choices_of(pairs, similarities, first_is_smaller ? &Pair::a : &Pair::b)) {
    if (of[2] == no_choice) continue;
    ++seen;
    standing_out += (of[0] - of[1] > lead ? 1 : 0) - (of[1] - of[2] > lead ? 1 : 0);
  }
  return standing_out / std::max(seen, 1.0);
}

}  // namespace rinse::match
