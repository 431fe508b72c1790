#include "core/match/learn.h"

#include <algorithm>
#include <utility>

#include "core/base/host.h"
#include "core/match/mixture.h"
#include "core/match/rivals.h"
#include "core/match/scorer.h"

namespace rinse::match {
namespace {

constexpr size_t most_kinds = 9;

// Decides which kinds of lookalikes a mixture has.
class Learner {
 public:
  Learner(const Records& records, const Sample& sample, Model& model)
      : records_(records), sample_(sample), model_(model), mixture_(records, sample, model) {}

  std::vector<std::string> run() {
    if (records_.two_tables()) {
      fit_two_tables();
    } else {
      fit_one_table();
    }
    std::vector<std::string> objections;
    while (mixture_.kinds().size() < most_kinds) {
      const double matches = mixture_.kinds()[0].pairs;
      std::optional<Kind> kind = find_unexpected_lookalikes();
      if (!kind) break;
      add_from_matches(std::move(*kind));
      mixture_.iterate(8);
      if (objections.empty() && mixture_.kinds()[0].pairs < matches / 2)
        objections = model_.lookalikes.back().differ;
    }
    return objections;
  }

 private:
  void fit_one_table() {
    const bool automatic = model_.cardinality == Cardinality::automatic;
    mixture_.expect();
    add_expected_lookalikes();
    mixture_.iterate(15);
    if (!automatic) return;
    // When duplicates come in twos, as in two stacked lists, the runners-up show what lookalikes
    // do.
    model_.cardinality =
        infer_cardinality(false, sample_.candidates(), mixture_.candidate_log_odds());
    if (model_.cardinality == Cardinality::one_to_one) mixture_.iterate(10);
  }

  void fit_two_tables() {
    if (model_.cardinality == Cardinality::automatic) {
      // Lookalikes must not pass for further partners.
      Model trial = model_;
      Learner learner(records_, sample_, trial);
      learner.mixture_.expect();
      learner.add_expected_lookalikes();
      learner.mixture_.expect();
      model_.cardinality =
          infer_cardinality(true, sample_.candidates(), learner.mixture_.candidate_log_odds());
    }
    if (lists_overlap()) mixture_.presume_overlap();
    mixture_.iterate(3);
    add_expected_lookalikes();
    mixture_.iterate(15);
  }

  // With one column, a weak match and a chance likeness look just the same, so the mixture cannot
  // count the partners. If many stand out, the rest are taken to be there too.
  bool lists_overlap() const {
    for (const Comparison& comparison : model_.comparisons) {
      if (comparison.columns != model_.comparisons[0].columns) return false;
    }
    if (!has(Role::title)) return false;
    Vector<float> similarities(sample_.first_drawn);
    for (size_t pair = 0; pair < similarities.size(); ++pair) {
      const Agreement agreement = sample_.agreements(pair)[0];
      similarities[pair] = agreement.present() ? static_cast<float>(agreement.share()) : 0;
    }
    return share_standing_out(records_, sample_.candidates(), similarities) > 0.2;
  }

  void add_from_matches(Kind kind) {
    mixture_.add(std::move(kind), [&](size_t pair) { return mixture_.match_probability(pair); });
  }

  bool has(Role role) const {
    const std::vector<Scale>& scales = mixture_.scales();
    return std::any_of(scales.begin(), scales.end(),
                       [&](const Scale& scale) { return scale.role() == role; });
  }

  Kind differing_in(std::initializer_list<Role> roles, double presumed,
                    Habit habit = Habit::differs) const {
    Kind kind{.habits = {}, .presumed = presumed};
    for (const Scale& scale : mixture_.scales()) {
      kind.habits.push_back(std::count(roles.begin(), roles.end(), scale.role()) > 0 ? habit
                                                                                     : Habit::free);
    }
    return kind;
  }

