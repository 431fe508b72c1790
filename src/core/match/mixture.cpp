#include "core/match/mixture.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/parallel.h"
#include "core/base/radix_sort.h"
#include "core/match/rivals.h"
#include "core/match/scorer.h"

namespace rinse::match {
namespace {

// What a float's exponent can hold.
constexpr float most_bits = 120;
// One drawn pair that stands for millions must not pass for millions of matches.
constexpr float most_trusted_weight = 200;
// Of each kind, in case there are no matches beside which to presume them.
constexpr double least_lookalikes = 0.3;

double in_bits(double odds) { return std::round(100 * std::log2(odds)) / 100; }

// Equal rows are one record, as a customer's orders are once only the name is compared. Where one
// side has more of them, they stand as a second record, which is a second partner.
Cardinality cardinality_of_rows(const Records& records, std::span<const Pair> candidates,
                                std::span<const float> given) {
  Vector<Pair> pairs(candidates.begin(), candidates.end());
  Vector<float> log_odds(given.begin(), given.begin() + std::ssize(candidates));
  for (size_t i = 0; i < candidates.size(); ++i) {
    const auto [a, b] = candidates[i];
    if (given[i] <= 0 || records.rows(a).size() == records.rows(b).size()) continue;
    const bool first_has_more = records.rows(a).size() > records.rows(b).size();
    pairs.push_back(first_has_more ? Pair{a + records.size(), b} : Pair{a, b + records.size()});
    log_odds.push_back(given[i]);
  }
  return infer_cardinality(true, pairs, log_odds);
}

Vector<Pair> renumbered(std::span<const Pair> pairs) {
  Vector<Record> records;
  for (const Pair pair : pairs) records.insert(records.end(), {pair.a, pair.b});
  radix_sort(records, [](Record record) { return record; });
  records.erase(std::unique(records.begin(), records.end()), records.end());
  const auto place_of = [&](Record record) {
    return static_cast<Record>(std::ranges::lower_bound(records, record) - records.begin());
  };
  Vector<Pair> found;
  for (const Pair pair : pairs) found.push_back({place_of(pair.a), place_of(pair.b)});
  return found;
}

}  // namespace

bool has_only_titles(const Model& model) {
  return !model.comparisons.empty() && model.comparisons[0].role == Role::title &&
         std::ranges::all_of(model.comparisons,
                             [](const Comparison& one) { return one.role <= Role::title_numbers; });
}

Mixture::Mixture(const Records& records, const TrainingPairs& training, Model& model)
    : records_(records),
      training_(training),
      model_(model),
      width_(model.comparisons.size()),
      rivals_(renumbered(training.candidates())),
      log_odds_(training.size()) {
  for (const Comparison& comparison : model.comparisons)
    estimators_.emplace_back(comparison, records.two_tables());
  start();
  if (records.two_tables()) {
    fit_two_tables();
  } else {
    fit_one_table();
  }
}

template <typename PartOf>
Mixture::Tallies Mixture::tally(const PartOf& part_of) const {
  check_interrupts();
  Tallies tallies{0, std::vector<ProbabilityEstimator::Tally>(width_)};
  for (size_t pair = 0; pair < training_.size(); ++pair) {
    const double weight = part_of(pair) * training_.weights[pair];
    if (weight < 1e-3) continue;
    tallies.pairs += weight;
    const std::span<const Agreement> agreements = training_.agreements(pair);
    for (size_t i = 0; i < width_; ++i)
      tallies.by_comparison[i][agreements[i].similarity] += weight;
  }
  return tallies;
}

// Too many matches at first are soon explained away, where too few may never be found.
void Mixture::start() {
  const Tallies all = tally([](size_t /*pair*/) { return 1.0F; });
  for (size_t i = 0; i < width_; ++i) {
    estimators_[i].fit_non_matches(all.by_comparison[i]);
    estimators_[i].fit_matches({}, 1);
  }
  kinds_ = {{.pairs = records_.two_tables() ? 0.9 * smaller_table() : 0.25 * training_.sizes[0]}};
  publish();
}

void Mixture::fit_one_table() {
  const bool automatic = model_.cardinality == Cardinality::automatic;
  expect();
  add_lookalikes();
  iterate(12);
  if (!automatic) return;
  // When duplicates come in twos, as in two stacked lists, the runners-up show what lookalikes do.
  model_.cardinality = infer_cardinality(false, training_.candidates(), log_odds_);
  if (model_.cardinality == Cardinality::one_to_one) iterate(8);
}

void Mixture::fit_two_tables() {
  if (model_.cardinality == Cardinality::automatic) {
    // Lookalikes must not pass for further partners.
    expect();
    add_lookalikes();
    expect();
    model_.cardinality = cardinality_of_rows(records_, training_.candidates(), log_odds_);
    start();
  }
  if (has_only_titles(model_)) least_matches_ = overlap_of_lists() * smaller_table();
  iterate(3);
  add_lookalikes();
  iterate(15);
}

// With one column, a weak match and a chance likeness look just the same, so the mixture cannot
// count the partners. For each that stands out, some more are taken to be there.
double Mixture::overlap_of_lists() const {
  Vector<float> similarities(training_.first_drawn);
  for (size_t pair = 0; pair < similarities.size(); ++pair) {
    const Agreement agreement = training_.agreements(pair)[0];
    similarities[pair] = agreement.present() ? static_cast<float>(agreement.share()) : 0;
  }
  constexpr double for_each = 5;
  const double share = share_standing_out(training_.sizes[0] < training_.sizes[1],
                                          training_.candidates(), similarities);
  return std::clamp(share * for_each, 0.0, 1.0);
}

// Each kind starts from the supposed matches that differ as it does.
void Mixture::add_lookalikes() {
  if (has_only_titles(model_)) return;
  uint32_t roles = 0;
  for (const Comparison& comparison : model_.comparisons) roles |= role_set({comparison.role});
  for (const LookalikePrior& prior : lookalike_priors()) {
    if ((roles & prior.needs) == 0 || (roles & prior.also_needs) == 0) continue;
    Kind kind{&prior};
    for (size_t i = 0; i < width_; ++i) {
      const Role role = model_.comparisons[i].role;
      const Sharing sharing = kind.sharing.emplace_back(prior.sharing[static_cast<size_t>(role)]);
      if (sharing == Sharing::near_miss || sharing == Sharing::none) kind.differ.push_back(i);
    }
    fit(kind, tally([&](size_t pair) {
          if (pair >= training_.first_drawn || !differs_as(kind, pair)) return 0.0F;
          return !prior.are_distant ? parts_[pair] : records_.two_tables() ? 1 - parts_[pair] : 1;
        }));
    if (!kind.differ.empty()) kinds_.push_back(std::move(kind));
  }
  publish();
}

void Mixture::iterate(int rounds) {
  for (int round = 0; round < rounds; ++round) {
    report_progress("learning weights", round, rounds);
    expect();
    maximize();
    publish();
  }
  expect();
}

void Mixture::expect() {
  constexpr size_t batch = 2048;
  const Scorer scorer(model_);
  const size_t size = training_.size();
  parts_.resize(size * kinds_.size());
  parallel::for_each_batch(size, batch, [&](size_t first, size_t end, size_t /*thread*/) {
    std::vector<float> totals(kinds_.size());
    for (size_t pair = first; pair < end; ++pair) {
      scorer.totals(training_.agreements(pair), totals);
      float against = 1;
      for (size_t kind = 1; kind < kinds_.size(); ++kind)
        against += part(pair, kind) =
            totals[kind] < -24 ? 0 : std::exp2(std::min(totals[kind], most_bits));
      for (size_t kind = 1; kind < kinds_.size(); ++kind) part(pair, kind) /= against;
      log_odds_[pair] = records_.of_one_distinct_source(training_.pairs[pair])
                            ? -most_bits
                            : std::clamp(totals[0], -most_bits, most_bits) - std::log2(against);
    }
  });
  weigh_rivals(model_, records_.two_tables(), rivals_,
               std::span(log_odds_).first(training_.first_drawn));

  const bool rivals =
      first_has_one_partner(model_.cardinality) || second_has_one_partner(model_.cardinality);
  parallel::for_each_batch(size, batch, [&](size_t first, size_t end, size_t /*thread*/) {
    for (size_t pair = first; pair < end; ++pair) {
      const float match = log_odds_[pair] < -24 ? 0 : 1 / (1 + std::exp2(-log_odds_[pair]));
      const bool drawn = pair >= training_.first_drawn;
      const float trust = drawn ? std::min(1.0F, most_trusted_weight / training_.weights[pair]) : 1;
      part(pair, 0) = drawn && rivals ? 0 : match * trust;
      for (size_t kind = 1; kind < kinds_.size(); ++kind) part(pair, kind) *= (1 - match) * trust;
    }
  });
}

// A pair that lacks every value in which the kind differs could as well be a match.
bool Mixture::is_put_to_test(const Kind& kind, size_t pair) const {
  return std::ranges::any_of(kind.differ,
                             [&](size_t i) { return training_.agreements(pair)[i].present(); });
}

bool Mixture::differs_as(const Kind& kind, size_t pair) const {
  return is_put_to_test(kind, pair) && std::ranges::none_of(kind.differ, [&](size_t i) {
           return training_.agreements(pair)[i].reaches(agrees_from(model_.comparisons[i]));
         });
}

void Mixture::fit(Kind& kind, const Tallies& tallies) {
  kind.pairs = kind.prior->can_be_counted ? tallies.pairs : 0;
  kind.shares.clear();
  for (size_t i = 0; i < width_; ++i)
    kind.shares.push_back(estimators_[i].fit_lookalikes(tallies.by_comparison[i], kind.sharing[i]));
}

void Mixture::maximize() {
  // One for each kind, and the last for all that are no matches.
  std::vector<Tallies> tallies(kinds_.size() + 1);
  parallel::for_each(tallies.size(), [&](size_t kind, size_t /*thread*/) {
    tallies[kind] = tally([&](size_t pair) {
      if (kind == kinds_.size()) return 1 - part(pair, 0);
      return kind == 0 || (part(pair, kind) > 0 && is_put_to_test(kinds_[kind], pair))
                 ? part(pair, kind)
                 : 0;
    });
  });
  kinds_[0].pairs = std::max(tallies[0].pairs, least_matches_);
  const double unmatched =
      records_.two_tables() ? std::max(1 - kinds_[0].pairs / smaller_table(), 0.0) : 1;
  for (size_t i = 0; i < width_; ++i) {
    estimators_[i].fit_non_matches(tallies.back().by_comparison[i]);
    estimators_[i].fit_matches(tallies[0].by_comparison[i], unmatched);
  }
  for (size_t kind = 1; kind < kinds_.size(); ++kind) fit(kinds_[kind], tallies[kind]);
}

double Mixture::smaller_table() const {
  return std::max(std::min(training_.sizes[0], training_.sizes[1]), 1.0);
}

// A record that has its one partner is out of the running.
double Mixture::open_pairs(double matches) const {
  constexpr double always_open = 0.02;
  const auto open = [&](double size, bool one_partner) {
    const double left = 1 - matches / std::max(size, 1.0);
    return one_partner ? size * std::max(left, always_open) : size;
  };
  return open(training_.sizes[0], first_has_one_partner(model_.cardinality)) *
         open(training_.sizes[1], second_has_one_partner(model_.cardinality));
}

void Mixture::publish() {
  const double matches = kinds_[0].pairs + 0.1;
  const double others = std::max(training_.possible_pairs - matches, matches);
  model_.prior = in_bits(
      std::min(matches / std::max(records_.two_tables() ? open_pairs(matches) : others, 1.0), 0.5));
  for (size_t i = 0; i < width_; ++i) {
    const double collision =
        model_.comparisons[i].parts.size() > 1
            ? estimators_[i].u().back()
            : records_.fields()[records_.first_field(i)].statistics()->collision;
    estimators_[i].publish(std::max(collision, 1 / (training_.possible_pairs + 1000)),
                           model_.comparisons[i]);
  }

  model_.lookalikes.clear();
  for (const Kind& kind : std::span(kinds_).subspan(1)) {
    Lookalikes& lookalikes = model_.lookalikes.emplace_back();
    lookalikes.name = kind.prior->name;
    lookalikes.prior =
        in_bits((kind.pairs + kind.prior->presumed * matches + least_lookalikes) / others);
    for (const size_t i : kind.differ) lookalikes.differ.push_back(model_.comparisons[i].name);
    for (size_t i = 0; i < width_; ++i)
      lookalikes.levels.push_back(estimators_[i].levels_of(kind.shares[i], model_.comparisons[i]));
  }
}

}  // namespace rinse::match
