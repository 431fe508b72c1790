#include "core/match/mixture.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/parallel.h"
#include "core/match/rivals.h"
#include "core/match/scorer.h"

namespace rinse::match {
namespace {

// What a float's exponent can hold.
constexpr float most_bits = 120;

double in_bits(double odds) { return std::round(100 * std::log2(odds)) / 100; }

}  // namespace

template <typename Part>
Mixture::Tallies Mixture::tally(const Part& part_of) const {
  check_interrupts();
  Tallies tallies{0, std::vector<Scale::Tally>(width_)};
  for (size_t pair = 0; pair < sample_.size(); ++pair) {
    const double weight = part_of(pair) * sample_.weights[pair];
    if (weight < 1e-4) continue;
    tallies.pairs += weight;
    const std::span<const Agreement> agreements = sample_.agreements(pair);
    for (size_t i = 0; i < width_; ++i)
      tallies.by_comparison[i][agreements[i].similarity] += weight;
  }
  return tallies;
}

Mixture::Mixture(const Records& records, const Sample& sample, Model& model)
    : records_(records),
      sample_(sample),
      model_(model),
      width_(model.comparisons.size()),
      log_odds_(sample.size()) {
  const std::vector<Role> roles = roles_of(model.comparisons, records.fields());
  const Tallies all = tally([](size_t /*pair*/) { return 1.0F; });
  // Too many matches at first are soon explained away, where too few may never be found.
  Kind matches{.habits = std::vector(width_, Habit::free),
               .pairs = records.two_tables() ? 0.9 * smaller_table() : 0.25 * records.size()};
  for (size_t i = 0; i < width_; ++i) {
    Scale& scale =
        scales_.emplace_back(model.comparisons[i].method, roles[i], records.two_tables());
    scale.fit_strangers(scale.counts_of(all.by_comparison[i]));
    matches.shares.push_back(scale.fit_matches(scale.no_counts(), 1));
  }
  kinds_.push_back(std::move(matches));
  publish();
}

double Mixture::smaller_table() const {
  return std::max<Record>(std::min(records_.split(), records_.size() - records_.split()), 1);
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
  const size_t size = sample_.size();
  parts_.resize(size * kinds_.size());
  parallel::for_each_batch(size, batch, [&](size_t first, size_t end, size_t /*thread*/) {
    for (size_t pair = first; pair < end; ++pair) {
      const auto total = [&](size_t kind) {
        return std::clamp(scorer.total(kind, sample_.agreements(pair)), -most_bits, most_bits);
      };
      float against = 1;
      for (size_t kind = 1; kind < kinds_.size(); ++kind)
        against += part(pair, kind) = std::exp2(total(kind));
      for (size_t kind = 1; kind < kinds_.size(); ++kind) part(pair, kind) /= against;
      log_odds_[pair] = total(0) - std::log2(against);
    }
  });
  weigh_rivals(model_, records_.two_tables(), sample_.candidates(),
               std::span(log_odds_).first(sample_.first_drawn));

  parallel::for_each_batch(size, batch, [&](size_t first, size_t end, size_t /*thread*/) {
    for (size_t pair = first; pair < end; ++pair) share_out(pair);
  });
}

void Mixture::share_out(size_t pair) {
  const bool rivals =
      first_has_one_partner(model_.cardinality) || second_has_one_partner(model_.cardinality);
  const Sample::Label label = sample_.labels[pair];
  float match = label == Sample::Label::same ? 1 : 0;
  if (label == Sample::Label::unknown)
    match = 1 / (1 + std::exp2(std::min(-log_odds_[pair], most_bits)));
  // One drawn pair that stands for millions must not pass for millions of matches.
  const bool drawn = pair >= sample_.first_drawn;
  const float trust = drawn ? std::min(1.0F, 200 / sample_.weights[pair]) : 1;
  part(pair, 0) = drawn && rivals ? 0 : match * trust;
  for (size_t kind = 1; kind < kinds_.size(); ++kind) part(pair, kind) *= (1 - match) * trust;
}

// A pair that lacks every value in which the kind differs could as well be a match.
bool Mixture::is_put_to_test(const Kind& kind, size_t pair) const {
  for (size_t i = 0; i < width_; ++i) {
    if (tells_apart(kind.habits[i]) && sample_.agreements(pair)[i].present()) return true;
  }
  return false;
}

bool Mixture::differs_as(const Kind& kind, size_t pair) const {
  for (size_t i = 0; i < width_; ++i) {
    const Agreement agreement = sample_.agreements(pair)[i];
    if (!tells_apart(kind.habits[i]) || !agreement.present()) continue;
    if (kind.habits[i] == Habit::differs ? !scales_[i].differs(agreement) : agreement.share() > 0.5)
      return false;
  }
  return is_put_to_test(kind, pair);
}

void Mixture::add(Kind kind, FunctionRef<float(size_t)> weight) {
  fit(kind, tally([&](size_t pair) {
        return pair < sample_.first_drawn && differs_as(kind, pair) ? weight(pair) : 0;
      }));
  kinds_.push_back(std::move(kind));
  publish();
}

void Mixture::fit(Kind& kind, const Tallies& tallies) {
  kind.pairs = tallies.pairs;
  kind.shares.resize(width_);
  const double unmatched =
      records_.two_tables() ? std::max(1 - kind.pairs / smaller_table(), 0.0) : 1;
  for (size_t i = 0; i < width_; ++i) {
    const Shares counts = scales_[i].counts_of(tallies.by_comparison[i]);
    if (&kind == kinds_.data()) {
      kind.shares[i] = scales_[i].fit_matches(counts, unmatched);
    } else if (kind.habits[i] == Habit::as_matches) {
      kind.shares[i] = kinds_[0].shares[i];
    } else if (kind.habits[i] == Habit::differs) {
      kind.shares[i] = scales_[i].fit_differing(counts);
    } else {
      kind.shares[i] = scales_[i].fit_alike(counts, kinds_[0].shares[i]);
    }
  }
}

void Mixture::maximize() {
  // One for each kind, and the last for all that are no matches.
  std::vector<Tallies> tallies(kinds_.size() + 1);
  parallel::for_each(tallies.size(), [&](size_t kind, size_t /*thread*/) {
    tallies[kind] = tally([&](size_t pair) {
      if (kind == kinds_.size()) return 1 - part(pair, 0);
      return kind == 0 || is_put_to_test(kinds_[kind], pair) ? part(pair, kind) : 0;
    });
  });
  for (size_t i = 0; i < width_; ++i)
    scales_[i].fit_strangers(scales_[i].counts_of(tallies.back().by_comparison[i]));
  for (size_t kind = 0; kind < kinds_.size(); ++kind) fit(kinds_[kind], tallies[kind]);
}

void Mixture::publish() {
  const double all = std::max(records_.possible_pairs(), 1.0);
  const double matches = kinds_[0].pairs + 0.1;
  const double strangers = std::max(all - matches, matches);
  // A record that has its one partner is out of the running.
  const auto open = [&](double size, bool one_partner) {
    const double left = std::pow(std::max(1 - matches / std::max(size, 1.0), 0.0), optimism_);
    return one_partner ? size * std::max(left, 0.05) : size;
  };
  const double open_pairs =
      !records_.two_tables() ? strangers
                             : open(records_.split(), first_has_one_partner(model_.cardinality)) *
                                   open(records_.size() - records_.split(),
                                        second_has_one_partner(model_.cardinality));
  model_.prior = in_bits(std::min(matches / std::max(open_pairs, 1.0), 0.5));

  for (size_t i = 0; i < width_; ++i) {
    Comparison& comparison = model_.comparisons[i];
    const double chance = std::max(records_.fields()[i].collision_rate(), 1 / (all + 1000));
    // Three digits are enough, and easier to read.
    const double unit = std::pow(10, 2 - std::floor(std::log10(chance)));
    comparison.chance = std::round(chance * unit) / unit;
    comparison.levels = scales_[i].levels(kinds_[0].shares[i], chance, true);
  }

  constexpr double imagined_matches = 5;
  model_.lookalikes.clear();
  for (const Kind& kind : std::span(kinds_).subspan(1)) {
    Lookalikes& lookalikes = model_.lookalikes.emplace_back();
    lookalikes.prior =
        in_bits((kind.pairs + kind.presumed * (matches + imagined_matches) + 0.01) / strangers);
    lookalikes.levels.resize(width_);
    for (size_t i = 0; i < width_; ++i) {
      const Comparison& comparison = model_.comparisons[i];
      if (tells_apart(kind.habits[i])) lookalikes.differ.push_back(comparison.name);
      if (kind.habits[i] != Habit::as_strangers)
        lookalikes.levels[i] = scales_[i].levels(kind.shares[i], *comparison.chance, false);
    }
  }
}

}  // namespace rinse::match
