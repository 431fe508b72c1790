#include "core/match/rivals.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/host.h"

namespace rinse::match {
namespace {

using Side = Record Pair::*;

size_t records_in(std::span<const Pair> pairs) {
  Record last = 0;
  for (const Pair pair : pairs) last = std::max({last, pair.a, pair.b});
  return last + 1;
}

Vector<BestChoices> choices_of(std::span<const Pair> pairs, std::span<const float> log_odds,
                               Side side) {
  check_interrupts();
  Vector<BestChoices> choices(records_in(pairs));
  for (size_t i = 0; i < pairs.size(); ++i) choices[pairs[i].*side].add(log_odds[i]);
  return choices;
}

Partners partners_of(std::span<const Pair> pairs, std::span<const float> log_odds, Side side,
                     Side other) {
  const Vector<BestChoices> own = choices_of(pairs, log_odds, side);
  const Vector<BestChoices> theirs = choices_of(pairs, log_odds, other);
  Vector<uint32_t> counts(own.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    const float best =
        std::max(own[pairs[i].*side].log_odds[0], theirs[pairs[i].*other].log_odds[0]);
    counts[pairs[i].*side] += Partners::counts(log_odds[i], best) ? 1 : 0;
  }
  Partners partners;
  for (const uint32_t count : counts) partners.add_record(count);
  return partners;
}

void allow_for_crowds(const Vector<BestChoices>& choices, std::span<const Pair> pairs, Side side,
                      float strength, std::span<float> log_odds) {
  Vector<float> crowds;
  for (const BestChoices& of : choices) {
    if (const std::optional<float> crowd = of.crowd()) crowds.push_back(*crowd);
  }
  if (crowds.empty()) return;
  const auto median = crowds.begin() + static_cast<ptrdiff_t>(crowds.size() / 2);
  std::nth_element(crowds.begin(), median, crowds.end());
  CrowdAllowance allowance(strength, *median, crowds.size());
  for (const float crowd : crowds) allowance.count(crowd);
  for (size_t i = 0; i < pairs.size(); ++i)
    log_odds[i] += allowance.bits_for(choices[pairs[i].*side]);
}

// For each pair, the room that the other claims on one of its records leave it.
void find_room(std::span<const Pair> pairs, Side side, std::span<const double> odds,
               std::span<const double> other_room, std::span<double> room) {
  check_interrupts();
  Vector<Claims> claims(records_in(pairs));
  for (size_t i = 0; i < pairs.size(); ++i) claims[pairs[i].*side].add(odds[i] * other_room[i]);
  for (size_t i = 0; i < pairs.size(); ++i)
    room[i] = claims[pairs[i].*side].room_for(odds[i] * other_room[i]);
}

void weigh_between(const Model& model, std::span<const Pair> pairs, std::span<float> log_odds) {
  const Rivalry rivalry(model);
  const auto [first, second] = rivalry.has_one_partner;
  if (!first && !second) return;
  if (const float strength = rivalry.crowd_strength; strength > 0) {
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
  for (int round = 0; round < rivalry.rounds; ++round) {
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

Rivalry::Rivalry(const Model& model)
    : has_one_partner{first_has_one_partner(model.cardinality),
                      second_has_one_partner(model.cardinality)} {
  const auto [first, second] = has_one_partner;
  if (!first && !second) return;
  rounds = first && second ? 6 : 1;
  if (!model.lookalikes.empty()) crowd_strength = first && second ? 0.35F : 0.7F;
}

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
  if (!two_tables) {
    const BothWays both(pairs, log_odds.first(pairs.size()));
    return partners_of(both.pairs, both.log_odds, &Pair::a, &Pair::b).share_with_more() >
                   within_a_table
               ? Cardinality::many_to_many
               : Cardinality::one_to_one;
  }
  return cardinality_from(partners_of(pairs, log_odds, &Pair::a, &Pair::b),
                          partners_of(pairs, log_odds, &Pair::b, &Pair::a));
}

Cardinality cardinality_from(const Partners& of_first, const Partners& of_second) {
  constexpr double for_one_side = 0.18;
  constexpr double for_both_sides = 0.35;
  const double first = of_first.share_with_more();
  const double second = of_second.share_with_more();
  if (std::min(first, second) > for_both_sides) return Cardinality::many_to_many;
  if (std::max(first, second) <= for_one_side) return Cardinality::one_to_one;
  return first > second ? Cardinality::one_to_many : Cardinality::many_to_one;
}

double share_standing_out(bool first_is_smaller, std::span<const Pair> pairs,
                          std::span<const float> similarities) {
  constexpr float lead = 0.1F;
  double seen = 0;
  double standing_out = 0;
  for (const auto& [of] : choices_of(pairs, similarities, first_is_smaller ? &Pair::a : &Pair::b)) {
    if (of[2] == BestChoices::none) continue;
    ++seen;
    standing_out += (of[0] - of[1] > lead ? 1 : 0) - (of[1] - of[2] > lead ? 1 : 0);
  }
  return standing_out / std::max(seen, 1.0);
}

}  // namespace rinse::match
