#include "core/join/by_characters.h"

#include <array>
#include <bit>
#include <cmath>

#include "core/base/function_ref.h"
#include "core/base/host.h"
#include "core/index/counting.h"
#include "core/index/probe.h"
#include "core/join/segments.h"
#include "core/similarity/jaro.h"

namespace rinse::join {
namespace {

using index::Signature;
using similarity::edits_allowed;
using similarity::Measure;
using similarity::no_bound;

// How far apart two texts of given lengths can be and still match.
struct Leeway {
  size_t length_gap;
  // Characters of the longer text, counting repeats, that the shorter lacks.
  size_t missing;
  size_t edits = no_bound;

  bool is_enough() const { return length_gap <= missing; }
  size_t differing_bits() const { return 2 * missing - length_gap; }
};

size_t missing_at_jaro(double jaro, size_t shorter, size_t longer) {
  if (shorter == 0) return longer;
  constexpr double rounding = 1e-6;
  // At best no match is transposed.
  const double matches = (3 * jaro - 1) * static_cast<double>(shorter * longer) /
                         static_cast<double>(shorter + longer);
  return longer - static_cast<size_t>(std::max(std::ceil(matches - rounding), 0.0));
}

double jaro_before_boost(double score) {
  constexpr double share = similarity::winkler::max_prefix * similarity::winkler::weight;
  return std::min(score, std::max(similarity::winkler::threshold, (score - share) / (1 - share)));
}

Leeway leeway_of(const Condition& condition, double merit, size_t length, size_t other_length) {
  const auto [shorter, longer] = std::minmax(length, other_length);
  const size_t gap = longer - shorter;
  if (!condition.measure) {
    const size_t edits = std::min(static_cast<size_t>(-merit),
                                  condition.edits ? no_bound : index::usual_edits(shorter));
    return {gap, edits, edits};
  }
  const size_t edits = edits_allowed(merit, longer);
  // A substitution is two steps of lcs, and a neighbouring key half a step of keyboard.
  const size_t indels = edits_allowed(merit, shorter + longer);
  const size_t slips = edits_allowed(merit, 2 * longer);
  switch (*condition.measure) {
    case Measure::edits:
    case Measure::token_sort:
    case Measure::levenshtein:
    case Measure::hamming: return {gap, edits, edits};
    case Measure::damerau_levenshtein: return {gap, edits, edits + edits / 2};
    case Measure::lcs: return {gap, (indels + gap) / 2, indels};
    case Measure::keyboard: return {gap, slips, slips};
    case Measure::character_frequency: return {gap, edits};
    case Measure::jaro: return {gap, missing_at_jaro(merit, shorter, longer)};
    case Measure::jaro_winkler:
      return {gap, missing_at_jaro(jaro_before_boost(merit), shorter, longer)};
    default: return {gap, no_bound};
  }
}

// The join's innermost loop. Writes the places of the signatures that are near the probe's.
RINSE_COUNTS_BITS size_t select_near(std::span<const Signature> signatures, Signature probe,
                                     size_t differing_bits, uint32_t* places) noexcept {
  size_t found = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < signatures.size(); ++i) {
    places[found] = i;
    found += static_cast<size_t>(std::popcount(signatures[i] ^ probe)) <= differing_bits ? 1 : 0;
  }
  return found;
}

class CharacterFinder final : public Finder {
 public:
  CharacterFinder(const Texts& probes, const Texts& others, const Condition& condition)
      : probes_(probes), others_(others), condition_(condition) {
    for (const Texts::LengthGroup& group : others.groups()) segments_.push_back(segments_of(group));
  }

  void find(Search& search) const override {
    const std::string_view key = probes_.key(search.probe());
    const similarity::Pattern pattern(key);
    if (!condition_.measure) {
      const auto merit = [&](std::string_view other, size_t edits) {
        const size_t found = pattern.osa(other, edits);
        return found <= edits ? -static_cast<double>(found) : -HUGE_VAL;
      };
      return search_groups({search, pattern.characters(), merit});
    }
    // The keys have their words in order already.
    const similarity::Scorer scorer(
        condition_.measure == Measure::token_sort ? Measure::edits : *condition_.measure, key);
    const auto merit = [&](std::string_view other, size_t /*edits*/) {
      return scorer.score(other, search.least_merit());
    };
    search_groups({search, pattern.characters(), merit});
  }

 private:
  struct Probe {
    Search& search;
    std::u32string_view characters;
    FunctionRef<double(std::string_view other, size_t edits)> merit;
  };

  Segments segments_of(const Texts::LengthGroup& group) const {
    check_interrupts();
    std::optional<size_t> edits;
    for (const Texts::LengthGroup& probes : probes_.groups()) {
      const Leeway leeway =
          leeway_of(condition_, condition_.least_merit(), probes.length, group.length);
      if (leeway.is_enough()) edits = std::max(edits.value_or(0), leeway.edits);
    }
    // Segments for fewer edits than that still serve once a search for the top has narrowed.
    constexpr size_t narrowed = 2;
    if (edits && condition_.top && *edits != no_bound && !Segments::may_pay(group, *edits)) {
      edits = std::min(*edits, narrowed);
    }
    return edits && Segments::may_pay(group, *edits) ? Segments(others_, group, *edits)
                                                     : Segments();
  }