  void add_expected_lookalikes() {
    constexpr double few = 0.05;
    if (model_.comparisons.size() == 1 && records_.two_tables()) return;
    if (has(Role::given)) {
      Kind relatives = differing_in({Role::given, Role::personal}, few, Habit::as_strangers);
      add_from_matches(relatives);
      // That kind may drift to pairs that share a value by chance. Those of one household cannot.
      std::ranges::replace(relatives.habits, Habit::free, Habit::as_matches);
      add_from_matches(relatives);
    }
    if (!has(Role::title)) return;
    // Neighbours with another name: the many distant ones, and the few that could pass for matches.
    mixture_.add(differing_in({Role::title, Role::title_codes}, 0), [&](size_t pair) {
      return records_.two_tables() ? 1 - mixture_.match_probability(pair) : 1;
    });
    add_from_matches(differing_in({Role::title, Role::title_codes}, 0.3));
    // Other volumes and sizes, editions, namesakes and variants.
    if (has(Role::title_numbers))
      add_from_matches(differing_in({Role::title_numbers, Role::title_codes}, few));
    for (const Role role : {Role::year, Role::reference, Role::title_codes}) {
      if (has(role)) add_from_matches(differing_in({role}, few));
    }
  }

  struct Counts {
    double compared = 0;
    double differing = 0;
  };

  // Among the supposed matches, for each two of these comparisons, or one taken twice.
  std::vector<Counts> count_differences(std::span<const size_t> comparisons) const {
    const size_t width = comparisons.size();
    std::vector<Counts> counts(width * width);
    InterruptTicker ticker;
    for (size_t pair = 0; pair < sample_.first_drawn; ++pair) {
      const float match = mixture_.match_probability(pair);
      if (match < 0.01F) continue;
      ticker.tick(counts.size());
      const auto agreement = [&](size_t i) { return sample_.agreements(pair)[comparisons[i]]; };
      const auto differs = [&](size_t i) {
        return mixture_.scales()[comparisons[i]].differs(agreement(i));
      };
      for (size_t i = 0; i < width; ++i) {
        for (size_t j = 0; j <= i && agreement(i).present(); ++j) {
          counts[i * width + j].compared += agreement(j).present() ? match : 0;
          counts[i * width + j].differing += differs(i) && differs(j) ? match : 0;
        }
      }
    }
    return counts;
  }

  // Errors strike columns one by one, and spare most values. So when far more of the supposed
  // matches differ in one column, or in two together, than errors explain, they are something else.
  std::optional<Kind> find_unexpected_lookalikes() const {
    constexpr size_t most_comparisons = 40;
    const std::vector<Scale>& scales = mixture_.scales();
    std::vector<size_t> telling;
    for (size_t i = 0; i < scales.size() && telling.size() < most_comparisons; ++i) {
      if (scales[i].identifies()) telling.push_back(i);
    }
    const std::vector<Counts> counts = count_differences(telling);
    const auto error_rate = [&](size_t i) {
      return scales[i].share_differing(mixture_.kinds()[0].shares[i]);
    };

    std::optional<Kind> best;
    // The logarithm of a binomial likelihood ratio.
    double greatest_surprise = 4;
    for (size_t at = 0; at < counts.size(); ++at) {
      if (counts[at].differing <= 0.1 * counts[at].compared) continue;
      const size_t i = telling[at / telling.size()];
      const size_t j = telling[at % telling.size()];
      const double expected = error_rate(i) * (i == j ? 1 : error_rate(j));
      const double found = std::min(counts[at].differing / counts[at].compared, 0.999);
      const double surprise =
          counts[at].compared * (found * std::log(found / expected) +
                                 (1 - found) * std::log((1 - found) / (1 - expected)));
      if (log_odds_of(found) < log_odds_of(expected) + 1.5 || surprise <= greatest_surprise)
        continue;
      greatest_surprise = surprise;
      best = Kind{std::vector(scales.size(), Habit::free)};
      best->habits[i] = best->habits[j] = Habit::differs;
    }
    return best;
  }

  const Records& records_;
  const Sample& sample_;
  Model& model_;
  Mixture mixture_;
};

}  // namespace

std::vector<std::string> learn(const Records& records, const Sample& sample, Model& model) {
  return Learner(records, sample, model).run();
}

}  // namespace rinse::match
