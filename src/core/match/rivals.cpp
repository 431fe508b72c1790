#include "core/match/rivals.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/base/host.h"

namespace rinse::match {
namespace {

using Side = Record Pair::*;

size_t records_in(std::span<const Pair> pairs) {
  Record last = 0;
  for (const Pair pair : pairs) last = std::max(last, pair.b);
  return last + 1;
}

// For each pair, the room that the other claims on one of its records leave it: 1 / (1 + their
// sum). The strongest claim is kept apart, since subtracting it from a sum would lose the rest.
void find_room(std::span<const Pair> pairs, Side side, std::span<const double> odds,
               std::span<const double> other_room, std::span<double> room) {
  struct Claims {
    double strongest = 0;
    double rest = 1;
  };
  Vector<Claims> claims(records_in(pairs));
  for (size_t i = 0; i < pairs.size(); ++i) {
    Claims& on = claims[pairs[i].*side];
    const double claim = odds[i] * other_room[i];
    on.rest += std::min(claim, on.strongest);
    on.strongest = std::max(claim, on.strongest);
  }
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Claims& on = claims[pairs[i].*side];
    room[i] = 1 / (on.rest + (on.strongest - odds[i] * other_room[i]));
  }
}

bool has_many_partners(std::span<const Pair> pairs, std::span<const float> log_odds, Side side) {
  struct Choices {
    float first = 0;
    float second = 0;
  };
  Vector<Choices> choices(records_in(pairs));
  for (size_t i = 0; i < pairs.size(); ++i) {
    Choices& of = choices[pairs[i].*side];
    of.second = std::max(of.second, std::min(of.first, log_odds[i]));
    of.first = std::max(of.first, log_odds[i]);
  }
  constexpr float convincing = 3;
  size_t matched = 0;
  size_t torn = 0;
  for (const Choices& of : choices) {
    matched += of.first > convincing ? 1 : 0;
    torn += of.second > convincing && of.second > of.first * 0.7 ? 1 : 0;
  }
  if (getenv("DBG")) printf("  torn %zu of %zu\n", torn, matched);
  return torn * 5 > matched;
}

}  // namespace

void weigh_rivals(std::span<const Pair> pairs, Cardinality cardinality, std::span<float> log_odds) {
  const bool first = first_has_one_partner(cardinality);
  const bool second = second_has_one_partner(cardinality);
  if (!first && !second) return;

  Vector<double> odds(pairs.size());
  for (size_t i = 0; i < pairs.size(); ++i) odds[i] = std::exp2(static_cast<double>(log_odds[i]));
  Vector<double> room_in_first(pairs.size(), 1);
  Vector<double> room_in_second(pairs.size(), 1);
  const int rounds = first && second ? 6 : 1;
  for (int round = 0; round < rounds; ++round) {
    check_interrupts();
    if (first) find_room(pairs, &Pair::a, odds, room_in_second, room_in_first);
    if (second) find_room(pairs, &Pair::b, odds, room_in_first, room_in_second);
  }
  for (size_t i = 0; i < pairs.size(); ++i) {
    log_odds[i] += static_cast<float>(std::log2(room_in_first[i]) + std::log2(room_in_second[i]));
  }
}

Cardinality infer_cardinality(std::span<const Pair> pairs, std::span<const float> log_odds) {
  const bool first = has_many_partners(pairs, log_odds, &Pair::a);
  const bool second = has_many_partners(pairs, log_odds, &Pair::b);
  if (first) return second ? Cardinality::many_to_many : Cardinality::one_to_many;
  return second ? Cardinality::many_to_one : Cardinality::one_to_one;
}

}  // namespace rinse::match