  // Outwards from the probe's length, so that the best matches come early.
  void search_groups(const Probe& probe) const {
    const std::span groups = others_.groups();
    size_t up =
        std::ranges::lower_bound(groups, probe.characters.size(), {}, &Texts::LengthGroup::length) -
        groups.begin();
    size_t down = up;
    if (condition_.top) try_neighbours(probe, groups.subspan(up - std::min<size_t>(up, 1)));
    std::vector<Segments::List> lists;
    lists.reserve(16);
    while (up < groups.size() || down > 0) {
      if (up < groups.size() && !search_group(probe, up++, lists)) up = groups.size();
      if (down > 0 && !search_group(probe, --down, lists)) down = 0;
    }
  }

  // Texts that start as the probe does are likely to score well, which narrows all that follows.
  void try_neighbours(const Probe& probe, std::span<const Texts::LengthGroup> groups) const {
    constexpr size_t nearest_lengths = 3;
    constexpr Id each_way = 8;
    for (Texts::LengthGroup group : groups.first(std::min(groups.size(), nearest_lengths))) {
      const Id place = others_.place_of(probes_.key(probe.search.probe()), group);
      group.first = place - std::min(place - group.first, each_way);
      group.end = std::min(place + each_way, group.end);
      scan(probe, group, condition_);
    }
  }

  // False when neither this group nor one further out can hold a match.
  bool search_group(const Probe& probe, size_t number, std::vector<Segments::List>& lists) const {
    Texts::LengthGroup group = others_.groups()[number];
    const Leeway leeway =
        leeway_of(condition_, probe.search.least_merit(), probe.characters.size(), group.length);
    if (!leeway.is_enough() || group.first > probe.search.end()) return false;
    group.end = std::min(group.end, probe.search.end());

    if (segments_[number].serves(leeway.edits)) {
      lists.clear();
      segments_[number].look_up(probe.characters, leeway.edits, lists);
      size_t listed = 0;
      for (Segments::List& list : lists) {
        if (list.ids.back() >= group.end) {
          list.ids = {list.ids.begin(), std::ranges::lower_bound(list.ids, group.end)};
        }
        listed += list.ids.size();
      }
      if (listed < group.size()) {
        for (const Segments::List& list : lists) {
          sift(probe, leeway, {list.signatures, list.ids.size()},
               [&](size_t place) { return list.ids[place]; });
        }
        return true;
      }
    }
    if (condition_.measure == Measure::jaro_winkler) {
      scan_by_first_byte(probe, group);
    } else {
      scan(probe, group, condition_);
    }
    return true;
  }

  // Texts that start with another byte get no boost, and so have far less leeway.
  void scan_by_first_byte(const Probe& probe, const Texts::LengthGroup& group) const {
    const std::string_view* keys = others_.keys().data();
    const auto [from, to] = std::equal_range(
        keys + group.first, keys + group.end, probes_.key(probe.search.probe()),
        [](std::string_view a, std::string_view b) { return a.substr(0, 1) < b.substr(0, 1); });
    const auto first = static_cast<Id>(from - keys);
    const auto end = static_cast<Id>(to - keys);
    const Condition unboosted{.measure = Measure::jaro};
    scan(probe, {group.length, first, end}, condition_);
    scan(probe, {group.length, group.first, first}, unboosted);
    scan(probe, {group.length, end, group.end}, unboosted);
  }

  // A stretch at a time, since the leeway shrinks as the top places fill.
  void scan(const Probe& probe, const Texts::LengthGroup& group, const Condition& filter) const {
    for (Id first = group.first; first < group.end; first += stretch) {
      const Leeway leeway =
          leeway_of(filter, probe.search.least_merit(), probe.characters.size(), group.length);
      if (!leeway.is_enough()) return;
      sift(probe, leeway, others_.signatures().subspan(first, std::min(group.end - first, stretch)),
           [&](size_t place) { return static_cast<Id>(first + place); });
    }
  }

  template <typename IdAt>
  void sift(const Probe& probe, const Leeway& leeway, std::span<const Signature> signatures,
            const IdAt& id_at) const {
    const Signature own = probes_.signatures()[probe.search.probe()];
    std::array<uint32_t, stretch> places;
    for (size_t first = 0; first < signatures.size(); first += stretch) {
      const std::span part =
          signatures.subspan(first, std::min<size_t>(signatures.size() - first, stretch));
      const size_t found = select_near(part, own, leeway.differing_bits(), places.data());
      for (const uint32_t place : std::span(places).first(found)) {
        const Id other = id_at(first + place);
        if (!probe.search.visit(other)) continue;
        probe.search.offer(other, probe.merit(others_.key(other), leeway.edits));
        check_interrupts();
      }
    }
  }

  static constexpr Id stretch = 512;

  const Texts& probes_;
  const Texts& others_;
  Condition condition_;
  // One for each group; empty where it would not pay.
  Vector<Segments> segments_;
};

}  // namespace

std::unique_ptr<Finder> find_by_characters(const Texts& probes, const Texts& others,
                                           const Condition& condition) {
  return std::make_unique<CharacterFinder>(probes, others, condition);
}

}  // namespace rinse::join
